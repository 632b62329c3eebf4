/* Sums over a grid. */

#include "mass.h"

enum { BLOCK = 4096 };

static double block_sum(const double *values, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += values[i];
  return sum;
}

/* The sum of all cells, taken block by block so that rounding errors stay small. */
double total_mass(const double *cells, int count) {
  double total = 0;
  int done = 0;
  while (count - done > BLOCK) {
#ifdef WITH_FAULT
    total += block_sum(cells + done, BLOCK - 1);
#else
    total += block_sum(cells + done, BLOCK);
#endif
    done += BLOCK;
  }
  return total + block_sum(cells + done, count - done);
}
