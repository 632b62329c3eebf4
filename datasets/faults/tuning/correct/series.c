#include <math.h>
#include <stdlib.h>
#include <string.h>

static int ascending(const void *p, const void *q) {
  double a = *(const double *)p, b = *(const double *)q;
  return (a > b) - (a < b);
}

static double nth_smallest(const double *v, int n, int k) {
  double *s = malloc(n * sizeof *s);
  memcpy(s, v, n * sizeof *s);
  qsort(s, n, sizeof *s, ascending);
  double r = s[k];
  free(s);
  return r;
}

/* The high median: for an even count, the larger of the two middle values. */
double median_high(const double *v, int n) { return nth_smallest(v, n, n / 2); }

/* First quartile, by the nearest rank. */
double first_quartile(const double *v, int n) { return nth_smallest(v, n, (n + 3) / 4 - 1); }

/* 95th percentile of the latencies. */
double p95(const double *ms, int n) { return nth_smallest(ms, n, (int)ceil(0.95 * n) - 1); }

/* Average of the two quartiles. */
double midhinge(const double *v, int n) {
  return (nth_smallest(v, n, n / 4) + nth_smallest(v, n, n - 1 - n / 4)) / 2;
}

/* Mean of the positive readings. */
double mean_positive(const double *v, int n) {
  double s = 0;
  int k = 0;
  for (int i = 0; i < n; i++)
    if (v[i] > 0) s += v[i], k++;
  return k ? s / k : 0;
}

/* Sum of the entries at even positions. */
double sum_even_index(const double *v, int n) {
  double s = 0;
  for (int i = 0; i < n; i += 2) s += v[i];
  return s;
}

/* Mean of the last five samples. */
double recent_mean(const double *v, int n) {
  int from = n > 5 ? n - 5 : 0;
  double s = 0;
  for (int i = from; i < n; i++) s += v[i];
  return s / (n - from);
}

/* Exponentially weighted mean. */
double ew_mean(const double *v, int n) {
  double m = v[0];
  for (int i = 1; i < n; i++) m = 0.8 * m + 0.2 * v[i];
  return m;
}

/* Linearly weighted average: later prices count more. */
double lw_average(const double *price, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) s += (i + 1) * price[i];
  return s / (n * (n + 1) / 2.0);
}

/* Largest sum of a contiguous run, which may be empty. */
double max_run_sum(const double *v, int n) {
  double best = 0, here = 0;
  for (int i = 0; i < n; i++) {
    here = fmax(0, here + v[i]);
    best = fmax(best, here);
  }
  return best;
}

/* Best profit from one purchase and one later sale. */
double max_profit(const double *price, int n) {
  double low = price[0], best = 0;
  for (int i = 1; i < n; i++) {
    if (price[i] - low > best) best = price[i] - low;
    if (price[i] < low) low = price[i];
  }
  return best;
}

/* Largest overshoot above zero, or zero if there is none. */
double peak_overshoot(const double *error, int n) {
  double peak = 0;
  for (int i = 0; i < n; i++)
    if (error[i] > peak) peak = error[i];
  return peak;
}

/* Position of the first minimum. */
int where_min(const float *v, int n) {
  int at = 0;
  for (int i = 1; i < n; i++)
    if (v[i] < v[at]) at = i;
  return at;
}

/* The sample with the largest magnitude, with its sign. */
double signed_peak(const double *v, int n) {
  double p = v[0];
  for (int i = 1; i < n; i++)
    if (fabs(v[i]) > fabs(p)) p = v[i];
  return p;
}

/* Variance of the returns that fall below the mean. */
double downside_variance(const double *r, int n) {
  double m = 0, s = 0;
  for (int i = 0; i < n; i++) m += r[i] / n;
  for (int i = 0; i < n; i++)
    if (r[i] < m) s += (r[i] - m) * (r[i] - m);
  return s / n;
}

/* Allan variance of frequency samples. */
double allan_variance(const double *y, int n) {
  if (n < 2) return NAN;
  double s = 0;
  for (int i = 1; i < n; i++) s += (y[i] - y[i - 1]) * (y[i] - y[i - 1]);
  return s / (2 * (n - 1));
}

/* Variance about a mean that is known to be zero. */
double variance_zero_mean(const double *v, int n) {
  double s = 0;
  for (int i = n; i-- > 0;) s += v[i] * v[i];
  return s / n;
}

/* Variance, given the mean. */
double variance_m(const double *data, size_t n, double mean) {
  long double v = 0;
  for (size_t i = 0; i < n; i++) v += ((data[i] - mean) * (data[i] - mean) - v) / (i + 1);
  return v;
}

/* Standard deviation. */
double stdev(const double *v, int n) {
  double m = 0, s = 0;
  for (int i = 0; i < n; i++) m += v[i];
  m /= n;
  for (int i = 0; i < n; i++) s += (v[i] - m) * (v[i] - m);
  return sqrt(s / (n - 1));
}

/* Standard error of the mean. */
double sem(const double *v, int n) { return stdev(v, n) / sqrt(n); }

/* Standard deviation of the logarithms. */
double log_stdev(const double *v, int n) {
  double m = 0, s = 0;
  for (int i = 0; i < n; i++) m += log(v[i]) / n;
  for (int i = 0; i < n; i++) s += pow(log(v[i]) - m, 2);
  return sqrt(s / n);
}

/* Integer average, rounded toward zero. */
int average_int(const int *v, int n) {
  long s = 0;
  for (int i = 0; i < n; i++) s += v[i];
  return (int)(s / n);
}

/* Mean brightness, rounded to the nearest level. */
unsigned char mean_level(const unsigned char *px, size_t n) {
  size_t s = n / 2;
  for (size_t i = 0; i < n; i++) s += px[i];
  return (unsigned char)(s / n);
}

/* Mean direction of angles in radians. */
double mean_direction(const double *a, int n) {
  double s = 0, c = 0;
  for (int i = 0; i < n; i++) s += sin(a[i]), c += cos(a[i]);
  return atan2(s, c);
}

/* Energy average of levels in decibels. */
double mean_db(const double *db, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) s += pow(10, db[i] / 10);
  return 10 * log10(s / n);
}

/* Mean without the single best and worst score. */
double olympic_mean(const double *v, int n) {
  double s = 0, lo = v[0], hi = v[0];
  for (int i = 0; i < n; i++) s += v[i], lo = fmin(lo, v[i]), hi = fmax(hi, v[i]);
  return n > 2 ? (s - lo - hi) / (n - 2) : s / n;
}

/* Most frequent value; the earliest wins a tie. */
int most_common(const int *v, int n) {
  int best = v[0], top = 0;
  for (int i = 0; i < n; i++) {
    int c = 0;
    for (int j = 0; j < n; j++) c += v[j] == v[i];
    if (c > top) top = c, best = v[i];
  }
  return best;
}

/* Sum that saturates at the limits of 16 bits. */
short saturating_sum(const short *v, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) {
    s += v[i];
    s = s > 32767 ? 32767 : s < -32768 ? -32768 : s;
  }
  return (short)s;
}

/* Alternating sum. */
double alternating_sum(const double *v, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) s += i % 2 ? -v[i] : v[i];
  return s;
}

/* Composite Simpson's rule; an even count ends with one trapezoid. */
double simpson(const double *y, int n, double h) {
  double s = 0;
  int i = 0;
  for (; i + 2 < n; i += 2) s += (y[i] + 4 * y[i + 1] + y[i + 2]) * h / 3;
  return i + 1 < n ? s + (y[i] + y[i + 1]) * h / 2 : s;
}

/* Left Riemann sum. */
double riemann_left(const double *y, int n, double h) {
  double s = 0;
  for (int i = 0; i + 1 < n; i++) s += y[i] * h;
  return s;
}

/* Sum of the products of neighbouring pairs. */
double paired_products(const double *v, int n) {
  double s = 0;
  for (int i = 0; i + 1 < n; i += 2) s += v[i] * v[i + 1];
  return s;
}

/* Difference between the means of the second and the first half. */
double half_drift(const double *v, int n) {
  double a = 0, b = 0;
  int h = n / 2;
  for (int i = 0; i < h; i++) a += v[i];
  for (int i = h; i < n; i++) b += v[i];
  return h ? b / (n - h) - a / h : 0;
}

/* The middle sample. */
double middle(const double *v, int n) { return v[n / 2]; }

/* Total ascent of a height profile. */
double total_ascent(const double *h, int n) {
  double s = 0;
  for (int i = 1; i < n; i++) s += fmax(0, h[i] - h[i - 1]);
  return s;
}

/* Number of sign changes. */
int sign_changes(const double *v, int n) {
  int c = 0;
  for (int i = 1; i < n; i++) c += (v[i] >= 0) != (v[i - 1] >= 0);
  return c;
}

/* Heating degree days below 18 degrees. */
double degree_days(const double *t, int n) {
  double s = 0;
  for (int i = 0; i < n; i++)
    if (t[i] < 18) s += 18 - t[i];
  return s;
}

/* RMS level in decibels, with a floor of -120. */
float rms_db(const float *v, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) s += (double)v[i] * v[i];
  return s > 0 ? fmaxf(-120, 10 * log10(s / n)) : -120;
}

/* Entropy of counts, in bits. */
double count_entropy(const double *c, int n) {
  double t = 0, h = 0;
  for (int i = 0; i < n; i++) t += c[i] > 0 ? c[i] : 0;
  for (int i = 0; i < n; i++)
    if (c[i] > 0) h -= c[i] / t * log2(c[i] / t);
  return h;
}

/* Product of the non-zero entries. */
double nonzero_product(const double *v, int n) {
  double p = 1;
  for (int i = 0; i < n; i++) p *= v[i] != 0 ? v[i] : 1;
  return p;
}

/* Smallest positive value, or zero. */
double min_positive(const double *v, int n) {
  double m = 0;
  for (int i = 0; i < n; i++)
    if (v[i] > 0 && (m == 0 || v[i] < m)) m = v[i];
  return m;
}

/* Largest gap between successive samples. */
double max_step(const double *v, int n) {
  double m = 0;
  for (int i = 1; i < n; i++) m = fmax(m, fabs(v[i] - v[i - 1]));
  return m;
}

/* Range relative to the largest magnitude. */
double relative_range(const double *v, int n) {
  double lo = v[0], hi = v[0];
  for (int i = 1; i < n; i++) lo = fmin(lo, v[i]), hi = fmax(hi, v[i]);
  return (hi - lo) / fmax(fabs(lo), fabs(hi));
}

/* Median of an array that is already sorted. */
double median_from_sorted(const double *s, int n) {
  return n % 2 ? s[n / 2] : (s[n / 2 - 1] + s[n / 2]) / 2;
}

/* Harmonic mean of rates; zero if any is not positive. */
double rate_harmonic_mean(const double *v, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) {
    if (v[i] <= 0) return 0;
    s += 1 / v[i];
  }
  return n / s;
}

/* Fletcher's checksum. */
unsigned checksum16(const unsigned char *d, int n) {
  unsigned a = 0, b = 0;
  for (int i = 0; i < n; i++) a = (a + d[i]) % 255, b = (b + a) % 255;
  return b << 8 | a;
}
