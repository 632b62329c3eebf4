#include <math.h>
#include <stddef.h>

// Inner product.
double scalar_product(const double *a, const double *b, int n) {
  double s = 0;
  for (int i = 0; i < n; ++i) s += a[i] * b[i];
  return s;
}

float dot_with_strides(size_t n, const float *x, size_t incx, const float *y, size_t incy) {
  float acc = 0;
  for (size_t ix = 0, iy = 0; n; n--, ix += incx, iy += incy) acc = fmaf(x[ix], y[iy], acc);
  return acc;
}

// Inner product by recursive halving.
long dot_halving(const int *a, const int *b, int n) {
  if (n <= 1) return n == 1 ? (long)a[0] * b[0] : 0;
  int h = n >> 1;
  return dot_halving(a, b, h) + dot_halving(a + h, b + h, n - h);
}

// Inner product with Kahan compensation.
void careful_dot(const double *x, const double *y, size_t n, double *out) {
  double s = 0, lost = 0;
  while (n--) {
    double term = *x++ * *y++ - lost, next = s + term;
    lost = (next - s) - term;
    s = next;
  }
  *out = s;
}

// Cosine of the angle between two vectors.
double cos_similarity(const double *a, const double *b, int n) {
  return scalar_product(a, b, n) / sqrt(scalar_product(a, a, n) * scalar_product(b, b, n));
}

float embedding_match(const float *query, const float *doc, unsigned dim) {
  float qd = 0, qq = 0, dd = 0;
  for (unsigned i = 0; i < dim; i++) {
    qd += query[i] * doc[i];
    qq += query[i] * query[i];
    dd += doc[i] * doc[i];
  }
  if (qq == 0 || dd == 0) return 0;
  return qd / (sqrtf(qq) * sqrtf(dd));
}

// Angle between two spectra in radians.
double spectral_angle(const double *a, const double *b, int bands) {
  double c = cos_similarity(a, b, bands);
  return acos(c > 1 ? 1 : c < -1 ? -1 : c);
}

// Tanimoto coefficient for real vectors.
double tanimoto_coeff(const double *a, const double *b, int n) {
  double ab = scalar_product(a, b, n);
  return ab / (scalar_product(a, a, n) + scalar_product(b, b, n) - ab);
}

// Weighted Jaccard similarity.
double ruzicka(const double *a, const double *b, int n) {
  double lo = 0, hi = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] < b[i]) lo += a[i], hi += b[i];
    else lo += b[i], hi += a[i];
  }
  return lo / hi;
}

long histogram_overlap(const int *h1, const int *h2, int bins) {
  long common = 0;
  while (bins--) common += h1[bins] < h2[bins] ? h1[bins] : h2[bins];
  return common;
}

// Gaussian kernel with unit width.
double unit_rbf(const double *x, const double *y, int n) {
  double d2 = 0;
  for (int i = 0; i < n; i++) d2 += (x[i] - y[i]) * (x[i] - y[i]);
  return exp(-d2 / 2);
}

// Homogeneous quadratic kernel.
double quadratic_kernel(const double *x, const double *y, int n) {
  double d = scalar_product(x, y, n);
  return d * d;
}

// Signed length of a along b.
double component_along(const double *a, const double *b, int n) {
  return scalar_product(a, b, n) / sqrt(scalar_product(b, b, n));
}

void reject_from(double *v, const double *axis, int n) {
  double aa = scalar_product(axis, axis, n);
  if (aa == 0) return;
  double t = scalar_product(v, axis, n) / aa;
  for (int i = 0; i < n; i++) v[i] -= t * axis[i];
}

// Fraction of positions with equal labels.
double simple_matching(const short *a, const short *b, size_t n) {
  size_t same = 0;
  for (size_t i = 0; i < n; i++) same += a[i] == b[i];
  return (double)same / n;
}
