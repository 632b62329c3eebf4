#include <math.h>
#include <stddef.h>

/* y += alpha * x with strides. */
void strided_axpy(int n, double alpha, const double *x, int incx, double *y, int incy) {
    if (n <= 0 || incx <= 0 || incy <= 0) return;
    for (int i = 0; i < n; i++) y[i * incy] += alpha * x[i * incx];
}

/* Multiply by a gain, four samples at a time. */
void apply_gain4(float *x, size_t n, float gain) {
    for (; n >= 4; n -= 4, x += 4) {
        x[0] *= gain;
        x[1] *= gain;
        x[2] *= gain;
        x[3] *= gain;
    }
    while (n--) *x++ *= gain;
}

double paired_dot(const double *x, const double *y, int n) {
    double even = 0, odd = 0;
    int i;
    for (i = 0; i + 1 < n; i += 2) {
        even += x[i] * y[i];
        odd += x[i + 1] * y[i + 1];
    }
    if (i < n) even += x[i] * y[i];
    return even + odd;
}

/* Dot product accumulated in double precision. */
double widened_dot(int n, const float *x, int incx, const float *y, int incy) {
    double acc = 0;
    for (int ix = 0, iy = 0; n > 0; n--, ix += incx, iy += incy) acc += (double)x[ix] * y[iy];
    return acc;
}

/* Euclidean norm without intermediate overflow. */
double guarded_norm(int n, const double *x, int stride) {
    double big = 0, ss = 0;
    for (int i = 0; i < n; i++) big = fmax(big, fabs(x[i * stride]));
    if (big == 0) return 0;
    for (int i = 0; i < n; i++) {
        double r = x[i * stride] / big;
        ss += r * r;
    }
    return big * sqrt(ss);
}

long double extended_length(const long double *v, size_t n) {
    long double s = 0;
    do {
        s += *v * *v;
        v++;
    } while (--n);
    return sqrtl(s);
}

/* Sum of magnitudes. */
float magnitude_total(int n, const float *x) {
    float s = 0;
    int head = n % 3;
    for (int i = 0; i < head; i++) s += fabsf(x[i]);
    for (int i = head; i < n; i += 3) s += fabsf(x[i]) + fabsf(x[i + 1]) + fabsf(x[i + 2]);
    return s;
}

/* Position of the entry of largest magnitude. */
int pivot_position(int n, const double *x, int incx) {
    int at = 0;
    for (int i = 1; i < n; i++)
        if (fabs(x[i * incx]) > fabs(x[at * incx])) at = i;
    return at;
}

/* Apply a plane rotation to two vectors. */
void rotate_pair(int n, double *x, double *y, double c, double s) {
    for (int i = 0; i < n; i++) {
        double t = c * x[i] + s * y[i];
        y[i] = c * y[i] - s * x[i];
        x[i] = t;
    }
}

void mix_add(const int *a, const int *b, int *sum, int n) {
    while (n-- > 0) *sum++ = *a++ + *b++;
}

/* Observed minus fitted values. */
void residual_vector(size_t n, const double *observed, const double *fitted, double *r) {
    for (size_t i = 0; i < n; i++) r[i] = observed[i] - fitted[i];
}

void ring_modulate(float *out, const float *carrier, const float *signal, int n) {
    for (int i = 0; i < n; i++) out[i] = carrier[i] * signal[i];
}

/* Element-wise quotient; returns the number of zero divisors. */
int divide_each(const double *num, const double *den, double *q, int n) {
    int bad = 0;
    for (int i = 0; i < n; i++) {
        if (den[i] == 0) {
            q[i] = 0;
            bad++;
            continue;
        }
        q[i] = num[i] / den[i];
    }
    return bad;
}

/* Element-wise maximum. */
void upper_envelope(const double *a, const double *b, double *out, size_t n) {
    for (size_t i = n; i-- > 0;) out[i] = a[i] > b[i] ? a[i] : b[i];
}

void crossfade(const float *dry, const float *wet, float mix, float *out, int n) {
    for (int i = 0; i < n; i++) out[i] = (1 - mix) * dry[i] + mix * wet[i];
}

/* Convert left and right channels to mid and side. */
void mid_side(const float *left, const float *right, int n, float *mid, float *side) {
    for (int i = 0; i < n; i++) {
        mid[i] = (left[i] + right[i]) / 2;
        side[i] = (left[i] - right[i]) / 2;
    }
}

/* Remove from v its component along u. */
void orthogonalise_against(double *v, const double *u, int n) {
    double uu = paired_dot(u, u, n);
    if (uu == 0) return;
    double k = paired_dot(u, v, n) / uu;
    for (int i = 0; i < n; i++) v[i] -= k * u[i];
}

void invert_phase(double *first, double *last) {
    for (; first != last; ++first) *first = -*first;
}

/* Evaluate a polynomial, constant term first. */
double horner_value(const double *coef, int n, double x) {
    double y = 0;
    while (n--) y = y * x + coef[n];
    return y;
}

/* Resistance of resistors in parallel. */
double parallel_bank(const double *ohms, int n) {
    double siemens = 0;
    for (int i = 0; i < n; i++) siemens += 1 / ohms[i];
    return 1 / siemens;
}

double gear_train_ratio(const double *stage, int n) {
    return n == 0 ? 1.0 : stage[0] * gear_train_ratio(stage + 1, n - 1);
}
