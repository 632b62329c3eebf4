#include <math.h>
#include <stdlib.h>

/* Euclidean length. */
double euclid_norm(const double *v, int dim) {
    double s = 0;
    for (int i = 0; i < dim; i++) s += v[i] * v[i];
    return sqrt(s);
}

/* Two-norm with running rescaling against overflow. */
double scaled_nrm2(int n, const double *x, int incx) {
    double scale = 0, ssq = 1;
    for (int i = 0; i < n; i++) {
        double a = fabs(x[i * incx]);
        if (a == 0) continue;
        if (scale < a) {
            ssq = 1 + ssq * (scale / a) * (scale / a);
            scale = a;
        } else {
            ssq += (a / scale) * (a / scale);
        }
    }
    return scale * sqrt(ssq);
}

float hypot_chain(const float *p, const float *end) {
    float r = 0;
    while (p != end) r = hypotf(r, *p++);
    return r;
}

double magnitude_rec(const double *v, size_t n) {
    if (n <= 1) return fabs(*v);
    return hypot(magnitude_rec(v, n / 2), magnitude_rec(v + n / 2, n - n / 2));
}

/* Sum of magnitudes. */
double taxicab_norm(const double *v, size_t n) {
    double s = 0;
    while (n--) s += fabs(v[n]);
    return s;
}

long abs_total(int len, const int *a) {
    long t = 0;
    for (int k = 0; k < len; k++) {
        if (a[k] < 0) t -= a[k];
        else t += a[k];
    }
    return t;
}

/* Largest magnitude. */
double sup_norm(const double x[], unsigned n) {
    double m = 0;
    for (unsigned i = 0; i < n; ++i) m = fmax(m, fabs(x[i]));
    return m;
}

/* Squared length, two elements at a time. */
float length_squared_n(const float *v, int n) {
    float a = 0, b = 0;
    for (; n >= 2; n -= 2, v += 2) {
        a += v[0] * v[0];
        b += v[1] * v[1];
    }
    if (n) a += *v * *v;
    return a + b;
}

/* p-norm for p >= 1. */
double lp_length(const double *v, int n, double p) {
    if (p < 1) return NAN;
    double s = 0;
    for (int i = 0; i < n; i++) s += pow(fabs(v[i]), p);
    return pow(s, 1 / p);
}

int support_size(const double *v, int n) {
    int nz = 0;
    for (int i = 0; i < n; i++) nz += v[i] != 0;
    return nz;
}

/* Norm under a diagonal metric. */
double diag_metric_norm(const double *v, const double *g, int n) {
    long double q = 0;
    for (int i = 0; i < n; i++) q += g[i] * v[i] * v[i];
    return sqrtl(q);
}

/* Scales to unit length; the zero vector is left alone. */
void make_unit_length(double *v, int n) {
    double len = euclid_norm(v, n);
    if (len == 0) return;
    while (n--) *v++ /= len;
}

/* Smallest magnitude. */
double nearest_axis_distance(const double *p, int dim) {
    double d = fabs(p[0]);
    for (int k = 1; k < dim; k++)
        if (fabs(p[k]) < d) d = fabs(p[k]);
    return d;
}

/* Hoyer's sparseness measure. */
double hoyer_sparseness(const double *v, int n) {
    if (n < 2) return 0;
    return (sqrt(n) - taxicab_norm(v, n) / euclid_norm(v, n)) / (sqrt(n) - 1);
}

void project_to_unit_ball(const double *v, int n, double *out) {
    double r = fmax(1.0, euclid_norm(v, n));
    for (int i = 0; i < n; i++) out[i] = v[i] / r;
}

/* Largest magnitude of a partial sum. */
double discrepancy_norm(const double *v, int n) {
    double run = 0, worst = 0;
    for (int i = 0; i < n; i++) {
        run += v[i];
        if (fabs(run) > worst) worst = fabs(run);
    }
    return worst;
}
