#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* The dot product. */
float dot_product(const float *a, const float *b, int n)
{
    float acc = 0;
    int i;
    for (i = 0; i + 4 <= n; i += 4)
        acc += a[i] * b[i] + a[i + 1] * b[i + 1] + a[i + 2] * b[i + 2] + a[i + 3] * b[i + 3];
    for (; i < n; i++)
        acc += a[i] * b[i];
    return acc;
}

/* The sum of the elements. */
double vector_sum(const double *v, size_t n)
{
    double s0 = 0, s1 = 0, s2 = 0, s3 = 0;
    size_t i = 0;
    for (; i + 4 <= n; i += 4) {
        s0 += v[i];
        s1 += v[i + 1];
        s2 += v[i + 2];
        s3 += v[i + 3];
    }
    while (i < n)
        s0 += v[i++];
    return s0 + s1 + s2 + s3;
}

/* The infinity norm: the largest magnitude. */
double max_norm(const double *v, int n)
{
    double norm = fabs(v[0]);
    for (int i = 1; i < n; i++)
        if (fabs(v[i]) > norm)
            norm = fabs(v[i]);
    return norm;
}

/* The Euclidean norm. */
float euclidean_norm(const float *v, int n)
{
    double squares = 0;
    for (int i = 0; i < n; i++)
        squares += (double)v[i] * v[i];
    return sqrt(squares);
}

/* The Manhattan distance. */
double manhattan_distance(const double *a, const double *b, int n)
{
    double total = 0;
    for (int i = n - 1; i >= 0; i--)
        total += fabs(a[i] - b[i]);
    return total;
}

/* The Chebyshev distance. */
double chebyshev_distance(const double *a, const double *b, int n)
{
    double worst = 0;
    for (int i = 0; i < n; i++) {
        double d = a[i] - b[i];
        if (fabs(d) > worst)
            worst = fabs(d);
    }
    return worst;
}

/* The squared distance between two strided vectors. */
double strided_sq_distance(int n, const double *x, int incx, const double *y, int incy)
{
    double total = 0;
    for (int i = 0; i < n; i++) {
        total += (*x - *y) * (*x - *y);
        x += incx;
        y += incy;
    }
    return total;
}

/* The cosine of the angle between two vectors. */
double cosine_similarity(const double *a, const double *b, int n)
{
    double ab = 0, aa = 0, bb = 0;
    for (int i = 0; i < n; i++) {
        ab += a[i] * b[i];
        aa += a[i] * a[i];
        bb += b[i] * b[i];
    }
    return ab / (sqrt(aa) * sqrt(bb));
}

/* The Canberra distance. */
double canberra_distance(const double *a, const double *b, int n)
{
    double total = 0;
    for (int i = 0; i < n; i++) {
        double size = fabs(a[i]) + fabs(b[i]);
        if (size > 0)
            total += fabs(a[i] - b[i]) / size;
    }
    return total;
}

/* The sum of absolute differences between two pixel rows. */
uint32_t pixel_distance(const uint8_t *a, const uint8_t *b, int n)
{
    uint32_t total = 0;
    for (int i = 0; i < n; i++) {
        uint8_t d = a[i] > b[i] ? a[i] - b[i] : b[i] - a[i];
        total += d;
    }
    return total;
}

/* Multiplies every element by a gain. */
void scale_vector(const float *in, float gain, float *out, int n)
{
    int i = 0;
    for (; i + 4 <= n; i += 4) {
        out[i] = gain * in[i];
        out[i + 1] = gain * in[i + 1];
        out[i + 2] = gain * in[i + 2];
        out[i + 3] = gain * in[i + 3];
    }
    for (; i < n; i++)
        out[i] = gain * in[i];
}

/* Scales a vector to unit length, in place. */
void normalize(double *v, int n)
{
    double squares = 0;
    for (int i = 0; i < n; i++)
        squares += v[i] * v[i];
    if (squares == 0)
        return;
    for (int i = 0; i < n; i++)
        v[i] /= sqrt(squares);
}

/* Maps the values linearly onto [0, 1]. */
void min_max_scale(const double *in, double *out, int n)
{
    double lo = in[0], hi = in[0];
    for (int i = 1; i < n; i++) {
        lo = fmin(lo, in[i]);
        hi = fmax(hi, in[i]);
    }
    for (int i = 0; i < n; i++)
        out[i] = hi > lo ? (in[i] - lo) / (hi - lo) : 0;
}

/* Sorts in ascending order. */
void insertion_sort(int *v, int n)
{
    for (int i = 1; i < n; i++) {
        int key = v[i], j = i - 1;
        for (; j >= 0 && v[j] > key; j--)
            v[j + 1] = v[j];
        v[j + 1] = key;
    }
}

/* The total variation of a signal. */
double total_variation(const double *v, int n)
{
    double total = 0, previous = v[0];
    for (int i = 0; i < n; i++) {
        total += fabs(v[i] - previous);
        previous = v[i];
    }
    return total;
}

/* The integral of evenly spaced samples, by the trapezoid rule. */
double trapezoid(const double *y, int n, double step)
{
    if (n < 2)
        return 0;
    double total = (y[0] + y[n - 1]) / 2;
    for (int i = 1; i < n - 1; i++)
        total += y[i];
    return total * step;
}

/* The root mean square of a signal. */
double signal_rms(const double *v, int n)
{
    double total = 0;
    for (int start = 0; start < n; start += 16) {
        double block = 0;
        for (int i = start; i < n && i < start + 16; i++)
            block += v[i] * v[i];
        total += block;
    }
    return sqrt(total / n);
}
