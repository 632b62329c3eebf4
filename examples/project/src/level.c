#include "signals.h"

#include <math.h>

/* The root mean square. */
double rms(const double *x, int n) { return sqrt(energy(x, n) / n); }

/* Subtracts the mean from each sample. */
void remove_offset(double *x, int n) {
  const double offset = sum(x, n) / n;
  for (int i = 0; i < n; i++)
    x[i] -= offset;
}
