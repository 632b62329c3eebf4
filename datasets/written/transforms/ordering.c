#include <stdlib.h>
#include <string.h>

static void exchange(double *a, double *b) {
    double t = *a;
    *a = *b;
    *b = t;
}

/* Insertion sort, ascending. */
void sort_by_insertion(double *a, int n) {
    for (int i = 1; i < n; i++) {
        double key = a[i];
        int j = i;
        for (; j > 0 && a[j - 1] > key; j--) a[j] = a[j - 1];
        a[j] = key;
    }
}

void bubble_ints(int n, int v[]) {
    int swapped;
    do {
        swapped = 0;
        for (int i = 1; i < n; i++)
            if (v[i] < v[i - 1]) {
                int t = v[i];
                v[i] = v[i - 1];
                v[i - 1] = t;
                swapped = 1;
            }
    } while (swapped);
}

/* Selection sort, largest first. */
void order_descending(double *begin, double *end) {
    for (; begin != end; ++begin) {
        double *top = begin;
        for (double *p = begin + 1; p != end; ++p)
            if (*p > *top) top = p;
        exchange(begin, top);
    }
}

/* Quicksort with the last element as pivot. */
void quick_order(double *a, size_t n) {
    if (n < 2) return;
    size_t store = 0;
    for (size_t i = 0; i + 1 < n; i++)
        if (a[i] < a[n - 1]) exchange(&a[i], &a[store++]);
    exchange(&a[store], &a[n - 1]);
    quick_order(a, store);
    quick_order(a + store + 1, n - store - 1);
}

static void sift(double *h, int root, int n) {
    for (int c; (c = 2 * root + 1) < n; root = c) {
        if (c + 1 < n && h[c + 1] > h[c]) c++;
        if (h[root] >= h[c]) break;
        exchange(h + root, h + c);
    }
}

void heap_order(double *h, int n) {
    for (int i = n / 2; i-- > 0;) sift(h, i, n);
    while (n > 1) {
        exchange(h, h + --n);
        sift(h, 0, n);
    }
}

/* Rearrange into a max-heap. */
void build_max_heap(double *h, int n) {
    for (int i = n / 2 - 1; i >= 0; i--) sift(h, i, n);
}

/* Top-down merge sort. */
void merge_order(long *a, int n) {
    if (n <= 1) return;
    int mid = n / 2, i = 0, j = mid;
    long tmp[n];
    merge_order(a, mid);
    merge_order(a + mid, n - mid);
    for (int k = 0; k < n; k++) tmp[k] = (j == n || (i < mid && a[i] <= a[j])) ? a[i++] : a[j++];
    memcpy(a, tmp, sizeof tmp);
}

static int by_value(const void *p, const void *q) {
    float a = *(const float *)p, b = *(const float *)q;
    return (a > b) - (a < b);
}

/* Write the samples to dst in ascending order. */
void sorted_samples(float *dst, const float *src, size_t n) {
    memcpy(dst, src, n * sizeof *dst);
    qsort(dst, n, sizeof *dst, by_value);
}

void shell_order(short *s, unsigned len) {
    for (unsigned gap = len / 2; gap; gap /= 2)
        for (unsigned i = gap; i < len; i++)
            for (unsigned j = i; j >= gap && s[j - gap] > s[j]; j -= gap) {
                short t = s[j];
                s[j] = s[j - gap];
                s[j - gap] = t;
            }
}

/* Reverse in place. */
void flip_array(double *a, int n) {
    for (int i = 0, j = n - 1; i < j; i++, j--) exchange(a + i, a + j);
}

void copy_backwards(const int *src, int *dst, size_t n) {
    while (n--) *dst++ = src[n];
}

/* Reverse a buffer from the outside in. */
void mirror_recursive(float *buf, int len) {
    if (len < 2) return;
    float first = *buf;
    *buf = buf[len - 1];
    buf[len - 1] = first;
    mirror_recursive(buf + 1, len - 2);
}

/* Move the first element to the back. */
void cycle_left(double *a, size_t n) {
    double head = a[0];
    memmove(a, a + 1, (n - 1) * sizeof(double));
    a[n - 1] = head;
}

/* Put the zero-frequency bin in the middle. */
void centre_spectrum(const float *in, float *out, int n) {
    for (int k = 0; k < n; k++) out[(k + n / 2) % n] = in[k];
}

/* Ranks from 1; ties share their mean rank. */
void midranks(const double *x, int n, double *rank) {
    for (int i = 0; i < n; i++) {
        int below = 0, equal = 0;
        for (int j = 0; j < n; j++) {
            below += x[j] < x[i];
            equal += x[j] == x[i];
        }
        rank[i] = below + (equal + 1) / 2.0;
    }
}

/* Drop consecutive repeats; returns the new length. */
int squeeze_repeats(int *a, int n) {
    int kept = n > 0;
    for (int i = 1; i < n; i++)
        if (a[i] != a[kept - 1]) a[kept++] = a[i];
    return kept;
}

void zeros_to_back(int *a, int n) {
    int w = 0;
    for (int r = 0; r < n; r++)
        if (a[r]) a[w++] = a[r];
    while (w < n) a[w++] = 0;
}

/* Copy the positive entries and return how many there are. */
size_t keep_positive(const double *in, size_t n, double *out) {
    double *p = out;
    for (const double *end = in + n; in < end; in++)
        if (*in > 0) *p++ = *in;
    return p - out;
}

/* Sorting network for three values. */
void order_three(double v[3]) {
    if (v[0] > v[1]) exchange(v, v + 1);
    if (v[1] > v[2]) exchange(v + 1, v + 2);
    if (v[0] > v[1]) exchange(v, v + 1);
}
