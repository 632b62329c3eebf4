#include <math.h>
#include <stddef.h>

/* Matrix-vector product: y = alpha A x + beta y. */
void dgemv(int m, int n, double alpha, const double *a, const double *x, double beta, double *y) {
    for (int i = 0; i < m; i++) {
        double t = 0;
        for (int j = 0; j < n; j++) t += a[i * n + j] * x[j];
        y[i] = alpha * t + beta * y[i];
    }
}

/* Product of a transposed matrix and a vector. */
void gemv_transposed(int m, int n, const float *a, const float *x, float *y) {
    for (int j = 0; j < n; j++) y[j] = 0;
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) y[j] += a[i * n + j] * x[i];
}

/* Rank-one update: A += alpha x y'. */
void dger(int m, int n, double alpha, const double *x, int incx, const double *y, int incy, double *a) {
    for (int i = 0; i < m; i++) {
        double t = alpha * x[i * incx];
        for (int j = 0; j < n; j++) a[i * n + j] += t * y[j * incy];
    }
}

/* Symmetric rank-one update. */
void dsyr(int n, double alpha, const double *x, int incx, double *a) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) a[i * n + j] += alpha * x[i * incx] * x[j * incx];
}

/* Symmetric rank-two update of the lower triangle. */
void ssyr2(int n, float alpha, const float *x, int incx, const float *y, int incy, float *a) {
    for (int i = 0; i < n; i++) {
        float ax = alpha * x[i * incx], ay = alpha * y[i * incy];
        for (int j = 0; j <= i; j++) a[i * n + j] += ax * y[j * incy] + ay * x[j * incx];
    }
}

/* Outer product of two vectors. */
void outer_product(const double *u, const double *v, double *out, size_t n) {
    for (size_t r = 0; r < n; r++)
        for (size_t c = 0; c < n; c++) *out++ = u[r] * v[c];
}

/* The wedge product u v' - v u'. */
void wedge_product(const double *u, const double *v, double *out, int n) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) out[r * n + c] = u[r] * v[c] - v[r] * u[c];
}

/* Matrix multiplication: C = A B. */
void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float s = 0;
            for (int p = 0; p < k; p++) s += a[i * k + p] * b[p * n + j];
            c[i * n + j] = s;
        }
}

/* Solves a unit lower triangular system in place. */
void forward_substitute(int n, const double *l, double *b) {
    for (int i = 1; i < n; i++)
        for (int j = 0; j < i; j++) b[i] -= l[i * n + j] * b[j];
}

/* The quadratic form x' A x. */
double quadratic_form(int n, const double *a, const double *x) {
    double q = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) q += x[i] * a[i * n + j] * x[j];
    return q;
}

/* Trace of a square matrix. */
double matrix_trace(const double *a, int n) {
    double t = 0;
    for (int i = 0; i < n; i++) t += a[i * n + i];
    return t;
}

/* Transposes a matrix. */
void matrix_transpose(const float *src, float *dst, int rows, int cols) {
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) dst[c * rows + r] = src[r * cols + c];
}

/* Difference of two matrices. */
void matrix_subtract(const double *a, const double *b, double *c, int rows, int cols) {
    for (int r = 0; r < rows; r++)
        for (int k = 0; k < cols; k++) c[r * cols + k] = a[r * cols + k] - b[r * cols + k];
}

/* The symmetric part of a square matrix. */
void symmetrize(double *a, int n) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++) a[i * n + j] = a[j * n + i] = (a[i * n + j] + a[j * n + i]) / 2;
}

/* Frobenius norm of a matrix with a leading dimension. */
double frobenius_norm_ld(int m, int n, const double *a, int lda) {
    double s = 0;
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) s += a[i * lda + j] * a[i * lda + j];
    return sqrt(s);
}

/* The mean of each row. */
void row_means(const double *a, int rows, int cols, double *mean) {
    for (int r = 0; r < rows; r++) {
        double s = 0;
        for (int c = 0; c < cols; c++) s += a[r * cols + c];
        mean[r] = s / cols;
    }
}

/* The maximum of each row. */
void row_max(const float *a, int rows, int cols, float *top) {
    for (int r = 0; r < rows; r++, a += cols) {
        top[r] = a[0];
        for (int c = 1; c < cols; c++)
            if (a[c] > top[r]) top[r] = a[c];
    }
}

/* The variance of each column. */
void column_variances(const double *a, int rows, int cols, double *var) {
    for (int c = 0; c < cols; c++) {
        double m = 0, s = 0;
        for (int r = 0; r < rows; r++) m += a[r * cols + c];
        m /= rows;
        for (int r = 0; r < rows; r++) s += (a[r * cols + c] - m) * (a[r * cols + c] - m);
        var[c] = s / rows;
    }
}
