#include <math.h>
#include <stddef.h>

/* Run-length encode; returns the number of runs. */
int encode_runs(const int *in, int n, int *value, int *length) {
    int runs = 0;
    for (int i = 0; i < n; i++) {
        if (i == 0 || in[i] != in[i - 1]) {
            value[runs] = in[i];
            length[runs++] = 0;
        }
        length[runs - 1]++;
    }
    return runs;
}

/* Mark the entries that equal the maximum. */
void mark_winners(const float *score, int n, int *mask) {
    float top = score[0];
    for (int i = 1; i < n; i++) top = fmaxf(top, score[i]);
    for (int i = 0; i < n; i++) mask[i] = score[i] == top;
}

/* How often each entry occurs in the array. */
void multiplicities(size_t n, const long *key, unsigned *times) {
    for (size_t i = 0; i < n; i++) {
        times[i] = 0;
        for (const long *p = key; p != key + n; p++) times[i] += *p == key[i];
    }
}

void swap_neighbours(short *s, int n) {
    for (; n >= 2; n -= 2, s += 2) {
        short t = s[0];
        s[0] = s[1];
        s[1] = t;
    }
}

/* Halve the sample rate by averaging pairs; returns the new length. */
size_t halve_rate(const float *in, size_t n, float *out) {
    size_t m = n / 2;
    for (size_t k = 0; k < m; k++) out[k] = (in[2 * k] + in[2 * k + 1]) * 0.5f;
    return m;
}

/* Average a filter with its mirror image. */
void symmetrise_taps(double *h, int n) {
    for (int i = 0; i < n / 2; i++) h[i] = h[n - 1 - i] = (h[i] + h[n - 1 - i]) / 2;
}

void flip_odd_terms(double *coef, unsigned n) {
    for (unsigned k = 1; k < n; k += 2) coef[k] = -coef[k];
}

/* Mean of all the other values, for each position. */
int leave_one_out(const double *x, int n, double *out) {
    if (n < 2) return -1;
    double total = 0;
    for (int i = 0; i < n; i++) total += x[i];
    for (int i = 0; i < n; i++) out[i] = (total - x[i]) / (n - 1);
    return 0;
}

/* Subtract the straight line through the end points. */
void level_endpoints(double *y, int n) {
    double start = y[0], slope = n > 1 ? (y[n - 1] - start) / (n - 1) : 0;
    for (int i = 0; i < n; i++) y[i] -= start + slope * i;
}

void square_each(long double *first, long double *last) {
    while (last != first) {
        --last;
        *last *= *last;
    }
}

/* Bits that are set in every word. */
unsigned shared_flags(const unsigned *word, size_t n) {
    unsigned all = ~0u;
    while (n--) all &= word[n];
    return all;
}

/* Smallest and largest value in one pass. */
void value_bounds(const double *x, int n, double *lo, double *hi) {
    *lo = *hi = x[--n];
    while (n-- > 0) {
        if (x[n] < *lo) *lo = x[n];
        if (x[n] > *hi) *hi = x[n];
    }
}

/* Divide a composition by its geometric mean. */
int geometric_closure(double *part, int n) {
    double logs = 0;
    for (int i = 0; i < n; i++) {
        if (part[i] <= 0) return -1;
        logs += log(part[i]);
    }
    double g = exp(logs / n);
    for (int i = 0; i < n; i++) part[i] /= g;
    return 0;
}
