#include <math.h>
#include <stddef.h>

static double xlogratio(double a, double b) { return a == 0 ? 0 : a * log(a / b); }

/* Kullback-Leibler divergence of p from q. */
double kl_div(const double *p, const double *q, int n) {
    double d = 0;
    for (int i = 0; i < n; i++) d += xlogratio(p[i], q[i]);
    return d;
}

/* Jensen-Shannon divergence. */
double js_div(const double *p, const double *q, int n) {
    double d = 0;
    for (int i = 0; i < n; i++) {
        double m = (p[i] + q[i]) / 2;
        d += xlogratio(p[i], m) + xlogratio(q[i], m);
    }
    return d / 2;
}

double jeffreys_div(size_t n, const double *p, const double *q) {
    double j = 0;
    while (n--) j += (p[n] - q[n]) * (log(p[n]) - log(q[n]));
    return j;
}

/* Hellinger distance. */
double hellinger_dist(const double *p, const double *q, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) s += pow(sqrt(p[i]) - sqrt(q[i]), 2);
    return sqrt(0.5 * s);
}

/* Bhattacharyya coefficient. */
float bhattacharyya_coeff(const float *p, const float *q, int bins) {
    float bc = 0;
    for (const float *end = p + bins; p < end;) bc += sqrtf(*p++ * *q++);
    return bc;
}

/* Itakura-Saito distance between power spectra. */
double itakura_saito(const double *s, const double *model, int n) {
    double d = 0;
    for (int k = 0; k < n; k++) {
        double r = s[k] / model[k];
        d += r - log(r) - 1;
    }
    return d / n;
}

double chi2_hist_dist(const unsigned *a, const unsigned *b, int bins) {
    double s = 0;
    for (int i = 0; i < bins; i++) {
        double t = (double)a[i] + b[i], d = (double)a[i] - b[i];
        if (t != 0) s += d * d / t;
    }
    return 0.5 * s;
}

/* Total variation distance between two unnormalised histograms. */
double tv_distance(const double *a, const double *b, int n) {
    double sa = 0, sb = 0, d = 0;
    for (int i = 0; i < n; i++) sa += a[i], sb += b[i];
    for (int i = 0; i < n; i++) d += fabs(a[i] / sa - b[i] / sb);
    return d / 2;
}

/* Earth mover's distance between histograms on a line. */
double emd_line(const double *from, const double *to, int bins) {
    double carry = 0, work = 0;
    for (int i = 0; i < bins; i++) {
        carry += from[i] - to[i];
        work += fabs(carry);
    }
    return work;
}

/* Two-sample Kolmogorov-Smirnov distance. */
double ks_distance(const double *a, int na, const double *b, int nb) {
    double d = 0;
    for (int k = 0; k < na + nb; k++) {
        double t = k < na ? a[k] : b[k - na];
        int ca = 0, cb = 0;
        for (int i = 0; i < na; i++) ca += a[i] <= t;
        for (int i = 0; i < nb; i++) cb += b[i] <= t;
        d = fmax(d, fabs((double)ca / na - (double)cb / nb));
    }
    return d;
}

/* Energy distance between two samples of equal size. */
double energy_dist(const double *x, const double *y, int n) {
    double e = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            e += 2 * fabs(x[i] - y[j]) - fabs(x[i] - x[j]) - fabs(y[i] - y[j]);
    return e / n / n;
}

double cross_entropy_bits(const double *p, const double *q, int n) {
    return n < 1 ? 0 : cross_entropy_bits(p + 1, q + 1, n - 1) - (*p == 0 ? 0 : *p * log2(*q));
}

/* Root mean square difference in decibels. */
double log_spectral_dist(const double *a, const double *b, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) {
        double db = 10 * log10(a[i] / b[i]);
        s += db * db;
    }
    return sqrt(s / n);
}
