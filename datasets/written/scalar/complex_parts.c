#include <math.h>

/* Product of two complex numbers. */
void complex_times(double ar, double ai, double br, double bi, double *re, double *im) {
    *re = ar * br - ai * bi;
    *im = ar * bi + ai * br;
}

/* Reciprocal of a complex number; -1 for zero. */
int complex_reciprocal(double *re, double *im) {
    double d = *re * *re + *im * *im;
    if (d == 0) return -1;
    *re /= d;
    *im /= -d;
    return 0;
}

float iq_power(float i, float q) { return i * i + q * q; }

/* Cheap estimate of a complex magnitude. */
int rough_magnitude(int re, int im) {
    if (re < 0) re = -re;
    if (im < 0) im = -im;
    return re > im ? re + im * 3 / 8 : im + re * 3 / 8;
}

/* Real part of the principal square root. */
double root_real_part(double re, double im) { return sqrt((hypot(re, im) + re) / 2); }

double power_factor(double active, double reactive) { return active / hypot(active, reactive); }

/* Cosine and sine of the rotation that zeroes b. */
void givens_coefficients(double a, double b, double *c, double *s) {
    double r = hypot(a, b);
    *c = r == 0 ? 1 : a / r;
    *s = r == 0 ? 0 : b / r;
}

/* Joukowski map on the real axis. */
double joukowski_real(double z) { return 0.5 * (z + 1 / z); }

long square_real_part(int re, int im) { return (long)(re + im) * (re - im); }

/* Standing wave ratio of a resistive load. */
double standing_wave_ratio(double load, double line) { return load > line ? load / line : line / load; }
