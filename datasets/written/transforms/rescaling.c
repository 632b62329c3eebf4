#include <math.h>
#include <stddef.h>

/* Softmax with the maximum subtracted for stability. */
void softmax_stable(const double *logits, double *prob, int n) {
    double top = logits[0], z = 0;
    for (int i = 1; i < n; i++)
        if (logits[i] > top) top = logits[i];
    for (int i = 0; i < n; i++) z += prob[i] = exp(logits[i] - top);
    for (int i = 0; i < n; i++) prob[i] /= z;
}

void softmax_online(float *x, size_t n) {
    float m = x[0], d = 1;
    for (size_t i = 1; i < n; i++) {
        float next = fmaxf(m, x[i]);
        d = d * expf(m - next) + expf(x[i] - next);
        m = next;
    }
    while (n--) x[n] = expf(x[n] - m) / d;
}

/* Log-probabilities from scores. */
void log_softmax_row(int n, const double *score, double *out) {
    double m = -INFINITY, s = 0;
    int i;
    for (i = 0; i < n; ++i) m = fmax(m, score[i]);
    for (i = 0; i < n; ++i) s += exp(score[i] - m);
    for (i = 0; i < n; ++i) out[i] = score[i] - m - log(s);
}

/* Scale to unit Euclidean length; -1 for the zero vector. */
int to_unit_length(double *v, int n) {
    double ss = 0;
    for (int i = 0; i < n; i++) ss += v[i] * v[i];
    if (ss == 0) return -1;
    double inv = 1 / sqrt(ss);
    for (int i = 0; i < n; i++) v[i] *= inv;
    return 0;
}

void direction_of(const float *first, const float *last, float *out) {
    float len = 0;
    for (const float *p = first; p != last; p++) len = hypotf(len, *p);
    while (first != last) {
        *out++ = len > 0 ? *first / len : 0;
        first++;
    }
}

/* Each amount as a fraction of the total. */
void shares_of_total(const double *amount, double *share, size_t n) {
    double total = 0;
    for (size_t i = n; i--;) total += amount[i];
    for (size_t i = n; i--;) share[i] = amount[i] / total;
}

/* Map the range of the data onto [0, 1]. */
void stretch_to_unit(double *x, int n) {
    double lo = x[0], hi = x[0];
    for (int i = 1; i < n; i++) {
        if (x[i] < lo) lo = x[i];
        else if (x[i] > hi) hi = x[i];
    }
    for (int i = 0; i < n; i++) x[i] = hi > lo ? (x[i] - lo) / (hi - lo) : 0;
}

static double average(const double *x, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) s += x[i];
    return s / n;
}

/* Subtract the mean. */
void remove_dc(double *signal, int n) {
    double dc = average(signal, n);
    while (n-- > 0) *signal++ -= dc;
}

int standard_scores(const double *x, int n, double *z) {
    if (n < 2) return 1;
    double mu = average(x, n), ss = 0;
    for (int i = 0; i < n; i++) ss += (x[i] - mu) * (x[i] - mu);
    double sd = sqrt(ss / (n - 1));
    for (int i = 0; i < n; i++) z[i] = sd > 0 ? (x[i] - mu) / sd : 0;
    return 0;
}

/* Bring the loudest sample to full scale. */
void peak_normalise(float *pcm, unsigned frames) {
    float peak = 0;
    for (unsigned i = 0; i < frames; i++) peak = fmaxf(peak, fabsf(pcm[i]));
    if (peak == 0) return;
    for (unsigned i = 0; i < frames; i++) pcm[i] /= peak;
}

/* Root-mean-square normalisation with learned gains. */
void rms_layer(float *out, const float *x, const float *gain, int dim) {
    float ms = 0;
    for (int j = 0; j < dim; j++) ms += x[j] * x[j] / dim;
    for (int j = 0; j < dim; j++) out[j] = gain[j] * x[j] / sqrtf(ms + 1e-2f);
}

void clip_between(double *x, size_t n, double lo, double hi) {
    for (size_t i = 0; i < n; i++) x[i] = fmin(hi, fmax(lo, x[i]));
}

/* Limit samples to plus or minus 100. */
void hard_limit(short *s, int n) {
    for (short *end = s + n; s < end; s++) {
        if (*s > 100) *s = 100;
        if (*s < -100) *s = -100;
    }
}

/* Zero the negative activations. */
void rectify_layer(float *act, int n) {
    for (int i = 0; i < n; i++)
        if (act[i] < 0) act[i] = 0;
}

void magnitudes(int n, const long *in, long *out) {
    while (n-- > 0) out[n] = in[n] < 0 ? -in[n] : in[n];
}

/* Soft thresholding of wavelet coefficients. */
void shrink_coefficients(double *c, int n, double lambda) {
    for (int i = 0; i < n; i++) c[i] = copysign(fmax(fabs(c[i]) - lambda, 0), c[i]);
}

/* Silence samples quieter than the threshold. */
void noise_gate(const float *in, float *out, size_t n, float threshold) {
    for (size_t i = 0; i != n; ++i) out[i] = fabsf(in[i]) < threshold ? 0.0f : in[i];
}

void reciprocals(double *x, int n) {
    for (int i = 0; i < n; i++) x[i] = 1.0 / x[i];
}

/* Shift so that the smallest value is zero. */
void subtract_baseline(int *level, int n) {
    int base = level[0];
    for (int i = 1; i < n; i++) base = level[i] < base ? level[i] : base;
    for (int i = 0; i < n; i++) level[i] -= base;
}

/* Prices relative to the first day. */
void rebase_prices(const double *price, int days, double *relative) {
    for (int d = 0; d < days; d++) relative[d] = price[d] / price[0];
}

void power_spectrum(const double *re, const double *im, double *power, int bins) {
    for (int k = 0; k < bins; k++) power[k] = re[k] * re[k] + im[k] * im[k];
}

/* Round every value to a multiple of a quarter. */
void quantise_quarters(double *begin, double *end) {
    for (; begin < end; begin++) *begin = round(*begin * 4) / 4;
}
