/* Norms, distances, similarities and losses. */
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* Squared Euclidean distance, four lanes at a time. */
float l2_sqr(const float *p, const float *q, size_t dim) {
    float lane0 = 0, lane1 = 0, lane2 = 0, lane3 = 0;
    for (; dim >= 4; dim -= 4, p += 4, q += 4) {
        float d0 = p[0] - q[0], d1 = p[1] - q[1], d2 = p[2] - q[2], d3 = p[3] - q[3];
        lane0 += d0 * d0;
        lane1 += d1 * d1;
        lane2 += d2 * d2;
        lane3 += d3 * d3;
    }
    for (; dim; dim--, p++, q++)
        lane0 += (*p - *q) * (*p - *q);
    return (lane0 + lane1) + (lane2 + lane3);
}

/* Inner product of two strided vectors. */
double inner(int n, const double *dx, int incx, const double *dy, int incy) {
    double dtemp = 0.0;
    for (int i = 0, ix = 0, iy = 0; i < n; i++, ix += incx, iy += incy)
        dtemp += dx[ix] * dy[iy];
    return dtemp;
}

/* Euclidean norm, rescaled as it goes so that no square overflows. */
double scaled_norm(int n, const double *x) {
    double scale = 0, ssq = 1;
    for (int i = 0; i < n; i++) {
        if (x[i] == 0) continue;
        double mag = fabs(x[i]);
        if (scale < mag) {
            ssq = 1 + ssq * (scale / mag) * (scale / mag);
            scale = mag;
        } else {
            ssq += (mag / scale) * (mag / scale);
        }
    }
    return scale * sqrt(ssq);
}

/* Sum of magnitudes, with the odd elements done first. */
float abs_total(int n, const float *sx) {
    int head = n % 3, i;
    float acc = 0;
    for (i = 0; i < head; i++) acc += fabsf(sx[i]);
    for (; i < n; i += 3) acc += fabsf(sx[i]) + fabsf(sx[i + 1]) + fabsf(sx[i + 2]);
    return acc;
}

/* Sum of absolute differences between two rows of pixels. */
unsigned block_sad(const uint8_t *cur, const uint8_t *ref, int width) {
    unsigned sad = 0;
    for (int col = 0; col < width; col++) sad += abs(cur[col] - ref[col]);
    return sad;
}

/* The largest difference in any coordinate. */
double worst_error(const double *got, const double *want, int n) {
    if (n == 0) return 0;
    return fmax(fabs(*got - *want), worst_error(got + 1, want + 1, n - 1));
}

/* Minkowski distance of order three. */
double cubic_distance(const double *a, const double *b, int n) {
    double acc = 0;
    for (int i = 0; i < n; i++) {
        double d = a[i] > b[i] ? a[i] - b[i] : b[i] - a[i];
        acc += d * d * d;
    }
    return cbrt(acc);
}

static double dot(const double *a, const double *b, size_t n) {
    double s = 0;
    while (n--) s += *a++ * *b++;
    return s;
}

/* One minus the cosine of the angle between two embeddings. */
double embedding_distance(const double *a, const double *b, size_t dim) {
    return 1.0 - dot(a, b, dim) / (sqrt(dot(a, a, dim)) * sqrt(dot(b, b, dim)));
}

/* Clark's divergence; coordinates that are both zero add nothing. */
double clark_distance(const double *p, const double *q, int n) {
    double acc = 0;
    for (int i = 0; i < n; i++) {
        double size = fabs(p[i]) + fabs(q[i]);
        if (size > 0) acc += ((p[i] - q[i]) / size) * ((p[i] - q[i]) / size);
    }
    return sqrt(acc);
}

/* Lorentzian distance. */
double lorentzian(const double *p, const double *q, int n) {
    double acc = 0;
    for (int i = n; i-- > 0;) acc += log1p(fabs(p[i] - q[i]));
    return acc;
}

/* Overlap of two histograms. */
long histogram_overlap(const int *h1, const int *h2, int bins) {
    long shared = 0;
    for (int b = 0; b < bins; b++) shared += h1[b] < h2[b] ? h1[b] : h2[b];
    return shared;
}

/* Bhattacharyya coefficient of two distributions. */
double fidelity(const double *p, const double *q, int n) {
    double bc = 0;
    for (int i = 0; i < n; i++) bc += sqrt(p[i]) * sqrt(q[i]);
    return bc;
}

/* The number of places where two label sequences differ. */
int mismatches(const int *a, const int *b, int n) {
    int same = 0;
    for (int i = 0; i < n; i++)
        if (a[i] == b[i]) ++same;
    return n - same;
}

/* How far the worst point of one set is from the other set. */
double directed_hausdorff(const double *from, int nfrom, const double *to, int nto) {
    double worst = 0;
    for (int i = 0; i < nfrom; i++) {
        double nearest = INFINITY;
        for (int j = 0; j < nto; j++) nearest = fmin(nearest, fabs(from[i] - to[j]));
        worst = fmax(worst, nearest);
    }
    return worst;
}

/* Mean Huber loss with a threshold of one. */
float smooth_l1_loss(const float *pred, const float *target, int n) {
    float loss = 0;
    for (int i = 0; i < n; i++) {
        float e = fabsf(pred[i] - target[i]);
        loss += e < 1.0f ? 0.5f * e * e : e - 0.5f;
    }
    return loss / n;
}

/* Pinball loss of forecasts of the 90th percentile. */
double pinball_90(const double *actual, const double *forecast, int n) {
    double loss = 0;
    for (int i = 0; i < n; i++) {
        double miss = actual[i] - forecast[i];
        loss += miss >= 0 ? 0.9 * miss : -0.1 * miss;
    }
    return loss / n;
}

/* Total hinge loss of classification margins. */
double hinge_total(const double *margin, int n) {
    double loss = 0;
    for (int i = 0; i < n; i++)
        if (margin[i] < 1) loss += 1 - margin[i];
    return loss;
}

/* Mean signed error of a forecast. */
double forecast_bias(const double *forecast, const double *actual, int n) {
    double acc = 0;
    int i = 0;
    for (; i + 1 < n; i += 2) acc += (forecast[i] - actual[i]) + (forecast[i + 1] - actual[i + 1]);
    if (i < n) acc += forecast[i] - actual[i];
    return acc / n;
}

/* Gaussian kernel of unit width. */
double rbf_similarity(const double *a, const double *b, int dim) {
    double k = 1;
    for (int i = 0; i < dim; i++) k *= exp(-0.5 * (a[i] - b[i]) * (a[i] - b[i]));
    return k;
}
