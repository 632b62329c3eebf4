#include <math.h>
#include <stddef.h>

/* Inclusive prefix sums, in place. */
void accumulate_inplace(double *a, int n) {
    for (int i = 1; i < n; i++) a[i] += a[i - 1];
}

void offsets_from_sizes(const unsigned *size, unsigned *offset, size_t n) {
    unsigned at = 0;
    while (n--) {
        *offset++ = at;
        at += *size++;
    }
}

/* Prefix sums by recursive doubling. */
void doubling_scan(long *a, int n) {
    for (int step = 1; step < n; step <<= 1)
        for (int i = n - 1; i >= step; i--) a[i] += a[i - step];
}

/* Running product of growth factors. */
void compound_factors(const double *factor, double *out, int n) {
    double p = 1;
    for (int i = 0; i < n; i++) out[i] = p *= factor[i];
}

void high_water_marks(double *level, size_t n) {
    for (size_t i = 1; i < n; i++) level[i] = fmax(level[i], level[i - 1]);
}

/* Smallest value from each position to the end. */
void suffix_minima(const int *a, int n, int *out) {
    int low = a[n - 1];
    while (n--) {
        if (a[n] < low) low = a[n];
        out[n] = low;
    }
}

/* Replace all but the first value by its step from the previous one. */
void delta_encode(int *v, int n) {
    while (--n > 0) v[n] -= v[n - 1];
}

/* Derivative by central differences, one-sided at the ends. */
int central_gradient(const double *y, int n, double h, double *dy) {
    if (n < 2) return -1;
    dy[0] = (y[1] - y[0]) / h;
    for (int i = 1; i < n - 1; i++) dy[i] = (y[i + 1] - y[i - 1]) / (2 * h);
    dy[n - 1] = (y[n - 1] - y[n - 2]) / h;
    return 0;
}

void periodic_laplacian(int n, const double *u, double *out) {
    for (int i = 0; i < n; i++) out[i] = u[(i + n - 1) % n] - 2 * u[i] + u[(i + 1) % n];
}

/* 1-2-1 smoothing with repeated edges. */
void binomial_blur(const float *src, float *dst, int n) {
    for (int i = 0; i < n; i++) {
        float l = src[i ? i - 1 : 0], r = src[i + 1 < n ? i + 1 : i];
        dst[i] = 0.25f * (l + r) + 0.5f * src[i];
    }
}

/* Trailing moving average. */
void trailing_average(const double *x, int n, int window, double *out) {
    double sum = 0;
    if (window < 1) window = 1;
    for (int i = 0; i < n; i++) {
        sum += x[i];
        if (i >= window) sum -= x[i - window];
        out[i] = sum / (i < window ? i + 1 : window);
    }
}

void one_pole_lowpass(double *x, size_t n, double alpha) {
    double state = *x;
    for (; n > 0; n--, x++) *x = state += alpha * (*x - state);
}

/* Three-point median filter. */
void despike(const double *in, double *out, int n) {
    out[0] = in[0];
    out[n - 1] = in[n - 1];
    for (int i = 1; i + 1 < n; i++)
        out[i] = fmax(fmin(in[i - 1], in[i]), fmin(fmax(in[i - 1], in[i]), in[i + 1]));
}

/* Circular convolution. */
void ring_convolve(const double *a, const double *b, double *c, int n) {
    for (int k = 0; k < n; k++) {
        c[k] = 0;
        for (int j = 0; j < n; j++) c[k] += a[j] * b[(k - j + n) % n];
    }
}

void lag_products(const float *x, int n, float *r) {
    for (int lag = 0; lag < n; lag++) {
        float s = 0;
        for (int i = lag; i < n; i++) s += x[i] * x[i - lag];
        r[lag] = s;
    }
}

/* Unnormalised DCT-II. */
void cosine_transform(const double *x, double *coef, int n) {
    for (int k = 0; k < n; k++) {
        double s = 0;
        for (int i = 0; i < n; i++) s += x[i] * cos(M_PI * (i + 0.5) * k / n);
        coef[k] = s;
    }
}

/* Magnitudes of the discrete Fourier transform. */
void dft_amplitudes(int n, const double *x, double *amp) {
    for (int k = 0; k < n; k++) {
        double re = 0, im = 0;
        for (int t = 0; t < n; t++) {
            re += x[t] * cos(2 * M_PI * k * t / n);
            im -= x[t] * sin(2 * M_PI * k * t / n);
        }
        amp[k] = hypot(re, im);
    }
}

void taper_hann(float *frame, int n) {
    if (n < 2) return;
    for (int i = 0; i < n; i++) frame[i] *= 0.5f - 0.5f * cosf(6.2831853f * i / (n - 1));
}

/* Limit the change between neighbours to one unit. */
void slew_limit(double *x, int n) {
    for (int i = 1; i < n; i++) {
        if (x[i] > x[i - 1] + 1) x[i] = x[i - 1] + 1;
        else if (x[i] < x[i - 1] - 1) x[i] = x[i - 1] - 1;
    }
}

/* Fall from the running peak at each step. */
void underwater_curve(const double *equity, double *loss, int n) {
    double peak = equity[0];
    for (int i = 0; i < n; i++) {
        peak = equity[i] > peak ? equity[i] : peak;
        loss[i] = peak - equity[i];
    }
}

void hold_last_nonzero(int *reading, size_t n) {
    for (size_t i = 1; i < n; ++i)
        if (reading[i] == 0) reading[i] = reading[i - 1];
}
