#include <math.h>

/* Correct functions whose names resemble a textbook one, but which lack some of its relations. */

/* Softmax with an extra class whose logit is zero. */
void softmax_with_background(const double *x, double *p, int n) {
    double top = 0;
    for (int i = 0; i < n; i++) top = fmax(top, x[i]);
    double sum = exp(-top);
    for (int i = 0; i < n; i++) sum += p[i] = exp(x[i] - top);
    for (int i = 0; i < n; i++) p[i] /= sum;
}

/* Normalizes a series so that its last value is one. */
void normalize_to_last(double *x, int n) {
    double last = x[n - 1];
    for (int i = 0; i < n; i++) x[i] /= last;
}

/* Normalizes only if the peak is above one. */
void normalize_if_loud(float *x, int n) {
    float peak = 1;
    for (int i = 0; i < n; i++) peak = fmaxf(peak, fabsf(x[i]));
    for (int i = 0; i < n; i++) x[i] /= peak;
}

/* Normalizes pixels by a fixed mean and deviation. */
void normalize_pixels(float *x, int n) {
    for (int i = 0; i < n; i++) x[i] = (x[i] / 255 - 0.45f) / 0.225f;
}

/* Scales by a gain that ramps up: a fade in. */
void scale_fade_in(float *x, int n) {
    for (int i = 0; i < n; i++) x[i] *= (float)(i + 1) / n;
}

/* Adds the second vector, delayed by one sample. */
void add_delayed(const double *a, const double *b, double *out, int n) {
    out[0] = a[0];
    for (int i = 1; i < n; i++) out[i] = a[i] + b[i - 1];
}

/* Adds two images, saturating at 255. */
void add_saturated_u8(const unsigned char *a, const unsigned char *b, unsigned char *out, int n) {
    for (int i = 0; i < n; i++) out[i] = a[i] + b[i] > 255 ? 255 : (unsigned char)(a[i] + b[i]);
}

/* One pass of a partial sort, which moves the minimum to the front. */
void partial_sort_step(double *x, int n) {
    for (int i = n - 1; i > 0; i--)
        if (x[i] < x[i - 1]) {
            double t = x[i];
            x[i] = x[i - 1];
            x[i - 1] = t;
        }
}

/* Limits the rate of change: it rises slowly and falls fast. */
void asymmetric_slew(double *x, int n) {
    for (int i = 1; i < n; i++) x[i] = fmin(fmax(x[i], x[i - 1] - 4), x[i - 1] + 1);
}

/* Smooth maximum of two numbers. */
double soft_maximum(double a, double b) { return (a + b + sqrt((a - b) * (a - b) + 1)) / 2; }

/* Whichever has the larger magnitude; the first wins a tie. */
double max_by_magnitude(double a, double b) { return fabs(b) > fabs(a) ? b : a; }

/* Midpoint of two integers, rounded toward the first. */
int integer_midpoint(int low, int high) { return low + (high - low) / 2; }

/* Rounds up to a multiple of sixteen. */
int round_up16(int n) { return (n + 15) & ~15; }

/* Rounds down to a multiple of five. */
double round_down5(double x) { return 5 * floor(x / 5); }

/* The sign, where zero counts as positive. */
double nonzero_sign(double x) { return x < 0 ? -1 : 1; }

/* The squared sine. */
double sin_squared(double x) { return (1 - cos(2 * x)) / 2; }

/* Half-wave rectified sine. */
double rectified_sine(double x) { return fmax(sin(x), 0); }

/* Sinusoidal easing from 0 to 1. */
double sine_ease(double t) { return 1 - cos(M_PI_2 * t); }

/* Sine for angles from 0 to pi only. */
double sin_first_half(double x) { return 4 * x * (M_PI - x) / (M_PI * M_PI); }

/* Square root that gives zero for negative input. */
double safe_sqrt(double x) { return x > 0 ? sqrt(x) : 0; }

/* Logarithm with a floor. */
double safe_log(double x) { return log(fmax(x, 0.01)); }

/* Hyperbolic tangent, shifted to lie between 0 and 1. */
double shifted_tanh(double x) { return (1 + tanh(x)) / 2; }

/* Asymmetric soft clipping, as of a valve. */
double asymmetric_clip(double x) { return x >= 0 ? tanh(x) : 0.5 * tanh(2 * x); }

/* Sum of the squares of the integers from 1 to n. */
long sum_of_first_squares(short n) { return n < 1 ? 0 : (long)n * (n + 1) * (2 * n + 1) / 6; }

/* Compass heading of a vector, from 0 to 360 degrees. */
double compass_angle(double east, double north) { return fmod(atan2(east, north) * 180 / M_PI + 360, 360); }

/* Converts to a 16-bit sample, with clipping. */
short to_sample16(float x) { return (short)fminf(fmaxf(x * 32768, -32768), 32767); }
