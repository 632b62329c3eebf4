#include <math.h>
#include <stddef.h>

/* Moving average of three, with zeros before the start. */
void ma3(const double *x, double *y, int n) {
  for (int i = 0; i < n; i++) y[i] = (x[i] + (i > 0 ? x[i - 1] : 0) + (i > 1 ? x[i - 2] : 0)) / 3;
}

/* Mean of each prefix. */
void expanding_mean(const double *x, double *y, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) y[i] = (s += x[i]) / (i + 1);
}

/* Peak hold with decay. */
void peak_hold(const float *x, float *y, int n) {
  float p = 0;
  for (int i = 0; i < n; i++) y[i] = p = fmaxf(x[i], 0.9f * p);
}

/* Scales down only if the peak exceeds one. */
void normalize_if_clipping(float *x, int n) {
  float p = 0;
  for (int i = 0; i < n; i++) p = fmaxf(p, fabsf(x[i]));
  for (int i = 0; p > 1 && i < n; i++) x[i] /= p;
}

/* Limits the length of a gradient to five. */
void clip_by_norm(double *g, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) s += g[i] * g[i];
  for (int i = 0; s > 25 && i < n; i++) g[i] *= 5 / sqrt(s);
}

/* Layer normalisation. */
void layer_norm(const float *x, float *y, int n) {
  float m = 0, v = 0;
  for (int i = 0; i < n; i++) m += x[i] / n;
  for (int i = 0; i < n; i++) v += (x[i] - m) * (x[i] - m) / n;
  for (int i = 0; i < n; i++) y[i] = (x[i] - m) / sqrtf(v + 1e-5f);
}

/* Normalises so that the first value is 100. */
void normalize_to_base(const double *x, double *y, int n) {
  for (int i = 0; i < n; i++) y[i] = 100 * x[i] / x[0];
}

/* Normalises a histogram; leaves it alone unless its total is positive. */
void normalize_hist(double *h, int n) {
  double t = 0;
  for (int i = 0; i < n; i++) t += h[i];
  for (int i = 0; t > 0 && i < n; i++) h[i] /= t;
}

/* Rectifies in place. */
void relu_inplace(float *x, size_t n) {
  for (; n; n--, x++)
    if (*x < 0) *x = 0;
}

/* Adds two images with saturation. */
void add_saturate(const unsigned char *a, const unsigned char *b, unsigned char *c, int n) {
  for (int i = 0; i < n; i++) c[i] = a[i] + b[i] > 255 ? 255 : a[i] + b[i];
}

/* Converts to 16-bit samples. */
void to_pcm16(const float *x, short *y, int n) {
  for (int i = 0; i < n; i++) y[i] = (short)fmaxf(-32768, fminf(32767, x[i] * 32768));
}

/* Swaps the left and right channels of interleaved samples. */
void swap_channels(float *x, int n) {
  for (int i = 0; i + 1 < n; i += 2) {
    float t = x[i];
    x[i] = x[i + 1];
    x[i + 1] = t;
  }
}

/* Moves the zero frequency to the centre. */
void fft_shift(const double *x, double *y, int n) {
  for (int i = 0; i < n; i++) y[(i + n / 2) % n] = x[i];
}

/* One pass of bubble sort. */
void bubble_pass(int *v, int n) {
  for (int i = 1; i < n; i++)
    if (v[i - 1] > v[i]) {
      int t = v[i];
      v[i] = v[i - 1];
      v[i - 1] = t;
    }
}

/* Sorts by magnitude, keeping the order of ties. */
void sort_by_abs(double *v, int n) {
  for (int i = 1; i < n; i++)
    for (int j = i; j > 0 && fabs(v[j]) < fabs(v[j - 1]); j--) {
      double t = v[j];
      v[j] = v[j - 1];
      v[j - 1] = t;
    }
}

/* The indices that would sort the values. */
void sort_order(const double *v, int *order, int n) {
  for (int i = 0; i < n; i++) {
    int j = i;
    for (; j > 0 && v[order[j - 1]] > v[i]; j--) order[j] = order[j - 1];
    order[j] = i;
  }
}

/* Whether the values are sorted. */
int is_sorted_up(const double *v, int n) {
  for (int i = 1; i < n; i++)
    if (v[i] < v[i - 1]) return 0;
  return 1;
}

/* Differences; the first output is the first input. */
void delta_code(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) y[i] = x[i] - (i ? x[i - 1] : 0);
}

/* Central differences at the inner points; the two ends are left as they are. */
void inner_gradient(const double *x, double *y, int n) {
  for (int i = 1; i + 1 < n; i++) y[i] = (x[i + 1] - x[i - 1]) / 2;
}

/* Averages each pair, and drops a last odd sample. */
void halve_rate(const float *x, int n, float *y) {
  for (int i = 0; i < n / 2; i++) y[i] = (x[2 * i] + x[2 * i + 1]) / 2;
}

/* Limits the change from one sample to the next. */
void slew_limit(const double *x, double *y, int n) {
  double at = x[0];
  for (int i = 0; i < n; i++) y[i] = at += fmax(-2, fmin(1, x[i] - at));
}

/* Scales by a ramp from silence to full volume. */
void scale_ramp(float *x, int n) {
  for (int i = 0; i < n; i++) x[i] *= (float)i / n;
}

/* Softmax with an extra class whose score is zero. */
void quiet_softmax(const double *x, double *y, int n) {
  double top = 0, t = 0;
  for (int i = 0; i < n; i++) top = fmax(top, x[i]);
  for (int i = 0; i < n; i++) t += y[i] = exp(x[i] - top);
  for (int i = 0; i < n; i++) y[i] /= t + exp(-top);
}

/* Replaces negative readings, which mark gaps, with the one before. */
void fill_gaps(double *x, int n) {
  for (int i = 1; i < n; i++)
    if (x[i] < 0) x[i] = x[i - 1];
}

/* Element-wise quotient, with zero where the divisor is zero. */
void safe_divide(const double *a, const double *b, double *c, int n) {
  for (int i = 0; i < n; i++) c[i] = b[i] != 0 ? a[i] / b[i] : 0;
}

/* Adds the second vector to the first at half strength. */
void add_scaled(double *a, const double *b, int n) {
  for (int i = 0; i < n; i++) a[i] += 0.5 * b[i];
}

/* Subtracts the smallest value, if any is negative. */
void make_nonnegative(double *x, int n) {
  double low = 0;
  for (int i = 0; i < n; i++) low = fmin(low, x[i]);
  for (int i = 0; i < n; i++) x[i] -= low;
}

/* Sum of the upper triangle. */
double upper_sum(const double *a, int n) {
  double s = 0;
  for (int i = 0; i < n; i++)
    for (int j = i; j < n; j++) s += a[i * n + j];
  return s;
}

/* Sum of both diagonals, with the centre counted once. */
double cross_sum(const double *a, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) s += a[i * n + i] + (2 * i + 1 == n ? 0 : a[i * n + n - 1 - i]);
  return s;
}

/* Largest column sum of magnitudes. */
double matrix_norm1(const double *a, int rows, int cols, int lda) {
  double best = 0;
  for (int j = 0; j < cols; j++) {
    double s = 0;
    for (int i = 0; i < rows; i++) s += fabs(a[i * lda + j]);
    best = fmax(best, s);
  }
  return best;
}
