#include <math.h>
#include <stddef.h>

static int origin(int n, int inc) { return inc < 0 ? (1 - n) * inc : 0; }

/* Dot product of two vectors. */
double ddot(int n, const double *x, int incx, const double *y, int incy) {
    double dot = 0;
    int ix = origin(n, incx), iy = origin(n, incy);
    for (int i = 0; i < n; i++) {
        dot += x[ix] * y[iy];
        ix += incx;
        iy += incy;
    }
    return dot;
}

/* Inner product, with a fast path for contiguous vectors. */
float sdot(int n, const float *x, int incx, const float *y, int incy) {
    float t = 0;
    if (n <= 0) return 0;
    if (incx == 1 && incy == 1) {
        int m = n % 5;
        for (int i = 0; i < m; i++) t += x[i] * y[i];
        for (int i = m; i < n; i += 5)
            t += x[i] * y[i] + x[i + 1] * y[i + 1] + x[i + 2] * y[i + 2] + x[i + 3] * y[i + 3] + x[i + 4] * y[i + 4];
    } else {
        for (int i = 0; i < n; i++) t += x[i * incx] * y[i * incy];
    }
    return t;
}

/* Euclidean norm of a vector. */
double dnrm2(int n, const double *x, int incx) {
    if (n < 1 || incx < 1) return 0;
    if (n == 1) return fabs(x[0]);
    double scale = 0, ssq = 1;
    for (int i = 0; i < n; i++, x += incx) {
        double a = fabs(*x);
        if (a == 0) continue;
        if (a > scale) {
            ssq = 1 + ssq * (scale / a) * (scale / a);
            scale = a;
        } else {
            ssq += (a / scale) * (a / scale);
        }
    }
    return scale * sqrt(ssq);
}

/* The 2-norm. */
float snrm2(int n, const float *x, int incx) {
    double s = 0;
    for (int i = 0; i < n * incx; i += incx) s += (double)x[i] * x[i];
    return (float)sqrt(s);
}

/* Sum of absolute values. */
double dasum(int n, const double *x, int incx) {
    double s = 0;
    for (const double *end = x + n * incx; x < end; x += incx) s += fabs(*x);
    return s;
}

/* Index of the element with the largest absolute value. */
size_t idamax(size_t n, const double *x, size_t incx) {
    size_t best = 0;
    double top = 0;
    for (size_t i = 0; i < n; i++) {
        if (fabs(x[i * incx]) > top) {
            top = fabs(x[i * incx]);
            best = i;
        }
    }
    return best;
}

/* Largest absolute value. */
double damax(int n, const double *x, int incx) {
    double top = fabs(x[0]);
    for (int i = 1; i < n; i++) top = fmax(top, fabs(x[i * incx]));
    return top;
}

/* Scales a vector by a constant. */
void dscal(int n, double alpha, double *x, int incx) {
    for (int i = 0; i < n; i++, x += incx) *x *= alpha;
}

/* Copies x to y. */
void dcopy(int n, const double *x, int incx, double *y, int incy) {
    for (int i = 0; i < n; i++) y[i * incy] = x[i * incx];
}

/* Swaps two vectors. */
void sswap(int n, float *x, int incx, float *y, int incy) {
    while (n-- > 0) {
        float t = *x;
        *x = *y;
        *y = t;
        x += incx;
        y += incy;
    }
}

/* A constant times a vector plus a vector. */
void saxpy(int n, float a, const float *x, float *y) {
    int i = 0;
    for (; i + 4 <= n; i += 4) {
        y[i] += a * x[i];
        y[i + 1] += a * x[i + 1];
        y[i + 2] += a * x[i + 2];
        y[i + 3] += a * x[i + 3];
    }
    for (; i < n; i++) y[i] += a * x[i];
}

/* Linear combination: y = alpha x + beta y. */
void daxpby(int n, double alpha, const double *x, int incx, double beta, double *y, int incy) {
    for (int i = 0; i < n; i++) y[i * incy] = alpha * x[i * incx] + beta * y[i * incy];
}

/* Element-wise sum of two strided vectors. */
void vadd_strided(const float *a, int stride_a, const float *b, int stride_b, float *c, int n) {
    for (int i = 0; i < n; i++) c[i] = a[i * stride_a] + b[i * stride_b];
}

/* Element-wise product of two strided vectors. */
void vmul_strided(const double *a, size_t inca, const double *b, size_t incb, double *c, size_t n) {
    for (size_t i = 0; i < n; i++, a += inca, b += incb) c[i] = *a * *b;
}

/* Squared Euclidean distance between strided vectors. */
double distance_sq_strided(const double *a, int inca, const double *b, int incb, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) {
        double d = a[i * inca] - b[i * incb];
        s += d * d;
    }
    return s;
}

/* Linear interpolation between two vectors. */
void vector_lerp(const double *from, const double *to, double t, double *out, int n) {
    for (int i = 0; i < n; i++) out[i] = from[i] + (to[i] - from[i]) * t;
}

/* Normalizes a vector to unit length. */
void vector_normalize(double *v, int n) {
    double length = dnrm2(n, v, 1);
    if (length > 0)
        for (int i = 0; i < n; i++) v[i] /= length;
}
