#include "signals.h"

double sum(const double *x, int n) {
  double total = 0;
  for (int i = 0; i < n; i++)
    total += x[i];
  return total;
}

/* The sum of the squares. */
double energy(const double *x, int n) {
  double total = 0;
  for (int i = 0; i < n; i++)
    total += x[i] * x[i];
  return total;
}
