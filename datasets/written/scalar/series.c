#include <math.h>

/* Sine by its Taylor series. */
double sine_taylor(double x) {
    x = remainder(x, 2 * M_PI);
    double term = x, sum = x;
    for (int k = 1; k < 16; k++) {
        term *= -x * x / (2 * k * (2 * k + 1));
        sum += term;
    }
    return sum;
}

/* Bhaskara's rational approximation of the sine; degrees. */
double sine_bhaskara(double deg) {
    double sign = 1;
    if (deg < 0) {
        deg = -deg;
        sign = -1;
    }
    deg = fmod(deg, 360);
    if (deg > 180) {
        deg -= 180;
        sign = -sign;
    }
    double p = deg * (180 - deg);
    return sign * 4 * p / (40500 - p);
}

double sine_triple_angle(double x) {
    if (fabs(x) < 1e-3) return x - x * x * x / 6;
    double s = sine_triple_angle(x / 3);
    return s * (3 - 4 * s * s);
}

/* Polynomial sine after reduction by half turns. */
float sine_poly(float x) {
    long k = lround(x / M_PI);
    float r = (float)(x - k * M_PI), z = r * r;
    float s = r * (1 + z * (-1.f / 6 + z * (1.f / 120 + z * (-1.f / 5040 + z / 362880))));
    return k & 1 ? -s : s;
}

/* Cosine by a nested series. */
double cosine_nested(double x) {
    double r = fmod(fabs(x), 2 * M_PI), acc = 1;
    if (r > M_PI) r = 2 * M_PI - r;
    for (int k = 30; k > 0; k -= 2) acc = 1 - acc * r * r / (k * (k - 1));
    return acc;
}

double tangent_fraction(double x) {
    double r = remainder(x, M_PI), d = 25;
    for (int k = 23; k >= 1; k -= 2) d = k - r * r / d;
    return r / d;
}

/* Arctangent by Euler's series. */
double arctan_euler(double x) {
    if (x < 0) return -arctan_euler(-x);
    if (x > 1) return M_PI_2 - arctan_euler(1 / x);
    double q = x * x / (1 + x * x), term = x / (1 + x * x), sum = 0;
    for (int n = 1; n < 56; n++) {
        sum += term;
        term *= q * 2 * n / (2 * n + 1);
    }
    return sum;
}

/* Rational arctangent, good to about 0.005. */
float arctan_rational(float x) {
    if (fabsf(x) <= 1) return x / (1 + 0.28f * x * x);
    return copysignf(1.5707963f, x) - x / (x * x + 0.28f);
}

/* e^x by range reduction and a series. */
double exp_reduced(double x) {
    int k = (int)lround(x / M_LN2);
    double r = x - k * M_LN2, y = 1;
    for (int i = 14; i; i--) y = 1 + y * r / i;
    return ldexp(y, k);
}

long double exp_summed(long double x) {
    long double a = fabsl(x), term = 1, sum = 1;
    int n = 0;
    do {
        term *= a / ++n;
        sum += term;
    } while (term > sum * 1e-20L);
    return x < 0 ? 1 / sum : sum;
}

/* Natural logarithm from the atanh series. */
double log_atanh(double x) {
    if (x <= 0) return NAN;
    int e;
    double m = frexp(x, &e), z = (m - 1) / (m + 1), p = z, s = 0;
    for (int k = 1; k < 40; k += 2, p *= z * z) s += p / k;
    return 2 * s + e * M_LN2;
}

/* Square root by Heron's iteration. */
double root_heron(double a) {
    if (a <= 0) return a == 0 ? 0 : NAN;
    double x = a > 1 ? a : 1, prev;
    do {
        prev = x;
        x = 0.5 * (x + a / x);
    } while (x < prev);
    return prev;
}

double root_bisect(double a) {
    if (a < 0) return NAN;
    double lo = 0, hi = a + 1;
    for (int i = 0; i < 90; i++) {
        double mid = (lo + hi) / 2;
        if (mid * mid > a) hi = mid;
        else lo = mid;
    }
    return lo;
}

/* Real cube root by Newton's method. */
double cube_root_newton(double v) {
    if (v == 0) return 0;
    double a = fabs(v), x = fmax(a, 1);
    for (int i = 0; i < 100; i++) x = (2 * x + a / (x * x)) / 3;
    return v < 0 ? -x : x;
}

/* Hyperbolic sine, with a series near zero. */
double sinh_piecewise(double x) {
    if (fabs(x) < 0.01) return x * (1 + x * x / 6 * (1 + x * x / 20));
    double e = exp(x);
    return (e - 1 / e) / 2;
}

double cosh_from_exp(double x) { return 0.5 * (exp(x) + exp(-x)); }

/* Pade approximation of tanh. */
float tanh_pade(float x) {
    if (x >= 3) return 1;
    if (x <= -3) return -1;
    return x * (27 + x * x) / (27 + 9 * x * x);
}

double asinh_by_log(double x) {
    double a = fabs(x);
    return copysign(log1p(a + a * a / (1 + sqrt(1 + a * a))), x);
}

/* Closed-form approximation of the error function. */
double erf_closed_form(double x) {
    const double a = 0.147, s = x * x;
    double y = sqrt(-expm1(-s * (4 / M_PI + a * s) / (1 + a * s)));
    return x < 0 ? -y : y;
}

/* Log-gamma by recurrence and Stirling's series. */
double log_gamma_stirling(double x) {
    if (x <= 0) return NAN;
    double shift = 0;
    for (; x < 12; x += 1) shift += log(x);
    return (x - 0.5) * log(x) - x + 0.9189385332046727 + (1 - 1 / (30 * x * x)) / (12 * x) - shift;
}

double digamma_asymptotic(double x) {
    if (x <= 0) return NAN;
    if (x < 10) return digamma_asymptotic(x + 1) - 1 / x;
    double w = 1 / (x * x);
    return log(x) - 0.5 / x - w * (1.0 / 12 - w * (1.0 / 120 - w / 252));
}

/* Modified Bessel function of order zero. */
double bessel_i0_series(double x) {
    double term = 1, sum = 1;
    for (int k = 1; term > 1e-17 * sum; k++) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

/* Normalised sinc. */
double cardinal_sine(double x) { return x == 0 ? 1 : sin(M_PI * x) / (M_PI * x); }

double legendre_cubic(double x) { return 0.5 * x * (5 * x * x - 3); }

/* Principal branch of Lambert's W for x >= 0. */
double lambert_principal(double x) {
    if (x < 0) return NAN;
    double w = log1p(x);
    for (int i = 0; i < 20; i++) w -= (w - x * exp(-w)) / (w + 1);
    return w;
}
