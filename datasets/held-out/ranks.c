/* Extremes and order statistics. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int ascending(const void *l, const void *r) {
  const double *a = l, *b = r;
  if (*a == *b) return 0;
  return *a < *b ? -1 : 1;
}

static double *ordered_copy(const double *v, size_t n) {
  double *copy = malloc(n * sizeof *copy);
  memcpy(copy, v, n * sizeof *copy);
  qsort(copy, n, sizeof *copy, ascending);
  return copy;
}

// The median; the mean of the two middle values for an even count.
double middle_value(const double *v, size_t n) {
  double *s = ordered_copy(v, n);
  double m = 0.5 * (s[(n - 1) / 2] + s[n / 2]);
  free(s);
  return m;
}

// The lower median, which is always one of the values.
int median_low(const int *v, int n) {
  for (int i = 0; i < n; i++) {
    int below = 0, equal = 0;
    for (int j = 0; j < n; j++) {
      below += v[j] < v[i];
      equal += v[j] == v[i];
    }
    if (below <= (n - 1) / 2 && (n - 1) / 2 < below + equal) return v[i];
  }
  return 0;
}

static double quantile_of_sorted(const double *s, size_t n, double q) {
  double at = q * (n - 1);
  size_t lo = (size_t)at;
  return lo + 1 < n ? s[lo] + (at - lo) * (s[lo + 1] - s[lo]) : s[lo];
}

// Mean after pulling the outer tenths in to the nearest kept value.
double winsorised_average(const double *v, size_t n) {
  double *s = ordered_copy(v, n), total = 0;
  size_t cut = n / 10;
  for (size_t i = 0; i < n; i++) total += s[i < cut ? cut : i >= n - cut ? n - cut - 1 : i];
  free(s);
  return total / n;
}

// Median absolute deviation, scaled to estimate a normal sigma.
double robust_sigma(const double *v, size_t n) {
  double *s = ordered_copy(v, n), centre = quantile_of_sorted(s, n, 0.5);
  for (size_t i = 0; i < n; i++) s[i] = fabs(s[i] - centre);
  qsort(s, n, sizeof *s, ascending);
  double mad = quantile_of_sorted(s, n, 0.5);
  free(s);
  return 1.4826 * mad;
}

// The widest gap between neighbouring values. Sorts its argument.
double widest_gap(double *v, size_t n) {
  double widest = 0;
  qsort(v, n, sizeof v[0], ascending);
  for (size_t i = 1; i < n; i++)
    if (v[i] - v[i - 1] > widest) widest = v[i] - v[i - 1];
  return widest;
}

// Average of the judges' marks without the best and the worst.
float olympic_score(const float *marks, int judges) {
  if (judges < 3) return NAN;
  double total = 0;
  float best = -INFINITY, worst = INFINITY;
  for (int j = 0; j < judges; j++) {
    total += marks[j];
    if (marks[j] > best) best = marks[j];
    if (marks[j] < worst) worst = marks[j];
  }
  return (float)((total - best - worst) / (judges - 2));
}

// The lowest temperature.
int coldest(const int *celsius, size_t days) {
  int low = INT_MAX;
  while (days--) {
    if (*celsius < low) low = *celsius;
    celsius++;
  }
  return low;
}

// The largest value, by a knock-out tournament.
double tournament_max(const double *v, int n) {
  if (n <= 1) return v[0];
  double left = tournament_max(v, n / 2), right = tournament_max(v + n / 2, n - n / 2);
  return left < right ? right : left;
}

// Smallest and largest value, taking the elements two at a time.
void value_bounds(const float *v, int n, float *lo, float *hi) {
  *lo = *hi = v[0];
  for (int i = n & 1; i + 1 < n; i += 2) {
    float small = v[i] < v[i + 1] ? v[i] : v[i + 1], big = v[i] < v[i + 1] ? v[i + 1] : v[i];
    if (small < *lo) *lo = small;
    if (big > *hi) *hi = big;
  }
}

// Ranks from 1, with ties sharing their average rank.
void fractional_ranks(const double *v, double *rank, int n) {
  for (int i = 0; i < n; i++) {
    rank[i] = 0.5;
    for (int j = 0; j < n; j++) rank[i] += v[j] < v[i] ? 1.0 : v[j] == v[i] ? 0.5 : 0.0;
  }
}

// Kendall's tau-a.
double rank_agreement(const double *a, const double *b, int n) {
  long net = 0;
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++) net += ascending(a + i, a + j) * ascending(b + i, b + j);
  return net / (0.5 * n * (n - 1));
}

// The number of pairs that are out of order.
long disorder(const int *v, int n) {
  if (n < 2) return 0;
  long here = 0;
  for (int j = 1; j < n; j++)
    if (v[j] < v[0]) here++;
  return here + disorder(v + 1, n - 1);
}
