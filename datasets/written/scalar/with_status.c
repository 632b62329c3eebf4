#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    double val;
    double err;
} estimate;

enum { OK, OUT_OF_DOMAIN, TOO_LARGE };

static int give(estimate *r, double value) {
    r->val = value;
    r->err = 2 * DBL_EPSILON * fabs(value);
    return OK;
}

static int refuse(estimate *r, int status) {
    r->val = r->err = NAN;
    return status;
}

/* Natural logarithm of the magnitude. */
int log_abs_e(double x, estimate *result) {
    return x == 0 ? refuse(result, OUT_OF_DOMAIN) : give(result, log(fabs(x)));
}

/* Exponential, with a check for overflow. */
int exp_e(double x, estimate *result) {
    if (x > 709) return refuse(result, TOO_LARGE);
    return give(result, exp(x));
}

/* The relative exponential (exp(x) - 1) / x. */
int exprel_e(double x, estimate *result) {
    if (x > 709) return refuse(result, TOO_LARGE);
    return give(result, x == 0 ? 1 : expm1(x) / x);
}

/* The sinc function, sin(x) / x. */
int sinc_e(double x, estimate *result) {
    double s = x * x;
    return give(result, s < 1e-4 ? 1 - s / 6 * (1 - s / 20) : sin(x) / x);
}

/* Logarithm of the hyperbolic cosine. */
int lncosh_e(double x, estimate *result) {
    double a = fabs(x);
    return give(result, a < 1 ? log1p(2 * sinh(a / 2) * sinh(a / 2)) : a - M_LN2 + log1p(exp(-2 * a)));
}

/* The hypotenuse of three sides. */
int hypot3_e(double x, double y, double z, estimate *result) {
    double big = fmax(fabs(x), fmax(fabs(y), fabs(z)));
    if (big == 0) return give(result, 0);
    x /= big, y /= big, z /= big;
    return give(result, big * sqrt(x * x + y * y + z * z));
}

/* The Fermi-Dirac integral of order zero. */
int fermi_dirac0_e(double x, estimate *result) {
    return give(result, x > 0 ? x + log1p(exp(-x)) : log1p(exp(x)));
}

/* The Clausen function. */
int clausen_e(double x, estimate *result) {
    double sum = 0;
    for (int k = 40; k > 0; k--) sum += sin(k * x) / (k * k);
    return give(result, sum);
}

/* Product of two numbers, with a check for overflow. */
int multiply_e(double x, double y, estimate *result) {
    if (fabs(x) > 1 && fabs(y) > DBL_MAX / fabs(x)) return refuse(result, TOO_LARGE);
    return give(result, x * y);
}

/* Geometric mean of two positive numbers; stops on others. */
double checked_geometric_mean(double a, double b) {
    if (a <= 0 || b <= 0) abort();
    return sqrt(a) * sqrt(b);
}

/* Common logarithm; stops outside its domain. */
double checked_log10(double x) {
    estimate r;
    if (x < 0 || log_abs_e(x, &r) != OK) abort();
    return r.val / M_LN10;
}

/* Solves a x + b = 0. */
int solve_linear(double a, double b, double *root) {
    if (a == 0) return OUT_OF_DOMAIN;
    *root = -b / a;
    return OK;
}
