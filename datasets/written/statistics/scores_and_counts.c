#include <math.h>
#include <stddef.h>

/* Subtracts the mean in place. */
void demean(double *x, int n) {
    double m = 0;
    for (int i = 0; i < n; i++) m += x[i];
    m /= n;
    for (int i = 0; i < n; i++) x[i] -= m;
}

/* Standard scores; constant data gives zeros. */
void standard_scores(const double *x, double *z, int n) {
    double m = 0, ss = 0;
    for (int i = 0; i < n; i++) {
        double d = x[i] - m;
        m += d / (i + 1);
        ss += d * (x[i] - m);
    }
    double sd = sqrt(ss / n);
    for (int i = 0; i < n; i++) z[i] = sd > 0 ? (x[i] - m) / sd : 0;
}

int rescale_to_unit(float *v, size_t n) {
    float lo = v[0], hi = v[0];
    for (size_t i = 1; i < n; i++) lo = fminf(lo, v[i]), hi = fmaxf(hi, v[i]);
    if (hi == lo) return -1;
    for (float *p = v; p != v + n; p++) *p = (*p - lo) / (hi - lo);
    return 0;
}

/* Ranks from 1, ties sharing their average. */
void mid_ranks(int n, const double *x, double *rank) {
    for (int i = 0; i < n; i++) {
        int less = 0, same = 0;
        for (int j = 0; j < n; j++) {
            less += x[j] < x[i];
            same += x[j] == x[i];
        }
        rank[i] = less + (same + 1) / 2.0;
    }
}

/* Each value as a share of the total. */
void to_proportions(double *share, const double *amount, size_t n) {
    double total = 0;
    size_t i = n;
    while (i) total += amount[--i];
    for (; i < n; i++) share[i] = amount[i] / total;
}

/* Leave-one-out means. */
void jackknife_means(const double *x, int n, double *out) {
    double s = 0;
    for (int i = 0; i < n; i++) s += x[i];
    for (int i = 0; i < n; i++) out[i] = n > 1 ? (s - x[i]) / (n - 1) : x[i];
}

/* Centred log-ratio transform. */
void clr_transform(const double *parts, double *out, int d) {
    double g = 0;
    for (int i = 0; i < d; i++) g += out[i] = log(parts[i]);
    for (int i = 0; i < d; i++) out[i] -= g / d;
}

void choice_probabilities(const double *utility, int n, double *prob) {
    double top = utility[0], z = 0;
    for (int i = 1; i < n; i++) if (utility[i] > top) top = utility[i];
    for (int i = 0; i < n; i++) z += prob[i] = exp(utility[i] - top);
    for (int i = 0; i < n; i++) prob[i] /= z;
}

/* Most frequent value, the smallest on ties. */
int modal_value(const int *a, int n) {
    int mode = a[0], best = 0;
    for (int i = 0; i < n; i++) {
        int c = 0;
        for (int j = 0; j < n; j++) c += a[j] == a[i];
        if (c > best || (c == best && a[i] < mode)) best = c, mode = a[i];
    }
    return mode;
}

size_t number_of_levels(const long *v, size_t n) {
    size_t levels = 0;
    for (size_t i = 0; i < n; i++) {
        size_t j = 0;
        while (v[j] != v[i]) j++;
        if (j == i) levels++;
    }
    return levels;
}

/* Empirical distribution function at t. */
double ecdf_at(const double *x, int n, double t) {
    int k = 0;
    for (int i = 0; i < n; i++) if (x[i] <= t) ++k;
    return (double)k / n;
}

/* Number of values above the limit. */
unsigned exceedances(const float *p, const float *end, float limit) {
    unsigned hits = 0;
    while (p < end) hits += *p++ > limit;
    return hits;
}

/* Largest h with h papers cited at least h times. */
int hirsch_index(const int *cites, int papers) {
    for (int h = papers; h > 0; h--) {
        int enough = 0;
        for (int p = 0; p < papers; p++) enough += cites[p] >= h;
        if (enough >= h) return h;
    }
    return 0;
}

int record_highs(const double *x, int n) {
    int records = 1;
    double high = *x;
    while (--n > 0)
        if (*++x > high) high = *x, records++;
    return records;
}

/* Gaussian kernel density estimate at one point. */
double kde_at(const double *x, int n, double at, double bandwidth) {
    double s = 0;
    for (int i = 0; i < n; i++) s += exp(-0.5 * pow((at - x[i]) / bandwidth, 2));
    return s / (n * bandwidth * 2.5066282746310002);
}

/* Whether every value is within the specification limits. */
int all_within_spec(const double *x, int n, double lsl, double usl) {
    for (int i = 0; i < n; i++)
        if (x[i] < lsl || x[i] > usl) return 0;
    return 1;
}

/* Sorts a small sample into its order statistics. */
void order_sample(double *x, int n) {
    for (int gap = n / 2; gap > 0; gap /= 2)
        for (int i = gap; i < n; i++) {
            double t = x[i];
            int j;
            for (j = i; j >= gap && x[j - gap] > t; j -= gap) x[j] = x[j - gap];
            x[j] = t;
        }
}
