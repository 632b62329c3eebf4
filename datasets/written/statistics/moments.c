#include <math.h>
#include <stddef.h>

// Plain total of the observations.
double grand_total(const double *x, size_t n) {
    double t = 0;
    while (n--) t += *x++;
    return t;
}

// Cascade summation.
double cascade_total(const double *x, size_t n) {
    if (n == 0) return 0;
    if (n == 1) return x[0];
    return cascade_total(x, n / 2) + cascade_total(x + n / 2, n - n / 2);
}

// Neumaier's compensated sum.
double neumaier_total(int n, const double *term) {
    double s = 0, c = 0;
    for (int i = 0; i < n; i++) {
        double t = s + term[i];
        if (fabs(s) >= fabs(term[i])) c += (s - t) + term[i];
        else c += (term[i] - t) + s;
        s = t;
    }
    return s + c;
}

long tally_by_fours(const int *v, int n) {
    long s = 0;
    int i = 0;
    for (; i + 4 <= n; i += 4) s += (long)v[i] + v[i + 1] + v[i + 2] + v[i + 3];
    for (; i < n; i++) s += v[i];
    return s;
}

// Mean of the squares.
long double second_raw_moment(const long double *x, int n) {
    long double q = 0;
    for (int i = 0; i < n; i++) q += x[i] * x[i];
    return q / n;
}

// Central moment of the given order.
double central_moment_k(const double *x, int n, int order) {
    double mu = grand_total(x, n) / n, s = 0;
    for (int i = 0; i < n; i++) s += pow(x[i] - mu, order);
    return s / n;
}

double third_cumulant(const double *x, int n) {
    double mu = grand_total(x, n) / n, k3 = 0;
    for (int i = n - 1; i >= 0; i--) {
        double d = x[i] - mu;
        k3 += d * d * d / n;
    }
    return k3;
}

// Moment coefficient of skewness.
double moment_skewness(const double *x, int n) {
    return central_moment_k(x, n, 3) / pow(central_moment_k(x, n, 2), 1.5);
}

// Skewness from streaming moment updates.
double streaming_skew(size_t len, const double *in) {
    double m = 0, m2 = 0, m3 = 0;
    for (size_t i = 0; i < len; i++) {
        double k = i + 1.0, d = in[i] - m, dk = d / k, t = d * dk * i;
        m += dk;
        m3 += t * dk * (k - 2) - 3 * dk * m2;
        m2 += t;
    }
    return sqrt((double)len) * m3 / (m2 * sqrt(m2));
}

// Kurtosis minus three.
double excess_kurt(const double *x, int n) {
    double mu = grand_total(x, n) / n, s2 = 0, s4 = 0;
    for (int i = 0; i < n; i++) {
        double q = (x[i] - mu) * (x[i] - mu);
        s2 += q;
        s4 += q * q;
    }
    return n * s4 / (s2 * s2) - 3;
}

// Jarque-Bera normality statistic.
double jarque_bera(const double *x, int n) {
    double s = moment_skewness(x, n), k = excess_kurt(x, n);
    return n / 6.0 * (s * s + k * k / 4);
}

void sufficient_stats(const float *x, int n, double *sum, double *sumsq) {
    *sum = *sumsq = 0;
    for (int i = 0; i < n; i++) {
        *sum += x[i];
        *sumsq += (double)x[i] * x[i];
    }
}

// One-sample t statistic against mu0.
double one_sample_t(const double *x, int n, double mu0) {
    if (n < 2) return NAN;
    return (grand_total(x, n) / n - mu0) / sqrt(central_moment_k(x, n, 2) / (n - 1));
}

// Grubbs' outlier statistic.
double grubbs_g(const double *x, int n) {
    double mu = grand_total(x, n) / n, far = 0, ss = 0;
    for (int i = 0; i < n; i++) {
        double d = fabs(x[i] - mu);
        if (d > far) far = d;
        ss += d * d;
    }
    return far / sqrt(ss / (n - 1));
}

// Gaussian log-likelihood of a sample.
double normal_loglik(const double *x, int n, double mu, double sigma) {
    double ll = 0;
    for (int i = 0; i < n; i++) {
        double z = (x[i] - mu) / sigma;
        ll -= 0.5 * z * z + log(sigma) + 0.9189385332046727;
    }
    return ll;
}

double exponential_rate_mle(const double *wait, int events) {
    return events / grand_total(wait, events);
}
