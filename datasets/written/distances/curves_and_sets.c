#include <math.h>
#include <stdlib.h>

/* Length of an open polyline. */
double track_length(const double *x, const double *y, int n) {
    double len = 0;
    for (int i = 1; i < n; i++) len += hypot(x[i] - x[i - 1], y[i] - y[i - 1]);
    return len;
}

/* Length of a closed tour on a street grid. */
long grid_tour_length(const int *x, const int *y, int stops) {
    long len = 0;
    for (int i = 0, j = stops - 1; i < stops; j = i++) len += abs(x[i] - x[j]) + abs(y[i] - y[j]);
    return len;
}

double tortuosity(const double *x, const double *y, int n) {
    return track_length(x, y, n) / hypot(x[n - 1] - x[0], y[n - 1] - y[0]);
}

/* Distance from t to the nearest member of the set. */
double dist_to_set(const double *set, int n, double t) {
    double d = fabs(*set - t);
    while (--n > 0) d = fmin(d, fabs(*++set - t));
    return d;
}

/* Directed Hausdorff distance from a to b. */
double directed_hausdorff(const double *a, int na, const double *b, int nb) {
    double h = 0;
    for (int i = 0; i < na; i++) {
        double d = dist_to_set(b, nb, a[i]);
        if (d > h) h = d;
    }
    return h;
}

double hausdorff_1d(const double *a, int na, const double *b, int nb) {
    return fmax(directed_hausdorff(a, na, b, nb), directed_hausdorff(b, nb, a, na));
}

/* Sum of the mean nearest-neighbour distances both ways. */
double chamfer_1d(const double *a, const double *b, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) s += dist_to_set(b, n, a[i]) + dist_to_set(a, n, b[i]);
    return s / n;
}

/* Smallest distance between two clusters. */
float single_linkage(const float *a, size_t na, const float *b, size_t nb) {
    float best = INFINITY;
    for (const float *p = a; p < a + na; p++)
        for (const float *q = b; q < b + nb; q++)
            if (fabsf(*p - *q) < best) best = fabsf(*p - *q);
    return best;
}

/* Largest squared distance within a planar point set. */
double squared_diameter(int n, const double x[], const double y[]) {
    double d = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++) d = fmax(d, pow(x[i] - x[j], 2) + pow(y[i] - y[j], 2));
    return d;
}

/* Dynamic time warping cost with one rolling row. */
double dtw_cost(const double *a, int n, const double *b, int m) {
    double row[m + 1];
    row[0] = 0;
    for (int j = 1; j <= m; j++) row[j] = INFINITY;
    for (int i = 0; i < n; i++) {
        double diag = row[0];
        row[0] = INFINITY;
        for (int j = 1; j <= m; j++) {
            double up = row[j];
            row[j] = fabs(a[i] - b[j - 1]) + fmin(diag, fmin(up, row[j - 1]));
            diag = up;
        }
    }
    return row[m];
}

/* Number of pairs that two rankings order differently. */
int discordant_pairs(const int *r, const int *s, int n) {
    int k = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) k += r[i] < r[j] && s[i] > s[j];
    return k;
}

void distances_from_origin(const float *x, const float *y, float *r, int n) {
    for (int i = 0; i < n; i++) r[i] = sqrtf(x[i] * x[i] + y[i] * y[i]);
}

/* Summed distance from each point to all the others. */
void farness(const double *pos, int n, double *out) {
    for (int i = 0; i < n; i++) {
        out[i] = 0;
        for (int j = 0; j < n; j++) out[i] += fabs(pos[i] - pos[j]);
    }
}

/* Euclidean distance under the best cyclic alignment. */
double best_rotation_dist(const double *a, const double *b, int n) {
    double best = HUGE_VAL;
    for (int r = 0; r < n; r++) {
        double s = 0;
        for (int i = 0; i < n && s < best; i++) s += pow(a[i] - b[(i + r) % n], 2);
        if (s < best) best = s;
    }
    return sqrt(best);
}
