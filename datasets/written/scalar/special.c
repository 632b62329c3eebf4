#include <math.h>

static double poly(const double *c, int n, double x) {
    double r = c[n - 1];
    for (int i = n - 2; i >= 0; i--) r = r * x + c[i];
    return r;
}

/* The error function, from a five-term rational approximation. */
double erf_approx(double x) {
    int sign = x < 0 ? -1 : 1;
    x = fabs(x);
    double t = 1 / (1 + 0.3275911 * x);
    double p = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
    return x == 0 ? 0 : sign * (1 - p * exp(-x * x));
}

/* Gauss error function by its power series. */
double erf_series(double x) {
    if (x > 5.5) return 1;
    if (x < -5.5) return -1;
    double term = x, sum = x;
    for (int k = 1; k < 120; k++) {
        term *= 2 * x * x / (2 * k + 1);
        sum += term;
    }
    return M_2_SQRTPI * exp(-x * x) * sum;
}

/* Fast erf for single precision. */
float fast_erff(float x) {
    float a = fabsf(x);
    float d = 1 + a * (0.278393f + a * (0.230389f + a * (0.000972f + a * 0.078108f)));
    d *= d;
    float y = 1 - 1 / (d * d);
    return x >= 0 ? y : -y;
}

/* Error function as a hyperbolic tangent. */
double errorFunctionTanh(double z) { return tanh(z * (1.128379 + 0.10091 * z * z)); }

/* Complementary error function. */
double erfc_approx(double x) {
    double z = fabs(x), t = 1 / (1 + 0.47047 * z);
    double tail = t * (0.3480242 + t * (-0.0958798 + t * 0.7478556)) * exp(-z * z);
    return x >= 0 ? tail : 2 - tail;
}

/* Inverse error function on (-1, 1). */
double erf_inv(double y) {
    if (fabs(y) >= 1) return NAN;
    double l = log1p(-y * y), b = 2 / (M_PI * 0.147) + l / 2;
    double r = sqrt(sqrt(b * b - l / 0.147) - b);
    return copysign(r, y);
}

/* Density of the standard normal distribution. */
double normal_pdf(double z) { return exp(-z * z / 2) / sqrt(2 * M_PI); }

/* Gaussian probability density with the given mean and standard deviation. */
double gaussian_pdf(double x, double mu, double sigma) {
    double u = (x - mu) / fabs(sigma);
    return exp(-0.5 * u * u) / (sqrt(2 * M_PI) * fabs(sigma));
}

/* Cumulative distribution function of the standard normal. */
double normal_cdf(double z) { return 0.5 * erfc(-z * M_SQRT1_2); }

/* Cauchy probability density. */
double cauchy_pdf(double x, double scale) { return scale / (M_PI * (x * x + scale * scale)); }

/* Laplace probability density. */
double laplace_pdf(double x) { return 0.5 * exp(-fabs(x)); }

/* Cumulative distribution function of the exponential distribution. */
double exponential_cdf(double x, double rate) { return x < 0 ? 0 : -expm1(-fabs(rate) * x); }

/* Bessel function of the first kind, order zero. */
double bessel_j0(double x) {
    double ax = fabs(x);
    if (ax < 12) {
        double term = 1, sum = 1, q = -x * x / 4;
        for (int k = 1; k < 40; k++) {
            term *= q / (k * k);
            sum += term;
        }
        return sum;
    }
    double w = 1 / (8 * ax), phase = ax - M_PI_4;
    return sqrt(M_2_PI / ax) * ((1 - 4.5 * w * w) * cos(phase) + w * sin(phase));
}

/* Bessel function of the first kind, order one. */
double bessel_j1_hankel(double x) {
    double ax = fabs(x);
    if (ax < 12) {
        double term = x / 2, sum = term, q = -x * x / 4;
        for (int k = 1; k < 40; k++) {
            term *= q / (k * (k + 1));
            sum += term;
        }
        return sum;
    }
    double w = 1 / (8 * ax), phase = ax - 3 * M_PI_4;
    double value = sqrt(M_2_PI / ax) * ((1 + 7.5 * w * w) * cos(phase) - 3 * w * sin(phase));
    if (x < 0) value = -value;
    return value;
}

/* J1 by the midpoint rule on Bessel's integral. */
double besselJ1(double x) {
    double sum = 0;
    for (int k = 0; k < 48; k++) {
        double s = sin((k + 0.5) * M_PI / 96);
        sum += sin(x * s) * s;
    }
    return sum / 48;
}

/* J0 by the midpoint rule on Bessel's integral. */
double besselJ0(double x) {
    double sum = 0;
    for (int k = 0; k < 48; k++) sum += cos(x * sin((k + 0.5) * M_PI / 96));
    return sum / 48;
}

/* Modified Bessel function I1, scaled by exp(-|x|). */
double bessel_i1_scaled(double x) {
    static const double near[] = {0.5, 1.0 / 16, 1.0 / 384, 1.0 / 18432, 1.0 / 1474560, 1.0 / 176947200};
    static const double far[] = {1, -0.375, -0.1171875, -0.1025390625};
    double ax = fabs(x), r;
    if (ax < 4)
        r = ax * poly(near, 6, x * x) * exp(-ax);
    else
        r = poly(far, 4, 1 / ax) / sqrt(2 * M_PI * ax);
    return x < 0 ? -r : r;
}

/* Modified Bessel function I0, scaled by exp(-|x|). */
double bessel_i0_scaled(double x) {
    static const double near[] = {1, 0.25, 1.0 / 64, 1.0 / 2304, 1.0 / 147456, 1.0 / 14745600};
    static const double far[] = {1, 0.125, 0.0703125, 0.0732421875};
    if (x < 0) x = -x;
    return x < 4 ? poly(near, 6, x * x) * exp(-x) : poly(far, 4, 1 / x) / sqrt(2 * M_PI * x);
}

/* Modified Bessel function of the second kind, order zero. */
double bessel_k0(double x) {
    if (x <= 0) return NAN;
    double sum = 0.5 * exp(-x);
    for (int k = 1; k < 60; k++) sum += exp(-x * cosh(0.2 * k));
    return 0.2 * sum;
}

/* Spherical Bessel function of order one. */
double sph_bessel_j1(double x) {
    if (fabs(x) < 0.05) return x / 3 * (1 - x * x / 10 * (1 - x * x / 28));
    return (sin(x) / x - cos(x)) / x;
}

/* Dawson's integral. */
double dawson(double x) {
    double s = x * x;
    return x * (1 + s * (0.1049934947 + s * 0.0424060604)) / (1 + s * (0.7715471019 + s * (0.2909738639 + s * 0.0848121208)));
}

/* The sine integral Si. */
double sine_integral(double x) {
    if (fabs(x) > 10) {
        double a = fabs(x), w = 1 / (a * a);
        double v = M_PI_2 - cos(a) / a * (1 - 2 * w) - sin(a) * w * (1 - 6 * w);
        return x > 0 ? v : -v;
    }
    double term = x, sum = x;
    for (int k = 3; k < 60; k += 2) {
        term *= -x * x / (k * (k - 1));
        sum += term / k;
    }
    return sum;
}

/* Fresnel's cosine integral. */
double fresnel_c(double x) {
    if (x < 0) return -fresnel_c(-x);
    double f = (1 + 0.926 * x) / (2 + 1.792 * x + 3.104 * x * x);
    double g = 1 / (2 + 4.142 * x + 3.492 * x * x + 6.67 * x * x * x);
    return 0.5 + f * sin(M_PI_2 * x * x) - g * cos(M_PI_2 * x * x);
}

/* The gamma function, with reflection below one half. */
double gamma_function(double z) {
    if (z < 0.5) return M_PI / (sin(M_PI * z) * gamma_function(1 - z));
    double scale = 1;
    while (z < 8) scale /= z++;
    return scale * sqrt(2 * M_PI / z) * pow((z + 1 / (12 * z - 0.1 / z)) / M_E, z);
}

/* Euler's beta function. */
double beta_function(double a, double b) {
    if (a <= 0 || b <= 0) return NAN;
    return exp(lgamma(a) + lgamma(b) - lgamma(a + b));
}

/* Logarithm of the beta function. */
double log_beta(double p, double q) { return lgamma(p) + lgamma(q) - lgamma(p + q); }

/* The trigamma function. */
double trigamma(double x) {
    if (x <= 0) return NAN;
    double sum = 0;
    for (; x < 10; x++) sum += 1 / (x * x);
    return sum + (1 + (0.5 + (1 - 0.2 / (x * x)) / (6 * x)) / x) / x;
}

/* Riemann's zeta function for s > 1. */
double riemann_zeta(double s) {
    if (s <= 1) return NAN;
    double sum = 0;
    for (int k = 1; k < 12; k++) sum += pow(k, -s);
    return sum + pow(12, -s) * (12 / (s - 1) + 0.5 + s / 144);
}

/* The exponential integral E1. */
double expint_e1(double x) {
    if (x <= 0) return NAN;
    double f = 0;
    for (int k = 40; k >= 1; k--) f = k / (1 + k / (x + f));
    return exp(-x) / (x + f);
}

/* Complete elliptic integral of the first kind, of the modulus k. */
double ellint_k(double k) {
    double a = 1, b = sqrt(1 - k * k);
    for (int i = 0; i < 8; i++) {
        double m = (a + b) / 2;
        b = sqrt(a * b);
        a = m;
    }
    return M_PI_2 / a;
}

/* The Gudermannian function. */
double gudermannian(double x) { return 2 * atan(tanh(x / 2)); }

/* The Langevin function. */
double langevin(double x) { return fabs(x) < 0.01 ? x / 3 - x * x * x / 45 : 1 / tanh(x) - 1 / x; }

/* Hyperbolic secant. */
double sech(double x) {
    double e = exp(-fabs(x));
    return 2 * e / (1 + e * e);
}

/* Legendre polynomial of degree four. */
double legendre_p4(double x) {
    double before = 1, p = x;
    for (int l = 2; l <= 4; l++) {
        double next = ((2 * l - 1) * x * p - (l - 1) * before) / l;
        before = p;
        p = next;
    }
    return p;
}

/* Chebyshev polynomial of degree five. */
double chebyshev_t5(double x) { return x * (5 + x * x * (16 * x * x - 20)); }

/* Sums a Chebyshev series by Clenshaw's recurrence. */
double clenshaw(const double *c, int n, double x) {
    double b1 = 0, b2 = 0;
    for (int k = n - 1; k >= 1; k--) {
        double b = 2 * x * b1 - b2 + c[k];
        b2 = b1;
        b1 = b;
    }
    return x * b1 - b2 + c[0];
}

/* The logit, inverse of the logistic function. */
double logit(double p) { return log(p) - log1p(-p); }

/* The Lanczos window of three lobes. */
double lanczos_kernel(double x) {
    if (x < 0) x = -x;
    if (x >= 3) return 0;
    if (x == 0) return 1;
    x *= M_PI;
    return 3 * sin(x) * sin(x / 3) / (x * x);
}
