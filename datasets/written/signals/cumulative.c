#include <math.h>
#include <stddef.h>

/* Running total. */
void running_total(const double *x, double *y, size_t n) {
    double acc = 0;
    for (size_t i = 0; i < n; i++) y[i] = acc += x[i];
}

void integrate_in_place(long *a, int n) {
    for (long *p = a + 1; p < a + n; p++) *p += p[-1];
}

/* Inclusive scan by doubling offsets. */
void doubling_scan(int n, float *v) {
    for (int step = 1; step < n; step *= 2)
        for (int i = n - 1; i >= step; i--) v[i] += v[i - step];
}

/* Prefix sums by divide and conquer. */
void split_scan(double *v, size_t n) {
    if (n < 2) return;
    size_t h = n / 2;
    split_scan(v, h);
    split_scan(v + h, n - h);
    for (size_t i = h; i < n; i++) v[i] += v[h - 1];
}

/* Backward-integrated energy decay curve. */
void schroeder_decay(const double *h, int n, double *edc) {
    double e = 0;
    while (n--) {
        e += h[n] * h[n];
        edc[n] = e;
    }
}

/* Highest level seen so far. */
void peak_hold(const float *in, float *out, int n) {
    float held = in[0];
    for (int i = 0; i < n; i++) {
        if (in[i] > held) held = in[i];
        out[i] = held;
    }
}

void floor_tracker(double *x, unsigned n) {
    for (unsigned i = 1; i < n; i++) x[i] = fmin(x[i], x[i - 1]);
}

/* Mean of all samples so far. */
void expanding_mean(const double *x, int n, double *m) {
    m[0] = x[0];
    for (int i = 1; i < n; i++) m[i] = m[i - 1] + (x[i] - m[i - 1]) / (i + 1);
}

/* Gain after each stage of a chain. */
void cascade_gains(const double *stage, double *gain, int n) {
    double g = 1;
    while (n--) *gain++ = g *= *stage++;
}

/* Differences; the first sample is kept. */
void delta_encode_samples(int *s, size_t n) {
    while (n > 1) {
        n--;
        s[n] -= s[n - 1];
    }
}

/* Derivative by central differences, one-sided at the ends. */
void central_slope(const double *y, double *dy, int n, double dt) {
    if (n < 2) { dy[0] = 0; return; }
    dy[0] = (y[1] - y[0]) / dt;
    for (int i = 1; i < n - 1; i++) dy[i] = (y[i + 1] - y[i - 1]) / (2 * dt);
    dy[n - 1] = (y[n - 1] - y[n - 2]) / dt;
}

void second_difference(const float *x, int n, float *d2) {
    for (int i = 0; i < n; i++)
        d2[i] = i == 0 || i == n - 1 ? 0 : x[i - 1] - 2 * x[i] + x[i + 1];
}

/* Trapezoidal area under evenly spaced samples. */
double pulse_area(const double *y, int n, double dt) {
    double a = 0;
    for (int i = 1; i < n; i++) a += y[i - 1] + y[i];
    return a * dt / 2;
}

/* Velocity from acceleration by cumulative trapezoids. */
void accel_to_velocity(int n, double dt, const double acc[], double vel[]) {
    vel[0] = 0;
    for (int k = 1; k < n; k++) vel[k] = vel[k - 1] + 0.5 * dt * (acc[k] + acc[k - 1]);
}

/* Largest value of the one-sided CUSUM statistic. */
double cusum_peak(const double *x, int n, double drift) {
    double s = 0, top = 0;
    for (int i = 0; i < n; i++) {
        s = fmax(0, s + x[i] - drift);
        top = fmax(top, s);
    }
    return top;
}

/* Removes 2 pi jumps from a phase track. */
void unwrap_track(double *phase, int n) {
    const double turn = 6.283185307179586;
    for (int i = 1; i < n; i++) phase[i] -= turn * round((phase[i] - phase[i - 1]) / turn);
}
