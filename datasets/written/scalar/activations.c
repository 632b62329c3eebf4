#include <math.h>

/* Logistic function. */
double logistic_plain(double x) { return 1.0 / (1.0 + exp(-x)); }

/* Sigmoid that never exponentiates a positive number. */
double sigmoid_split(double x) {
    double e = exp(-fabs(x));
    if (x >= 0) return 1 / (1 + e);
    return e / (1 + e);
}

float gate_value(float z) { return 0.5f + 0.5f * tanhf(0.5f * z); }

/* Rectified linear unit. */
float relu_unit(float x) { return x > 0 ? x : 0; }

double positive_part(double v) { return (v + fabs(v)) / 2; }

/* ReLU with a slope on the negative side. */
double leaky_unit(double x, double slope) {
    if (x < 0) x *= slope;
    return x;
}

float relu_six(float x) { return fminf(fmaxf(x, 0.0f), 6.0f); }

/* Exponential linear unit. */
double elu_unit(double x, double alpha) { return x >= 0 ? x : alpha * expm1(x); }

/* log(1 + e^x) without overflow. */
double softplus_safe(double x) { return fmax(x, 0) + log1p(exp(-fabs(x))); }

double softsign_unit(double x) { return x / (1 + fabs(x)); }

/* GELU, tanh approximation. */
float gelu_fast(float x) {
    float inner = 0.79788456f * (x + 0.044715f * x * x * x);
    return 0.5f * x * (1 + tanhf(inner));
}

double swish_unit(double x) { return x * logistic_plain(x); }

/* Derivative of tanh. */
double tanh_slope(double x) {
    double t = tanh(x);
    return 1 - t * t;
}

/* Huber loss of a prediction. */
double huber_penalty(double predicted, double actual, double delta) {
    double r = fabs(predicted - actual);
    return r <= delta ? 0.5 * r * r : delta * (r - 0.5 * delta);
}

double hinge_penalty(double score, double label) { return fmax(0, 1 - score * label); }

/* Half the squared error. */
float half_square_error(float output, float target) {
    float e = output - target;
    return 0.5f * e * e;
}

/* Pinball loss for the 90th percentile. */
double pinball_ninety(double actual, double forecast) {
    if (actual >= forecast) return 0.9 * (actual - forecast);
    return 0.1 * (forecast - actual);
}

double log_cosh_penalty(double residual) {
    double a = fabs(residual);
    return a + log1p(exp(-2 * a)) - M_LN2;
}

/* Tukey's biweight influence function. */
double biweight_psi(double r, double cutoff) {
    if (fabs(r) >= cutoff) return 0;
    double u = r / cutoff, w = 1 - u * u;
    return r * w * w;
}

/* log(e^a + e^b). */
double log_add(double a, double b) {
    return a > b ? a + log1p(exp(b - a)) : b + log1p(exp(a - b));
}

double log_odds(double p) { return log(p / (1 - p)); }

/* Entropy of a coin, in bits. */
double coin_entropy(double p) {
    if (p <= 0 || p >= 1) return 0;
    return -p * log2(p) - (1 - p) * log2(1 - p);
}

/* Difference relative to the larger magnitude. */
double relative_gap(double a, double b) {
    double scale = fmax(fabs(a), fabs(b));
    return scale == 0 ? 0 : fabs(a - b) / scale;
}

/* Mu-law companding. */
float mu_law(float sample) {
    float y = log1pf(255 * fabsf(sample)) / logf(256);
    return sample < 0 ? -y : y;
}
