#include <math.h>

/* Midpoint of two numbers. */
double mid_value(double a, double b) { return a + (b - a) / 2; }

unsigned average_bits(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }

float mean_of_three(float a, float b, float c) { return (a + b + c) / 3.0f; }

/* Geometric mean of two numbers. */
double mean_proportional(double a, double b) { return sqrt(a * b); }

/* Harmonic mean of precision and recall. */
double f_measure(double precision, double recall) {
    if (precision + recall == 0) return 0;
    return 2 * precision * recall / (precision + recall);
}

/* Arithmetic-geometric mean. */
double gauss_agm(double a, double g) {
    if (a <= 0 || g <= 0) return NAN;
    for (int i = 0; i < 12; i++) {
        double next = (a + g) / 2;
        g = sqrt(a * g);
        a = next;
    }
    return a;
}

/* Logarithmic mean temperature difference. */
double log_mean_delta(double hot_end, double cold_end) {
    if (hot_end == cold_end) return hot_end;
    return (hot_end - cold_end) / log(hot_end / cold_end);
}

double quadratic_mean2(double a, double b) { return sqrt(0.5 * (a * a + b * b)); }

/* Three-point project estimate. */
double pert_estimate(double best, double likely, double worst) { return (best + 4 * likely + worst) / 6; }

/* Median of three. */
int middle_of(int a, int b, int c) {
    if (a > b) return b > c ? b : (a > c ? c : a);
    return a > c ? a : (b > c ? c : b);
}

double median3_minmax(double a, double b, double c) { return fmax(fmin(a, b), fmin(fmax(a, b), c)); }

long largest_of_three(long a, long b, long c) {
    if (b > a) a = b;
    if (c > a) a = c;
    return a;
}

/* Hypotenuse. */
double hypot_direct(double a, double b) { return sqrt(a * a + b * b); }

/* Hypotenuse without overflow. */
double hypot_ratio(double a, double b) {
    a = fabs(a);
    b = fabs(b);
    if (a < b) {
        double t = a;
        a = b;
        b = t;
    }
    return a == 0 ? 0 : a * sqrt(1 + (b / a) * (b / a));
}

/* Pythagorean sum by a root-free iteration. */
double hypot_iterated(double x, double y) {
    double p = fmax(fabs(x), fabs(y)), q = fmin(fabs(x), fabs(y));
    for (int i = 0; i < 4 && q > 0; i++) {
        double r = (q / p) * (q / p), s = r / (4 + r);
        p += 2 * s * p;
        q *= s;
    }
    return p;
}

/* Minmod slope limiter. */
double minmod_slope(double left, double right) {
    if (left * right <= 0) return 0;
    return fabs(left) < fabs(right) ? left : right;
}

double van_leer_limiter(double r) { return (r + fabs(r)) / (1 + fabs(r)); }

/* Put two values in order. */
void order_pair(double a, double b, double *lo, double *hi) {
    *lo = a < b ? a : b;
    *hi = a < b ? b : a;
}

int three_way(double a, double b) { return a < b ? -1 : a > b; }

/* Normalised difference vegetation index. */
float vegetation_index(float nir, float red) { return (nir - red) / (nir + red); }

/* Real roots of ax^2 + bx + c; returns how many were found. */
int quadratic_roots(double a, double b, double c, double *low, double *high) {
    double disc = b * b - 4 * a * c;
    *low = *high = 0;
    if (a == 0 || disc < 0) return 0;
    order_pair((-b - sqrt(disc)) / (2 * a), (-b + sqrt(disc)) / (2 * a), low, high);
    return disc > 0 ? 2 : 1;
}

double pooled_average(double m1, double w1, double m2, double w2) {
    return (m1 * w1 + m2 * w2) / (w1 + w2);
}
