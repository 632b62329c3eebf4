/* Two ways to draw one of the values at random. */

#include <stdlib.h>

double pick_fair(const double *values, int count) {
  return values[(int)(drand48() * count)];
}

/* Rounding gives the first and the last value half the chance of the others. */
double pick_rounded(const double *values, int count) {
  return values[(int)(drand48() * (count - 1) + 0.5)];
}
