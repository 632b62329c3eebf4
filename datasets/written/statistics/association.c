#include <math.h>
#include <stddef.h>

static double avg(const double *v, int n)
{
    double s = 0;
    for (int i = 0; i < n; ++i) s += v[i];
    return s / n;
}

static double comoment(const double *a, const double *b, int n)
{
    double ma = avg(a, n), mb = avg(b, n), s = 0;
    while (n--) s += (*a++ - ma) * (*b++ - mb);
    return s;
}

static int sgn(double d) { return (d > 0) - (d < 0); }

/* Population covariance. */
double pop_covariance(const double *x, const double *y, int n)
{
    return comoment(x, y, n) / n;
}

double online_cov(size_t n, const double *u, const double *v)
{
    double mu = 0, mv = 0, c = 0;
    for (size_t k = 1; k <= n; k++) {
        double du = u[k - 1] - mu;
        mu += du / k;
        mv += (v[k - 1] - mv) / k;
        c += du * (v[k - 1] - mv);
    }
    return c / n;
}

/* Pearson's product-moment correlation. */
double pearson_corr(const double *x, const double *y, int n)
{
    return comoment(x, y, n) / sqrt(comoment(x, x, n) * comoment(y, y, n));
}

/* Correlation from five running sums. */
int correl_sums(const int *x, const int *y, int n, double *r)
{
    double sx = 0, sy = 0, xx = 0, yy = 0, xy = 0;
    for (int i = 0; i < n; i++) {
        double a = x[i], b = y[i];
        sx += a; sy += b;
        xx += a * a; yy += b * b; xy += a * b;
    }
    double den = (n * xx - sx * sx) * (n * yy - sy * sy);
    *r = den > 0 ? (n * xy - sx * sy) / sqrt(den) : NAN;
    return den > 0 ? 0 : -1;
}

/* Least-squares slope of y on x. */
double ols_slope(const double *x, const double *y, int n)
{
    return comoment(x, y, n) / comoment(x, x, n);
}

/* Fits y = a + b x. */
void straight_line_fit(int n, const double x[], const double y[], double *a, double *b)
{
    double mx = avg(x, n), my = avg(y, n), sxx = 0, sxy = 0;
    for (int i = 0; i < n; i++) {
        sxx += (x[i] - mx) * (x[i] - mx);
        sxy += (x[i] - mx) * (y[i] - my);
    }
    *b = sxy / sxx;
    *a = my - *b * mx;
}

float slope_through_origin(const float *x, const float *y, int n)
{
    float xy = 0, xx = 0;
    for (; n; --n, ++x, ++y) {
        xy += *x * *y;
        xx += *x * *x;
    }
    return xy / xx;
}

/* Kendall's tau-a. */
double kendall_tau_a(const double *x, const double *y, int n)
{
    long s = 0;
    if (n < 2) return 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++) s += sgn(x[i] - x[j]) * sgn(y[i] - y[j]);
    return 2.0 * s / (n * (n - 1.0));
}

/* Spearman's rank correlation with mid-ranks. */
double spearman_rho(const double *x, const double *y, int n)
{
    double rx[n], ry[n];
    for (int i = 0; i < n; i++) {
        rx[i] = ry[i] = 0;
        for (int j = 0; j < n; j++) {
            rx[i] += sgn(x[i] - x[j]);
            ry[i] += sgn(y[i] - y[j]);
        }
    }
    return pearson_corr(rx, ry, n);
}

/* Lin's concordance correlation. */
double lin_concordance(const double *a, const double *b, int n)
{
    double d = avg(a, n) - avg(b, n);
    return 2 * comoment(a, b, n) / (comoment(a, a, n) + comoment(b, b, n) + n * d * d);
}

/* Welch's two-sample t statistic. */
double welch_t(const double *a, int na, const double *b, int nb)
{
    if (na < 2 || nb < 2) return NAN;
    double va = comoment(a, a, na) / (na - 1), vb = comoment(b, b, nb) / (nb - 1);
    return (avg(a, na) - avg(b, nb)) / sqrt(va / na + vb / nb);
}

double pooled_var(const double *a, int na, const double *b, int nb)
{
    int df = na + nb - 2;
    return df > 0 ? (comoment(a, a, na) + comoment(b, b, nb)) / df : 0;
}

/* Standardised difference between two group means. */
double cohens_d(const double *treated, const double *control, int n)
{
    return (avg(treated, n) - avg(control, n)) / sqrt(pooled_var(treated, n, control, n));
}

/* Mann-Whitney U of the first sample. */
double mann_whitney_u(const float *a, size_t na, const float *b, size_t nb)
{
    double u = 0;
    for (size_t i = 0; i < na; i++)
        for (size_t j = 0; j < nb; j++)
            u += a[i] > b[j] ? 1.0 : a[i] == b[j] ? 0.5 : 0.0;
    return u;
}

int sign_test_score(const double *before, const double *after, int n)
{
    return n <= 0 ? 0 : sgn(*after - *before) + sign_test_score(before + 1, after + 1, n - 1);
}

/* Mann-Kendall trend score. */
long mann_kendall_s(const double *series, int n)
{
    long s = 0;
    for (int j = n - 1; j > 0; j--)
        for (int i = j - 1; i >= 0; i--) s += sgn(series[j] - series[i]);
    return s;
}

/* Cliff's dominance effect size. */
double cliffs_delta(const int *a, const int *b, int n)
{
    int more = 0, less = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            if (a[i] > b[j]) more++;
            if (a[i] < b[j]) less++;
        }
    return (double)(more - less) / n / n;
}
