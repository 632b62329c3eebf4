#include <math.h>
#include <stddef.h>

/* Causal FIR filter with zero initial state. */
void fir_direct(const double *x, int n, const double *h, int taps, double *y) {
    for (int i = 0; i < n; i++) {
        double acc = 0;
        for (int k = 0; k < taps && k <= i; k++) acc += h[k] * x[i - k];
        y[i] = acc;
    }
}

void fir_scatter(size_t n, const float *in, size_t m, const float *kernel, float *out) {
    for (size_t i = 0; i < n; i++) out[i] = 0;
    for (size_t k = 0; k < m; k++)
        for (size_t i = k; i < n; i++) out[i] += kernel[k] * in[i - k];
}

/* Circular convolution. */
void cyclic_convolve(const double *a, const double *b, double *c, int n) {
    for (int i = 0; i < n; i++) {
        c[i] = 0;
        for (int j = 0; j < n; j++) c[i] += a[j] * b[(i - j + n) % n];
    }
}

/* Cross-correlation at the non-negative lags. */
void xcorr_lags(const double *x, const double *y, int n, double *r) {
    for (int lag = 0; lag < n; lag++) {
        const double *p = x + lag, *q = y;
        double s = 0;
        while (p < x + n) s += *p++ * *q++;
        r[lag] = s;
    }
}

/* Raw autocorrelation sequence. */
void autocorr_raw(const float *x, float *r, int n) {
    for (int lag = n; lag--;) {
        float d = 0;
        for (int i = lag; i < n; i++) d += x[i] * x[i - lag];
        r[lag] = d;
    }
}

/* Normalised autocorrelation at lag one. */
double lag1_autocorr(const double *x, int n) {
    double m = 0, num = 0, den = 0;
    for (int i = 0; i < n; i++) m += x[i];
    m /= n;
    for (int i = 0; i < n; i++) {
        den += (x[i] - m) * (x[i] - m);
        if (i) num += (x[i] - m) * (x[i - 1] - m);
    }
    return num / den;
}

void pre_emphasise(float *s, int n) {
    for (int i = n - 1; i > 0; i--) s[i] -= 0.97f * s[i - 1];
}

/* First-order DC blocker. */
void block_dc(const double *in, double *out, size_t n) {
    double x1 = in[0], y1 = 0;
    for (size_t i = 0; i < n; i++) {
        y1 = in[i] - x1 + 0.995 * y1;
        x1 = in[i];
        out[i] = y1;
    }
}

/* Second-order Butterworth low-pass at a quarter of the sample rate. */
void halfband_biquad(double *buf, int n) {
    const double b0 = 0.2928932188134524, a2 = 0.1715728752538099;
    double z1 = 0, z2 = 0;
    for (; n > 0; n--, buf++) {
        double x = *buf, y = b0 * x + z1;
        z1 = 2 * b0 * x + z2;
        z2 = b0 * x - a2 * y;
        *buf = y;
    }
}

/* Feedback comb filter. */
void comb_echo(float *x, size_t n, size_t delay) {
    if (!delay) return;
    for (size_t i = delay; i < n; i++) x[i] += 0.5f * x[i - delay];
}

void allpass_first_order(const double *x, double *y, int n) {
    double state = 0;
    for (int i = 0; i < n; i++) {
        y[i] = state + 0.6 * x[i];
        state = x[i] - 0.6 * y[i];
    }
}

/* Applies a Hann window in place. */
void taper_hann(double *x, int n) {
    for (int i = 0; i < n; i++) x[i] *= 0.5 - 0.5 * cos(6.283185307179586 * (i + 0.5) / n);
}

/* Durbin-Watson statistic of a residual series. */
double durbin_watson(const double *e, int n) {
    double num = 0, den = e[0] * e[0];
    for (int t = 1; t < n; t++) {
        num += (e[t] - e[t - 1]) * (e[t] - e[t - 1]);
        den += e[t] * e[t];
    }
    return num / den;
}

/* Average magnitude difference at one lag. */
double amdf_at(const short *s, size_t n, size_t lag) {
    double d = 0;
    if (lag >= n) return 0;
    for (size_t i = lag; i < n; i++) d += fabs((double)s[i] - s[i - lag]);
    return d / (n - lag);
}
