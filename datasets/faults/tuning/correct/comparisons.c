#include <math.h>
#include <stddef.h>

/* Weighted average; weights that are not positive are ignored. */
double wavg(const double *x, const double *w, int n) {
  double s = 0, t = 0;
  for (int i = 0; i < n; i++)
    if (w[i] > 0) s += w[i] * x[i], t += w[i];
  return s / t;
}

/* Directed Hausdorff distance from one set of numbers to another. */
double directed_distance(const double *a, int na, const double *b, int nb) {
  double worst = 0;
  for (int i = 0; i < na; i++) {
    double near = INFINITY;
    for (int j = 0; j < nb; j++) near = fmin(near, fabs(a[i] - b[j]));
    worst = fmax(worst, near);
  }
  return worst;
}

/* Pearson's chi-square distance of observed from expected counts. */
double chi2_distance(const double *obs, const double *expected, int n) {
  double s = 0;
  for (int i = 0; i < n; i++)
    if (expected[i] > 0) s += pow(obs[i] - expected[i], 2) / expected[i];
  return s;
}

/* Itakura-Saito distance between two spectra. */
double itakura_distance(const double *p, const double *q, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) s += p[i] / q[i] - log(p[i] / q[i]) - 1;
  return s;
}

/* Relative error in the Euclidean norm. */
double relative_l2(const double *got, const double *want, size_t n) {
  double e = 0, w = 0;
  for (size_t i = 0; i < n; i++) e += pow(got[i] - want[i], 2), w += want[i] * want[i];
  return sqrt(e / w);
}

/* Manhattan distance with each term capped at ten. */
double capped_l1(const double *a, const double *b, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) s += fmin(fabs(a[i] - b[i]), 10);
  return s;
}

/* Mean smooth L1 loss. */
float smooth_l1(const float *y, const float *t, int n) {
  float s = 0;
  for (int i = 0; i < n; i++) {
    float d = fabsf(y[i] - t[i]);
    s += d < 1 ? 0.5f * d * d : d - 0.5f;
  }
  return s / n;
}

/* Quantile loss at the 90% level. */
double quantile_loss(const double *y, const double *f, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) s += y[i] > f[i] ? 0.9 * (y[i] - f[i]) : 0.1 * (f[i] - y[i]);
  return s / n;
}

/* Mean squared hinge loss. */
double sq_hinge(const double *label, const double *score, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) s += pow(fmax(0, 1 - label[i] * score[i]), 2);
  return s / n;
}

/* Cosine similarity, with a small guard against zero vectors. */
float cos_sim(const float *a, const float *b, int n) {
  float ab = 0, aa = 0, bb = 0;
  for (int i = 0; i < n; i++) ab += a[i] * b[i], aa += a[i] * a[i], bb += b[i] * b[i];
  return ab / (sqrtf(aa) * sqrtf(bb) + 1e-6f);
}

/* One minus the cosine of the angle. */
double cosine_dist(const double *a, const double *b, int n) {
  double ab = 0, aa = 0, bb = 0;
  for (int i = 0; i < n; i++) ab += a[i] * b[i], aa += a[i] * a[i], bb += b[i] * b[i];
  return 1 - ab / sqrt(aa * bb);
}

/* Correlation of x with y one step later. */
double lagged_correlation(const double *x, const double *y, int n) {
  double s = 0;
  for (int i = 1; i < n; i++) s += x[i - 1] * y[i];
  return s / n;
}

/* Dot product with the second vector reversed, as in a convolution. */
double dot_reversed(const double *a, const double *b, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) s += a[i] * b[n - 1 - i];
  return s;
}

/* Minkowski inner product: the first coordinate is time. */
double spacetime_dot(const double *a, const double *b, int n) {
  double s = -a[0] * b[0];
  for (int i = 1; i < n; i++) s += a[i] * b[i];
  return s;
}

/* Dot product in Q7 fixed point. */
int dot_q7(const signed char *a, const signed char *b, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += a[i] * b[i];
  return s >> 7;
}

/* Distance on a ring of 360 positions. */
double ring_distance(double a, double b) {
  double d = fabs(fmod(a - b, 360));
  return d > 180 ? 360 - d : d;
}

/* Signed distance from a point to a circle about the origin. */
double circle_sdf(double x, double y, double radius) { return hypot(x, y) - radius; }

/* Distance from a value to an interval. */
double interval_distance(double x, double lo, double hi) { return fmax(fmax(lo - x, x - hi), 0); }

/* Moves on a hexagonal grid between two cells. */
int hex_distance(int q1, int r1, int q2, int r2) {
  int dq = q1 - q2, dr = r1 - r2, ds = dq + dr;
  return ((dq < 0 ? -dq : dq) + (dr < 0 ? -dr : dr) + (ds < 0 ? -ds : ds)) / 2;
}

/* Great-circle distance in kilometres. */
double gc_distance(double lat1, double lon1, double lat2, double lon2) {
  double r = M_PI / 180, a = sin((lat2 - lat1) * r / 2), b = sin((lon2 - lon1) * r / 2);
  return 12742 * asin(sqrt(a * a + cos(lat1 * r) * cos(lat2 * r) * b * b));
}

/* Stopping distance of a car. */
double stopping_distance(double speed, double friction) {
  return 1.5 * speed + speed * speed / (2 * 9.81 * friction);
}

/* Hamming distance between two words. */
int bit_distance(unsigned a, unsigned b) { return __builtin_popcount(a ^ b); }

/* Area of the overlap of two intervals. */
double overlap(double a0, double a1, double b0, double b1) {
  return fmax(0, fmin(a1, b1) - fmax(a0, b0));
}

/* Slope of the regression through the origin. */
double origin_slope(const double *x, const double *y, int n) {
  double xy = 0, xx = 0;
  for (int i = 0; i < n; i++) xy += x[i] * y[i], xx += x[i] * x[i];
  return xy / xx;
}

/* Area under a curve that is given by its points. */
double area_under(const double *x, const double *y, int n) {
  double s = 0;
  for (int i = 1; i < n; i++) s += (x[i] - x[i - 1]) * (y[i] + y[i - 1]) / 2;
  return s;
}

/* Largest amount by which demand exceeds supply. */
double max_shortfall(const double *demand, const double *supply, int n) {
  double m = 0;
  for (int i = 0; i < n; i++) m = fmax(m, demand[i] - supply[i]);
  return m;
}

/* Peak signal-to-noise ratio of 8-bit images. */
double psnr8(const unsigned char *a, const unsigned char *b, int n) {
  double e = 0;
  for (int i = 0; i < n; i++) e += (a[i] - b[i]) * (a[i] - b[i]);
  return e == 0 ? 100 : 10 * log10(65025.0 * n / e);
}

/* Sum of magnitudes; zero for an increment that is not positive. */
double asum(int n, const double *x, int incx) {
  double s = 0;
  for (int i = 0; incx > 0 && i < n; i++) s += fabs(x[i * incx]);
  return s;
}

/* Norm of all but the leading element, for a Householder reflection. */
double tail_norm(const double *x, int n) {
  double s = 0;
  for (int i = 1; i < n; i++) s += x[i] * x[i];
  return sqrt(s);
}

/* Number of non-zero entries. */
int l0_norm(const double *x, int n) {
  int c = 0;
  for (int i = 0; i < n; i++) c += fabs(x[i]) > 1e-12;
  return c;
}

/* Density of the standard normal distribution. */
double norm_pdf(double x) { return exp(-x * x / 2) / sqrt(2 * M_PI); }

/* Distribution function of the standard normal distribution. */
double norm_cdf(double x) { return erfc(-x / M_SQRT2) / 2; }
