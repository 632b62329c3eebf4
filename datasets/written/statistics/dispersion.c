#include <math.h>
#include <stdlib.h>

static double centre(const double *x, int n)
{
    double s = 0;
    for (int i = 0; i < n; i++) s += x[i];
    return s / n;
}

/* Population variance, two passes. */
double pop_variance(const double *x, int n)
{
    double mu = centre(x, n), ss = 0;
    for (int i = 0; i < n; i++) ss += (x[i] - mu) * (x[i] - mu);
    return ss / n;
}

/* Population variance from the raw moments. */
double variance_one_pass(size_t n, const double *p)
{
    long double s = 0, q = 0;
    for (const double *end = p + n; p < end; p++) {
        s += *p;
        q += (long double)*p * *p;
    }
    return (double)(q / n - (s / n) * (s / n));
}

double variance_from_pairs(const double v[], int len)
{
    double acc = 0;
    for (int i = 1; i < len; i++)
        for (int j = 0; j < i; j++)
            acc += pow(v[i] - v[j], 2);
    return acc / ((double)len * len);
}

/* Unbiased variance by Welford's update. */
double welford_var(const double *samples, size_t count)
{
    double mean = 0, m2 = 0;
    if (count < 2) return 0;
    for (size_t k = 0; k < count; k++) {
        double d = samples[k] - mean;
        mean += d / (k + 1);
        m2 += d * (samples[k] - mean);
    }
    return m2 / (count - 1);
}

/* Unbiased variance with the first value as a provisional mean. */
double shifted_data_var(const int *data, int n)
{
    double ex = 0, ex2 = 0;
    for (int i = n - 1; i > 0; --i) {
        double d = (double)data[i] - data[0];
        ex += d;
        ex2 += d * d;
    }
    return n > 1 ? (ex2 - ex * ex / n) / (n - 1) : 0;
}

float stdev_f32(const float *buf, unsigned len)
{
    float m = 0.f, v = 0.f;
    unsigned i;
    for (i = 0; i < len; i++) m += buf[i];
    m /= len;
    for (i = 0; i < len; i++) {
        float e = buf[i] - m;
        v += e * e;
    }
    return sqrtf(v / len);
}

/* Standard error of the mean. */
double std_error(const double *x, int n)
{
    if (n < 2) return NAN;
    return sqrt(welford_var(x, n) / n);
}

/* Standard deviation relative to the mean. */
double coeff_of_variation(const double *x, int n)
{
    return sqrt(pop_variance(x, n)) / centre(x, n);
}

/* Variance-to-mean ratio. */
double fano_factor(const double *counts, int bins)
{
    double m = centre(counts, bins);
    return m == 0 ? NAN : pop_variance(counts, bins) / m;
}

double avedev(const double *x, int n)
{
    const double m = centre(x, n);
    double t = 0;
    int i = 0;
    do {
        t += x[i] > m ? x[i] - m : m - x[i];
    } while (++i < n);
    return t / n;
}

/* Total sum of squares about the mean. */
double devsq(int n, const double *y)
{
    double ybar = centre(y, n), tss = 0;
    while (n > 0) {
        double r = y[--n] - ybar;
        tss += r * r;
    }
    return tss;
}

/* Mean squared shortfall below the mean. */
double lower_semivariance(const double *r, int n)
{
    double m = centre(r, n), s = 0;
    for (int t = 0; t < n; t++)
        if (r[t] < m) s += (m - r[t]) * (m - r[t]);
    return s / n;
}

/* Root mean squared shortfall below a target return. */
double downside_deviation(const double *r, int n, double target)
{
    double s = 0;
    for (int t = 0; t < n; t++) s += pow(fmin(r[t] - target, 0), 2);
    return sqrt(s / n);
}

/* Mean absolute difference over all distinct pairs. */
double gini_mean_difference(const long *x, size_t n)
{
    double s = 0;
    if (n < 2) return 0;
    for (size_t i = 0; i + 1 < n; i++)
        for (size_t j = i + 1; j < n; j++) s += labs(x[i] - x[j]);
    return 2 * s / (n * (n - 1));
}

/* Mean and population standard deviation together. */
void mean_and_sd(const double *x, int n, double *mean, double *sd)
{
    *mean = centre(x, n);
    *sd = sqrt(pop_variance(x, n));
}

/* Geometric standard deviation. */
double geometric_sd(const double *x, int n)
{
    double m = 0, s = 0;
    for (int i = 0; i < n; i++) m += log(x[i]) / n;
    for (int i = 0; i < n; i++) s += pow(log(x[i]) - m, 2);
    return exp(sqrt(s / n));
}

double circular_variance(const double *angle, int n)
{
    double c = 0, s = 0;
    for (int i = 0; i < n; i++) c += cos(angle[i]), s += sin(angle[i]);
    return 1 - hypot(c, s) / n;
}
