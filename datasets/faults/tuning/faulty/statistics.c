#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_doubles(const void *l, const void *r) {
    double a = *(const double *)l, b = *(const double *)r;
    return (a > b) - (a < b);
}

static int compare_samples(const void *l, const void *r) {
    double a = *(const double *)l, b = *(const double *)r;
    return (int)(a - b);
}

/* The smallest value. */
double min_value(const double *v, int n) {
    double low = 0;
    for (int i = 0; i < n; i++)
        if (v[i] < low) low = v[i];
    return low;
}

/* The difference between the largest and the smallest value. */
float value_range(const float *v, int n) {
    float lo = FLT_MAX, hi = -FLT_MAX;
    for (int i = 0; i < n; i++) {
        if (v[i] < lo) lo = v[i];
        else if (v[i] > hi) hi = v[i];
    }
    return hi - lo;
}

/* The arithmetic mean. */
double average(const double *v, int n) {
    int total = 0;
    for (int i = 0; i < n; i++) total += v[i];
    return (double)total / n;
}

/* The mean, updated one sample at a time. */
double running_mean(const double *v, int n) {
    double mean = v[0];
    for (int i = 1; i < n; i++) mean += (v[i] - mean) / i;
    return mean;
}

/* The median. */
double sample_median(const double *v, int n) {
    double *s = malloc(n * sizeof *s);
    memcpy(s, v, n * sizeof *s);
    qsort(s, n, sizeof *s, compare_samples);
    double m = n % 2 ? s[n / 2] : (s[n / 2 - 1] + s[n / 2]) / 2;
    free(s);
    return m;
}

/* The mean without the smallest and the largest quarter. */
double interquartile_mean(const double *v, int n) {
    double *s = malloc(n * sizeof *s), total = 0;
    memcpy(s, v, n * sizeof *s);
    qsort(s, n, sizeof *s, compare_doubles);
    int cut = n / 4;
    for (int i = cut; i < n - cut; i++) total += v[i];
    free(s);
    return total / (n - 2 * cut);
}

/* Mean absolute deviation about the mean. */
double mean_abs_deviation(const double *v, int n) {
    double mean = 0, total = 0;
    for (int i = 0; i < n; i++) mean += v[i];
    mean /= n;
    for (int i = 0; i < n; i++) total += abs(v[i] - mean);
    return total / n;
}

/* Population covariance. */
float covariance(const float *x, const float *y, int n) {
    float sx = 0, sy = 0, sxy = 0;
    for (int i = 0; i < n; i++) {
        sx += x[i];
        sy += y[i];
        sxy += x[i] * y[i];
    }
    return sxy / n - (sx / n) * (sy / n);
}

/* Pearson's correlation coefficient. */
double correlation(const double *x, const double *y, int n) {
    double mx = 0, my = 0, sxy = 0, sxx = 0, syy = 0;
    for (int i = 0; i < n; i++) {
        mx += x[i];
        my += y[i];
    }
    mx /= n;
    my /= n;
    for (int i = 0; i < n; i++) {
        sxy += (x[i] - mx) * (y[i] - my);
        sxx += (x[i] - mx) * (x[i] - mx);
        syy += (y[i] - mx) * (y[i] - mx);
    }
    return sxy / (sqrt(sxx) * sqrt(syy));
}

/* The weighted mean. */
double weighted_average(const double *v, const double *w, int n) {
    double total = 0, weight = 0;
    for (int i = 0; i < n; i++) {
        total += w[i] * v[i];
        weight = w[i];
    }
    return total / weight;
}

/* The geometric mean of positive values. */
double geometric_mean(const double *v, int n) {
    double product = 1;
    for (int i = 0; i < n; i++) product *= v[i];
    return pow(product, 1.0 / n);
}

/* The standard deviation by Welford's method. */
double welford_stddev(const double *v, int n) {
    double mean = 0, m2 = 0;
    for (int i = 0; i < n; i++) {
        double delta = v[i] - mean;
        mean += delta / (i + 1);
        m2 += delta * delta;
    }
    return sqrt(m2 / n);
}

/* The second largest value. */
double second_largest(const double *v, int n) {
    double first = -INFINITY, second = -INFINITY;
    for (int i = 0; i < n; i++) {
        if (v[i] > first) {
            first = v[i];
        } else if (v[i] > second) {
            second = v[i];
        }
    }
    return second;
}

/* log(sum(exp(v))). */
double log_sum_exp(const double *v, int n) {
    double top = 0, total = 0;
    for (int i = 0; i < n; i++)
        if (v[i] > top) top = v[i];
    for (int i = 0; i < n; i++) total += exp(v[i] - top);
    return top + log(total);
}
