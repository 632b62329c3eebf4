#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* Correct functions whose names resemble a textbook one, but which lack some of its relations. */

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Mean of the last five readings. */
double trailing_mean(const double *x, int n) {
    int first = n > 5 ? n - 5 : 0;
    double s = 0;
    for (int i = first; i < n; i++) s += x[i];
    return s / (n - first);
}

/* Mean of the first half of the samples. */
double baseline_mean(const double *x, int n) {
    int half = (n + 1) / 2;
    double s = 0;
    for (int i = 0; i < half; i++) s += x[i];
    return s / half;
}

/* Exponentially weighted average, in which recent values count most. */
double decayed_average(const double *x, int n) {
    double s = 0, w = 0;
    for (int i = 0; i < n; i++) s = 0.8 * s + x[i], w = 0.8 * w + 1;
    return s / w;
}

/* Average with weights that rise linearly with time. */
double time_weighted_average(const double *x, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) s += (i + 1) * x[i];
    return 2 * s / (n * (n + 1.0));
}

/* Integer average, truncated. */
int int_average(const int *x, int n) {
    long s = 0;
    for (int i = 0; i < n; i++) s += x[i];
    return (int)(s / n);
}

/* Mean of 8-bit pixels, rounded to an integer. */
unsigned char mean_u8(const unsigned char *pixel, int n) {
    unsigned s = 0;
    for (int i = 0; i < n; i++) s += pixel[i];
    return (unsigned char)((s + n / 2) / n);
}

/* Mean of the positive values only. */
double positive_mean(const double *x, int n) {
    double s = 0;
    int count = 0;
    for (int i = 0; i < n; i++)
        if (x[i] > 0) s += x[i], count++;
    return count ? s / count : 0;
}

/* Average of the nonzero entries. */
double nonzero_average(const double *x, int n) {
    double s = 0, count = 0;
    for (int i = 0; i < n; i++) s += x[i], count += x[i] != 0;
    return count > 0 ? s / count : 0;
}

/* Mean of the logarithms. */
double log_mean(const double *x, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) s += log(x[i]);
    return s / n;
}

/* Mean with a prior of ten observations at three. */
double bayesian_average(const double *rating, int n) {
    double s = 30;
    for (int i = 0; i < n; i++) s += rating[i];
    return s / (n + 10);
}

/* Mean of values that are first capped at 100. */
double capped_mean(const double *x, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) s += fmin(x[i], 100);
    return s / n;
}

/* Sum that saturates at the limits of a short at every step. */
short saturated_sum(const short *x, int n) {
    int s = 0;
    for (int i = 0; i < n; i++) {
        s += x[i];
        s = s > SHRT_MAX ? SHRT_MAX : s < SHRT_MIN ? SHRT_MIN : s;
    }
    return (short)s;
}

/* Sum with alternating signs. */
double alternating_total(const double *x, int n) {
    double s = 0, sign = 1;
    for (int i = 0; i < n; i++, sign = -sign) s += sign * x[i];
    return s;
}

/* Sum of the elements at odd positions. */
double sum_odd_positions(const double *x, int n) {
    double s = 0;
    for (int i = 1; i < n; i += 2) s += x[i];
    return s;
}

/* Sum of all but the first element. */
double sum_after_first(const double *x, int n) {
    double s = 0;
    for (int i = 1; i < n; i++) s += x[i];
    return s;
}

/* Sum of the values before the first negative one. */
double sum_until_negative(const double *x, int n) {
    double s = 0;
    for (int i = 0; i < n && x[i] >= 0; i++) s += x[i];
    return s;
}

/* Discounted sum of cash flows. */
double discounted_sum(const double *flow, int n) {
    double s = 0;
    while (n--) s = flow[n] + s / 1.05;
    return s;
}

/* Position-weighted checksum, modulo 251. */
unsigned weighted_checksum(const unsigned char *byte, int n) {
    unsigned s = 0;
    for (int i = 0; i < n; i++) s = (s + (i + 1) * byte[i]) % 251;
    return s;
}

/* The sample of largest magnitude, with its sign. */
double signed_extreme(const double *x, int n) {
    double best = x[0];
    for (int i = 1; i < n; i++)
        if (fabs(x[i]) > fabs(best)) best = x[i];
    return best;
}

/* The largest positive value, or zero if there is none. */
double max_positive(const double *x, int n) {
    double best = 0;
    for (int i = 0; i < n; i++)
        if (x[i] > best) best = x[i];
    return best;
}

/* The first local maximum. */
double first_peak(const double *x, int n) {
    int i = 0;
    while (i + 1 < n && x[i + 1] >= x[i]) i++;
    return x[i];
}

/* Maximum over the most recent four values. */
double recent_max(const double *x, int n) {
    double best = x[n - 1];
    for (int i = n - 2; i >= 0 && i >= n - 4; i--) best = fmax(best, x[i]);
    return best;
}

/* The upper median: the higher of the two middle values. */
double upper_median(double *x, int n) {
    qsort(x, n, sizeof *x, by_value);
    return x[n / 2];
}

/* The middle element of an already sorted array. */
double middle_of_sorted(const double *sorted, int n) { return sorted[n / 2]; }

/* The third smallest value. */
double third_smallest(double *x, int n) {
    qsort(x, n, sizeof *x, by_value);
    return x[n > 2 ? 2 : n - 1];
}

/* The most frequent value; the first of them wins a tie. */
int first_mode(const int *x, int n) {
    int best = x[0], most = 0;
    for (int i = 0; i < n; i++) {
        int count = 0;
        for (int j = 0; j < n; j++) count += x[j] == x[i];
        if (count > most) most = count, best = x[i];
    }
    return best;
}

/* Variance about a known mean. */
double variance_known_mean(const double *x, int n, double mean) {
    double s = 0;
    for (int i = 0; i < n; i++) s += (x[i] - mean) * (x[i] - mean);
    return s / n;
}

/* Variance with a floor, as a regulariser. */
double floored_variance(const double *x, int n) {
    double m = 0, s = 0;
    for (int i = 0; i < n; i++) m += x[i] / n;
    for (int i = 0; i < n; i++) s += (x[i] - m) * (x[i] - m);
    return fmax(s / n, 0.25);
}

/* Volatility: the standard deviation of log returns. */
double log_return_stddev(const double *price, int n) {
    double m = log(price[n - 1] / price[0]) / (n - 1), s = 0;
    for (int i = 1; i < n; i++) s += pow(log(price[i] / price[i - 1]) - m, 2);
    return sqrt(s / (n - 1));
}

/* Raw cross-correlation at a lag of two. */
double correlation_at_lag(const double *x, const double *y, int n) {
    double s = 0;
    for (int i = 2; i < n; i++) s += x[i] * y[i - 2];
    return s;
}

/* Fixed-point dot product, shifted back to Q15. */
int dot_q15(const short *a, const short *b, int n) {
    long s = 0;
    for (int i = 0; i < n; i++) s += a[i] * b[i];
    return (int)(s >> 15);
}

/* Dot product with the second vector read backwards. */
double reversed_dot(const double *a, const double *b, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) s += a[i] * b[n - 1 - i];
    return s;
}

/* Lorentzian inner product: the first component counts negatively. */
double lorentz_dot(const double *a, const double *b, int n) {
    double s = -a[0] * b[0];
    for (int i = 1; i < n; i++) s += a[i] * b[i];
    return s;
}

/* Norm of the weights, without the bias in the first place. */
double norm_without_bias(const double *w, int n) {
    double s = 0;
    for (int i = 1; i < n; i++) s += w[i] * w[i];
    return sqrt(s);
}

/* Smoothed norm, which is differentiable at zero. */
double smooth_norm(const double *x, int n) {
    double s = 1;
    for (int i = 0; i < n; i++) s += x[i] * x[i];
    return sqrt(s) - 1;
}

/* One-sided distance: how far a exceeds b. */
double directed_distance(const double *a, const double *b, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) s += fmax(a[i] - b[i], 0);
    return s;
}

/* Distance relative to the reference vector. */
double relative_distance(const double *x, const double *reference, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) s += fabs(x[i] - reference[i]) / (1 + fabs(reference[i]));
    return s;
}

/* Truncated distance: no coordinate counts more than two. */
double truncated_distance(const double *a, const double *b, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) s += fmin(fabs(a[i] - b[i]), 2);
    return s;
}

/* Hamming distance: the number of bits that differ. */
int bitwise_distance(unsigned a, unsigned b) {
    int count = 0;
    for (a ^= b; a; a &= a - 1) count++;
    return count;
}

/* Distance around a circular buffer of 64 slots. */
int circular_distance(int from, int to) { return ((to - from) % 64 + 64) % 64; }
