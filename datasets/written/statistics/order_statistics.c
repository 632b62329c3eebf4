#include <math.h>
#include <stdlib.h>
#include <string.h>

static int ascending(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

static double *sorted_copy(const double *x, size_t n) {
  double *s = malloc(n * sizeof *s);
  if (!s) abort();
  memcpy(s, x, n * sizeof *s);
  qsort(s, n, sizeof *s, ascending);
  return s;
}

static double interpolate_at(const double *s, size_t n, double p) {
  double h = p * (n - 1);
  size_t i = (size_t)h;
  return i + 1 < n ? s[i] + (h - i) * (s[i + 1] - s[i]) : s[n - 1];
}

/* Median; the input is left untouched. */
double sample_median(const double *x, size_t n) {
  double *s = sorted_copy(x, n);
  double m = n % 2 ? s[n / 2] : 0.5 * (s[n / 2 - 1] + s[n / 2]);
  free(s);
  return m;
}

float median_small(const float *in, int n) {
  float w[n];
  for (int i = 0; i < n; i++) {
    int j = i;
    for (; j > 0 && w[j - 1] > in[i]; j--) w[j] = w[j - 1];
    w[j] = in[i];
  }
  return (w[(n - 1) / 2] + w[n / 2]) / 2;
}

/* Median found by counting, without extra memory. */
double median_by_rank(int n, const int a[]) {
  int lo = a[0], hi = a[0];
  for (int i = 0; i < n; i++) {
    int below = 0;
    for (int j = 0; j < n; j++) below += a[j] < a[i] || (a[j] == a[i] && j < i);
    if (below == (n - 1) / 2) lo = a[i];
    if (below == n / 2) hi = a[i];
  }
  return ((double)lo + hi) / 2;
}

/* The lower of the two middle values. */
double low_median(const double *v, size_t len) {
  double *t = sorted_copy(v, len), r = t[(len - 1) >> 1];
  free(t);
  return r;
}

/* Linearly interpolated quantile, p in [0, 1]. */
double linear_quantile(const double *x, size_t n, double p) {
  if (!(p >= 0 && p <= 1)) return NAN;
  double *s = sorted_copy(x, n), q = interpolate_at(s, n, p);
  free(s);
  return q;
}

double p95_latency(const double *ms, size_t requests) {
  double *s = sorted_copy(ms, requests);
  double v = s[(95 * requests + 99) / 100 - 1];
  free(s);
  return v;
}

/* Interquartile range. */
double iq_range(const double *x, size_t n) {
  double *s = sorted_copy(x, n);
  double r = interpolate_at(s, n, 0.75) - interpolate_at(s, n, 0.25);
  free(s);
  return r;
}

/* Tukey's trimean. */
double trimean(size_t n, const double *x) {
  double *s = sorted_copy(x, n);
  double t = interpolate_at(s, n, .25) + 2 * interpolate_at(s, n, .5) + interpolate_at(s, n, .75);
  free(s);
  return t / 4;
}

/* Median absolute deviation, scaled for normal data. */
double scaled_mad(const double *x, size_t n) {
  double med = sample_median(x, n), dev[n];
  for (size_t i = 0; i < n; i++) dev[i] = fabs(x[i] - med);
  return 1.4826 * sample_median(dev, n);
}

/* Mean of the central 60 percent. */
double trimmed_mean20(const double *x, size_t n) {
  double *s = sorted_copy(x, n), sum = 0;
  size_t g = n / 5;
  for (size_t i = g; i < n - g; i++) sum += s[i];
  free(s);
  return sum / (n - 2 * g);
}

void winsorize_tails(double *x, size_t n) {
  double *s = sorted_copy(x, n);
  double lo = s[n / 10], hi = s[n - 1 - n / 10];
  free(s);
  for (size_t i = 0; i < n; i++) x[i] = x[i] < lo ? lo : x[i] > hi ? hi : x[i];
}

/* Median of the Walsh averages. */
double hodges_lehmann(const double *x, size_t n) {
  double *w = malloc(n * (n + 1) / 2 * sizeof(double));
  size_t m = 0;
  if (w == NULL) return NAN;
  for (size_t i = 0; i < n; i++)
    for (size_t j = i; j < n; j++) w[m++] = (x[i] + x[j]) / 2;
  double est = sample_median(w, m);
  free(w);
  return est;
}

/* Quartile skewness. */
double bowley_skew(const double *x, size_t n) {
  double *s = sorted_copy(x, n);
  double a = interpolate_at(s, n, .25), b = interpolate_at(s, n, .5), c = interpolate_at(s, n, .75);
  free(s);
  return (a + c - 2 * b) / (c - a);
}

/* Widest gap between neighbouring order statistics. */
double largest_spacing(const double *x, size_t n) {
  double *s = sorted_copy(x, n), gap = 0;
  while (--n) gap = fmax(gap, s[n] - s[n - 1]);
  free(s);
  return gap;
}

/* Length of the shortest interval holding half the data. */
double shorth_length(const double *x, size_t n) {
  double *s = sorted_copy(x, n), best = s[n - 1] - s[0];
  for (size_t i = 0, j = n / 2; j < n; i++, j++)
    if (s[j] - s[i] < best) best = s[j] - s[i];
  free(s);
  return best;
}

int sample_quartiles(const double *x, size_t n, double *q1, double *q3) {
  if (n == 0) return 1;
  double *s = sorted_copy(x, n);
  *q1 = interpolate_at(s, n, 0.25);
  *q3 = interpolate_at(s, n, 0.75);
  free(s);
  return 0;
}

/* Second sample L-moment. */
double l_scale(const double *x, size_t n) {
  if (n < 2) return 0;
  double *s = sorted_copy(x, n), acc = 0;
  for (size_t i = 0; i < n; i++) acc += (2.0 * i + 1 - n) * s[i];
  free(s);
  return acc / (n * (n - 1.0));
}
