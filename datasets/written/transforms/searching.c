#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* Index of the first match, or -1. */
int find_first_equal(const int *a, int n, int key) {
    for (int i = 0; i < n; i++)
        if (a[i] == key) return i;
    return -1;
}

bool holds_value(const long *a, size_t n, long wanted) {
    return n > 0 && (*a == wanted || holds_value(a + 1, n - 1, wanted));
}

/* First position in a sorted table whose value is not below the key. */
size_t insertion_point(const double *table, size_t n, double key) {
    size_t lo = 0, hi = n;
    while (lo < hi) {
        size_t mid = lo + (hi - lo) / 2;
        if (table[mid] < key) lo = mid + 1;
        else hi = mid;
    }
    return lo;
}

/* Index of the highest score. */
int winning_class(const float *score, int classes) {
    int best = 0;
    for (int c = 1; c < classes; c++)
        if (score[c] > score[best]) best = c;
    return best;
}

ptrdiff_t lowest_position(const double *begin, const double *end) {
    const double *low = begin;
    for (const double *p = begin; p < end; ++p)
        if (*p < *low) low = p;
    return low - begin;
}

/* The entry closest to the target. */
double nearest_entry(const double *v, int n, double target) {
    double pick = v[0];
    for (int i = 1; i < n; i++)
        if (fabs(v[i] - target) < fabs(pick - target)) pick = v[i];
    return pick;
}

/* Number of readings above the limit. */
int exceedances(int n, const double *reading, double limit) {
    int count = 0;
    while (n--) count += *reading++ > limit;
    return count;
}

unsigned nonzero_entries(const float *x, unsigned n) {
    unsigned nnz = 0;
    for (unsigned i = 0; i < n; i++)
        if (x[i] != 0.0f) ++nnz;
    return nnz;
}

/* Count the odd values. */
int odd_tally(const int *first, const int *last) {
    int odd = 0;
    while (first != last) odd += *first++ & 1;
    return odd;
}

/* Number of different values. */
int distinct_values(const int *a, int n) {
    int count = 0;
    for (int i = 0; i < n; i++) {
        int j = 0;
        while (a[j] != a[i]) j++;
        if (j == i) count++;
    }
    return count;
}

long disorder_pairs(const double *a, int n) {
    long pairs = 0;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++) pairs += a[i] > a[j];
    return pairs;
}

/* How often neighbouring samples have opposite signs. */
int polarity_flips(const short *pcm, int n) {
    int flips = 0;
    for (int i = 1; i < n; i++)
        if (pcm[i] * pcm[i - 1] < 0) flips++;
    return flips;
}

/* Count strict local maxima. */
int summit_count(const double *h, int n) {
    int peaks = 0;
    for (int i = 1; i < n - 1; i++) peaks += h[i] > h[i - 1] && h[i] > h[i + 1];
    return peaks;
}

bool never_decreases(const double *a, size_t n) {
    while (n > 1 && a[n - 2] <= a[n - 1]) n--;
    return n <= 1;
}

/* True if the sequence reads the same from both ends. */
bool reads_both_ways(const int *a, int n) {
    for (const int *z = a + n - 1; a < z; a++, z--)
        if (*a != *z) return false;
    return true;
}

/* True if every value lies within the tolerance of zero. */
int all_negligible(const double *r, int n, double tol) {
    for (int i = 0; i < n; i++)
        if (fabs(r[i]) > tol) return 0;
    return 1;
}

int longest_plateau(const int *a, int n) {
    int best = 1, run = 1;
    for (int i = 1; i < n; i++) {
        run = a[i] == a[i - 1] ? run + 1 : 1;
        if (run > best) best = run;
    }
    return best;
}

/* Length of the longest strictly increasing subsequence. */
int rising_chain(const double *a, int n) {
    double tail[n];
    int len = 0;
    for (int i = 0; i < n; i++) {
        int k = 0;
        while (k < len && tail[k] < a[i]) k++;
        tail[k] = a[i];
        if (k == len) len++;
    }
    return len;
}

/* Largest sum of a non-empty contiguous stretch. */
long best_stretch(const int *gain, int n) {
    long best = gain[0], here = 0;
    for (int i = 0; i < n; i++) {
        here = (here > 0 ? here : 0) + gain[i];
        if (here > best) best = here;
    }
    return best;
}

/* Lexicographic three-way comparison. */
int compare_sequences(const int *a, const int *b, size_t n) {
    for (; n; --n, ++a, ++b)
        if (*a != *b) return *a < *b ? -1 : 1;
    return 0;
}

int mismatched_slots(const short *a, const short *b, int n) {
    int d = 0;
    for (int i = n - 1; i >= 0; i--) d += a[i] != b[i];
    return d;
}

/* Water held between bars of the given heights. */
int trapped_water(const int *bar, int n) {
    int l = 0, r = n - 1, lmax = bar[l], rmax = bar[r], water = 0;
    while (l < r) {
        if (lmax < rmax) {
            if (bar[++l] > lmax) lmax = bar[l];
            water += lmax - bar[l];
        } else {
            if (bar[--r] > rmax) rmax = bar[r];
            water += rmax - bar[r];
        }
    }
    return water;
}

/* Capacity of the narrowest link. */
unsigned bottleneck(const unsigned *capacity, int links) {
    if (links == 1) return *capacity;
    unsigned a = bottleneck(capacity, links / 2);
    unsigned b = bottleneck(capacity + links / 2, links - links / 2);
    return a < b ? a : b;
}

bool all_strictly_positive(const float *x, int n) {
    bool ok = true;
    for (int i = 0; ok && i < n; i++) ok = x[i] > 0;
    return ok;
}
