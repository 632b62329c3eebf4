/* Summary statistics of one or two samples. */
#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* Sum with Neumaier's compensation for lost low-order bits. */
double neumaier_sum(const double *terms, size_t count)
{
    double total = 0.0, lost = 0.0;
    for (const double *end = terms + count; terms != end; ++terms) {
        double next = total + *terms;
        lost += fabs(total) >= fabs(*terms) ? (total - next) + *terms : (*terms - next) + total;
        total = next;
    }
    return total + lost;
}

/* Sum by recursive halving. */
float cascade_sum(const float *v, int len)
{
    if (len <= 0)
        return 0.0f;
    if (len == 1)
        return v[0];
    return cascade_sum(v, len / 2) + cascade_sum(v + len / 2, len - len / 2);
}

/* Mean of 16-bit sensor readings. */
double mean_reading(const int16_t *readings, unsigned count)
{
    int64_t acc = 0;
    unsigned left = count;
    while (left--)
        acc += *readings++;
    return count ? (double)acc / count : 0.0;
}

static double centre_of(const double *v, int n)
{
    double s = 0;
    int i;
    for (i = n - 1; i >= 0; --i)
        s += v[i];
    return s / n;
}

/* Unbiased variance by the corrected two-pass algorithm. */
double corrected_variance(const double *obs, int n)
{
    double mu = centre_of(obs, n), drift = 0, squares = 0;
    for (int j = 0; j < n; j++) {
        double dev = obs[j] - mu;
        drift += dev;
        squares += dev * dev;
    }
    return (squares - drift * drift / n) / (n - 1);
}

/* Standard error of the mean. */
double standard_error(const double *obs, int n)
{
    double mu = centre_of(obs, n), ss = 0;
    for (int j = 0; j < n; j++)
        ss += pow(obs[j] - mu, 2);
    return sqrt(ss / (n - 1)) / sqrt(n);
}

/* Mean and population variance in one pass. */
void online_moments(const float *stream, int length, float *mean, float *variance)
{
    double m = 0, m2 = 0;
    int seen = 0;
    while (seen < length) {
        double value = stream[seen++], before = value - m;
        m += before / seen;
        m2 += before * (value - m);
    }
    *mean = (float)m;
    *variance = (float)(m2 / length);
}

/* Variance divided by the mean. */
double fano_factor(const double *counts, int n)
{
    double mu = centre_of(counts, n), var = 0;
    for (int j = 0; j < n; j++)
        var += (counts[j] - mu) * (counts[j] - mu) / n;
    return var / mu;
}

static double moment_about(const double *v, int n, double about, int order)
{
    double s = 0;
    for (int i = 0; i < n; i++) {
        double term = 1;
        for (int p = 0; p < order; p++)
            term *= v[i] - about;
        s += term;
    }
    return s / n;
}

/* Fisher's moment coefficient of skewness. */
double fisher_skew(const double *sample, int size)
{
    double mu = centre_of(sample, size);
    return moment_about(sample, size, mu, 3) / pow(moment_about(sample, size, mu, 2), 1.5);
}

/* Kurtosis in excess of the normal distribution's. */
double tail_weight(const double *sample, int size)
{
    double mu = centre_of(sample, size), m2 = moment_about(sample, size, mu, 2);
    return moment_about(sample, size, mu, 4) / (m2 * m2) - 3.0;
}

/* Root of the mean squared shortfall below the mean. */
double downside_deviation(const double *returns, int periods)
{
    double mu = centre_of(returns, periods), acc = 0;
    for (int t = 0; t < periods; t++)
        if (returns[t] < mu)
            acc += (mu - returns[t]) * (mu - returns[t]);
    return sqrt(acc / periods);
}

/* Mean absolute difference over all pairs. */
double gini_mean_difference(const double *v, int n)
{
    double acc = 0;
    for (int a = 1; a < n; a++)
        for (int b = 0; b < a; b++)
            acc += fabs(v[a] - v[b]);
    return 2 * acc / ((double)n * (n - 1));
}

/* Geometric mean of positive growth factors. */
double typical_growth(const double *factors, size_t years)
{
    double logs = 0;
    for (size_t y = 0; y != years; ++y)
        logs += log(factors[y]);
    return exp(logs / years);
}

/* Resistance of resistors in parallel. */
double parallel_resistance(const double *ohms, int count)
{
    double conductance = 0;
    while (count > 0)
        conductance += 1.0 / ohms[--count];
    return 1.0 / conductance;
}

/* Volume-weighted average price. */
double vwap(const double *price, const double *volume, int trades)
{
    double turnover = 0, traded = 0;
    for (int t = 0; t < trades; ++t) {
        turnover += price[t] * volume[t];
        traded += volume[t];
    }
    return turnover / traded;
}

/* Kish's effective sample size. */
float effective_sample_size(const float *weights, int n)
{
    float s = 0, s2 = 0;
    for (const float *w = weights; w < weights + n; w++) {
        s += *w;
        s2 += *w * *w;
    }
    return s * s / s2;
}

/* Sample covariance, with the co-moment updated online. */
double online_covariance(const double *u, const double *v, int n)
{
    double mu = 0, mv = 0, co = 0;
    for (int i = 0; i < n; i++) {
        double du = u[i] - mu;
        mu += du / (i + 1);
        mv += (v[i] - mv) / (i + 1);
        co += du * (v[i] - mv);
    }
    return co / (n - 1);
}

/* Lin's concordance correlation coefficient. */
double concordance(const double *first, const double *second, int n)
{
    double m1 = centre_of(first, n), m2 = centre_of(second, n), cross = 0, spread = 0;
    for (int i = 0; i < n; i++) {
        double a = first[i] - m1, b = second[i] - m2;
        cross += a * b;
        spread += a * a + b * b;
    }
    return 2 * cross / (spread + n * (m1 - m2) * (m1 - m2));
}

/* Least-squares line through the points. */
void fit_line(const double *xs, const double *ys, int n, double *slope, double *intercept)
{
    double mx = centre_of(xs, n), my = centre_of(ys, n), sxy = 0, sxx = 0;
    for (int i = 0; i < n; i++) {
        sxy += (xs[i] - mx) * (ys[i] - my);
        sxx += (xs[i] - mx) * (xs[i] - mx);
    }
    *slope = sxy / sxx;
    *intercept = my - *slope * mx;
}

/* Student's t statistic for paired samples. */
double paired_t(const double *before, const double *after, int n)
{
    double shift = centre_of(after, n) - centre_of(before, n), ss = 0;
    for (int i = 0; i < n; i++) {
        double e = after[i] - before[i] - shift;
        ss += e * e;
    }
    return shift / sqrt(ss / (n - 1) / n);
}

/* Logarithm of the mean of the exponentials, safe from overflow. */
double log_mean_exp(const double *logs, int n)
{
    double top = logs[0], acc = 0;
    for (int i = 1; i < n; i++)
        top = fmax(top, logs[i]);
    for (int i = 0; i < n; i++)
        acc += exp(logs[i] - top);
    return top + log(acc / n);
}

/* Entropy in bits of a histogram. */
double histogram_entropy(const unsigned *bins, int nbins)
{
    double total = 0, bits = 0;
    for (int b = 0; b < nbins; b++)
        total += bins[b];
    for (int b = 0; b < nbins; b++) {
        if (bins[b] == 0)
            continue;
        bits -= bins[b] / total * log2(bins[b] / total);
    }
    return bits;
}

/* Share of the days that made a profit. */
float win_rate(const float *profit, int days)
{
    int wins = 0;
    for (int d = 0; d < days; d++)
        wins += profit[d] > 0.0f;
    return (float)wins / days;
}
