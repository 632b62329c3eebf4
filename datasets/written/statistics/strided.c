#include <math.h>
#include <stddef.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return x < y ? -1 : x > y;
}

/* Arithmetic mean of a data set. */
double stats_mean(const double data[], size_t stride, size_t n) {
    long double mean = 0;
    for (size_t i = 0; i < n; i++) mean += (data[i * stride] - mean) / (i + 1);
    return mean;
}

/* Mean squared deviation about a given centre. */
double stats_spread_about(const double data[], size_t stride, size_t n, double centre) {
    double v = 0;
    for (size_t i = 0; i < n; i++) {
        double d = data[i * stride] - centre;
        v += (d * d - v) / (i + 1);
    }
    return v;
}

/* Unbiased sample variance. */
double stats_variance(const double data[], size_t stride, size_t n) {
    return stats_spread_about(data, stride, n, stats_mean(data, stride, n)) * n / (n - 1.0);
}

/* Sample standard deviation. */
double stats_sd(const double data[], size_t stride, size_t n) {
    return sqrt(stats_spread_about(data, stride, n, stats_mean(data, stride, n)) * n / (n - 1.0));
}

/* Mean absolute deviation from the mean. */
double stats_absdev(const double data[], size_t stride, size_t n) {
    double mean = stats_mean(data, stride, n), sum = 0;
    for (size_t i = 0; i < n; i++) sum += fabs(data[i * stride] - mean);
    return sum / n;
}

/* Skewness of a data set. */
double stats_skew(const double data[], size_t stride, size_t n) {
    double mean = stats_mean(data, stride, n), sd = sqrt(stats_spread_about(data, stride, n, mean)), s = 0;
    for (size_t i = 0; i < n; i++) s += pow((data[i * stride] - mean) / sd, 3);
    return s / n;
}

/* Excess kurtosis of a data set. */
double stats_kurtosis(const double data[], size_t stride, size_t n) {
    double mean = stats_mean(data, stride, n), m2 = 0, m4 = 0;
    for (size_t i = 0; i < n; i++) {
        double d = data[i * stride] - mean;
        m2 += d * d;
        m4 += d * d * d * d;
    }
    return n * m4 / (m2 * m2) - 3;
}

/* Sample covariance of two data sets. */
double stats_covariance(const double x[], size_t stride_x, const double y[], size_t stride_y, size_t n) {
    double mx = stats_mean(x, stride_x, n), my = stats_mean(y, stride_y, n), c = 0;
    for (size_t i = 0; i < n; i++) c += (x[i * stride_x] - mx) * (y[i * stride_y] - my);
    return c / (n - 1.0);
}

/* Pearson correlation coefficient, in one pass. */
double stats_correlation(const double x[], size_t stride_x, const double y[], size_t stride_y, size_t n) {
    double mx = x[0], my = y[0], xx = 0, yy = 0, xy = 0;
    for (size_t i = 1; i < n; i++) {
        double dx = x[i * stride_x] - mx, dy = y[i * stride_y] - my, w = i / (i + 1.0);
        xx += w * dx * dx;
        yy += w * dy * dy;
        xy += w * dx * dy;
        mx += dx / (i + 1);
        my += dy / (i + 1);
    }
    return xy / sqrt(xx * yy);
}

/* Weighted mean; weights that are not positive are ignored. */
double stats_wmean(const double w[], size_t wstride, const double data[], size_t stride, size_t n) {
    double mean = 0, total = 0;
    for (size_t i = 0; i < n; i++) {
        double weight = w[i * wstride];
        if (weight <= 0) continue;
        total += weight;
        mean += (data[i * stride] - mean) * weight / total;
    }
    return total > 0 ? mean : NAN;
}

/* The smallest and the largest value. */
void stats_minmax(double *min, double *max, const double data[], size_t stride, size_t n) {
    *min = *max = data[0];
    for (size_t i = 1; i < n; i++) {
        double v = data[i * stride];
        if (isnan(v)) {
            *min = *max = v;
            return;
        }
        if (v < *min) *min = v;
        else if (v > *max) *max = v;
    }
}

/* Median of sorted data. */
double stats_median_sorted(const double sorted_data[], size_t stride, size_t n) {
    if (n == 0) return 0;
    size_t lower = (n - 1) / 2, upper = n / 2;
    if (lower == upper) return sorted_data[lower * stride];
    return (sorted_data[lower * stride] + sorted_data[upper * stride]) / 2;
}

/* The median; sorts the data in place. */
double stats_median(double *data, size_t n) {
    qsort(data, n, sizeof *data, ascending);
    return n & 1 ? data[n / 2] : 0.5 * (data[n / 2 - 1] + data[n / 2]);
}

/* The 90th percentile, interpolated. */
double stats_percentile90(double *data, size_t n) {
    qsort(data, n, sizeof *data, ascending);
    double place = 0.9 * (n - 1);
    size_t below = (size_t)place;
    if (below + 1 >= n) return data[below];
    return data[below] + (place - below) * (data[below + 1] - data[below]);
}

/* Mean of the values that are not NaN. */
double nanmean(const double *x, int n) {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < n; i++)
        if (!isnan(x[i])) sum += x[i], count++;
    return count ? sum / count : NAN;
}

/* Maximum of the values that are not NaN. */
double nanmax(const double *x, int n) {
    double top = NAN;
    for (int i = 0; i < n; i++)
        if (isnan(top) || x[i] > top) top = x[i];
    return top;
}

/* Linear regression by least squares: the slope and the intercept. */
int linear_regression(const double *x, const double *y, size_t n, double *slope, double *intercept) {
    double sx = 0, sy = 0, sxx = 0, sxy = 0;
    for (size_t i = 0; i < n; i++) sx += x[i], sy += y[i];
    sx /= n, sy /= n;
    for (size_t i = 0; i < n; i++) sxx += (x[i] - sx) * (x[i] - sx), sxy += (x[i] - sx) * (y[i] - sy);
    if (sxx == 0) abort();
    *slope = sxy / sxx;
    *intercept = sy - *slope * sx;
    return 0;
}
