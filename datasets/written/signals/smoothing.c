#include <math.h>
#include <stddef.h>

static int edge(int i, int n) { return i < 0 ? 0 : i >= n ? n - 1 : i; }

// Trailing moving average; the window grows at the start.
void trailing_average(const double *x, int n, int window, double *y)
{
    if (window < 1) window = 1;
    for (int i = 0; i < n; i++) {
        double s = 0;
        int k = 0;
        for (; k < window && k <= i; k++) s += x[i - k];
        y[i] = s / k;
    }
}

// Moving average with a sliding sum.
int sliding_boxcar(float *dst, const float *src, size_t len, size_t width)
{
    double sum = 0;
    if (width == 0) return -1;
    for (size_t i = 0; i < len; i++) {
        sum += src[i];
        if (i >= width) sum -= src[i - width];
        dst[i] = sum / (i < width ? i + 1 : width);
    }
    return 0;
}

// Binomial 1-2-1 smoothing.
void smooth121(double *x, int n)
{
    double prev = x[0];
    for (int i = 0; i < n; i++) {
        double cur = x[i];
        x[i] = 0.25 * (prev + 2 * cur + x[edge(i + 1, n)]);
        prev = cur;
    }
}

// Five-point quadratic Savitzky-Golay filter.
void savgol5(const double *x, double *y, int n)
{
    static const double c[5] = {-3, 12, 17, 12, -3};
    for (int i = 0; i < n; i++) {
        double s = 0;
        for (int k = -2; k <= 2; k++) s += c[k + 2] * x[edge(i + k, n)];
        y[i] = s / 35;
    }
}

// Exponential smoothing seeded with the first sample.
void exp_smooth(const double *x, double *s, int n, double alpha)
{
    s[0] = x[0];
    for (int t = 1; t < n; t++) s[t] = alpha * x[t] + (1 - alpha) * s[t - 1];
}

void one_pole_inplace(float *p, float *end, float coeff)
{
    for (float z = *p; p != end; ++p) *p = z += coeff * (*p - z);
}

double smoothed_rtt(const double *rtt, int n)
{
    if (n <= 1) return rtt[0];
    return 0.875 * smoothed_rtt(rtt, n - 1) + 0.125 * rtt[n - 1];
}

// Three-point median filter.
void despike3(const short *in, short *out, int n)
{
    for (int i = 0; i < n; i++) {
        short a = in[edge(i - 1, n)], b = in[i], c = in[edge(i + 1, n)];
        if (a > b) { short t = a; a = b; b = t; }
        out[i] = c < a ? a : c > b ? b : c;
    }
}

// Grey-scale dilation by three samples.
void dilate3(const double *x, int n, double *y)
{
    for (int i = 0; i < n; i++) y[i] = fmax(x[i], fmax(x[edge(i - 1, n)], x[edge(i + 1, n)]));
}

// Limits the change between samples.
void slew_limit(double *x, int n, double rate)
{
    rate = fabs(rate);
    for (int i = 1; i < n; i++) {
        if (x[i] > x[i - 1] + rate) x[i] = x[i - 1] + rate;
        else if (x[i] < x[i - 1] - rate) x[i] = x[i - 1] - rate;
    }
}

// Holt's one-step forecast.
double holt_next(const double *y, int n)
{
    double level = y[0], trend = 0;
    for (int t = 1; t < n; t++) {
        double old = level;
        level = 0.5 * y[t] + 0.5 * (level + trend);
        trend = 0.3 * (level - old) + 0.7 * trend;
    }
    return level + trend;
}

double linear_weighted_level(const double *price, int n)
{
    double s = 0;
    for (int i = n; i > 0; i--) s += i * price[i - 1];
    return 2 * s / (n * (n + 1.0));
}

// Random-walk Kalman filter with fixed noise levels.
void kalman_level(const double *z, double *est, size_t n)
{
    double x = z[0], p = 1;
    for (size_t k = 0; k < n; k++) {
        p += 0.01;
        double gain = p / (p + 0.5);
        est[k] = x += gain * (z[k] - x);
        p *= 1 - gain;
    }
}

// Envelope with instant attack and slow release.
void follow_envelope(const float *in, float *env, unsigned frames)
{
    float e = 0;
    while (frames--) {
        e = fmaxf(fabsf(*in++), 0.95f * e);
        *env++ = e;
    }
}

void ring_average3(int n, const double *x, double *y)
{
    for (int i = 0; i < n; i++) y[i] = (x[(i + n - 1) % n] + x[i] + x[(i + 1) % n]) / 3;
}

// Subtracts the least-squares line.
void remove_trend(double *y, int n)
{
    double mid = (n - 1) / 2.0, m = 0, sty = 0, stt = 0;
    for (int i = 0; i < n; i++) {
        m += y[i];
        sty += (i - mid) * y[i];
        stt += (i - mid) * (i - mid);
    }
    for (int i = 0; i < n; i++) y[i] -= m / n + (n > 1 ? sty / stt * (i - mid) : 0);
}
