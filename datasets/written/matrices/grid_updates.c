#include <math.h>

/* Multiply every entry by alpha. */
void scale_block(int rows, int cols, double alpha, double *a, int lda) {
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++) a[i * lda + j] *= alpha;
}

void add_grids(int **a, int **b, int **sum, int rows, int cols) {
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) sum[r][c] = a[r][c] + b[r][c];
}

/* Set pixels above the level to one and the rest to zero. */
void binarise_image(float *img, int rows, int cols, float level) {
    for (int k = 0; k < rows * cols; k++) img[k] = img[k] > level ? 1.0f : 0.0f;
}

/* Write the transpose of a to t. */
void transpose_flat(const double *a, double *t, int rows, int cols) {
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++) t[j * rows + i] = a[i * cols + j];
}

void transpose_square(float **m, int n) {
    for (int i = 1; i < n; i++)
        for (int j = 0; j < i; j++) {
            float t = m[i][j];
            m[i][j] = m[j][i];
            m[j][i] = t;
        }
}

/* Scale each row so that its magnitudes sum to one. */
void make_row_stochastic(double **p, int rows, int cols) {
    for (int i = 0; i < rows; i++) {
        double s = 0;
        for (int j = 0; j < cols; j++) s += fabs(p[i][j]);
        if (s == 0) continue;
        for (int j = 0; j < cols; j++) p[i][j] /= s;
    }
}

/* Subtract each column's mean. */
void centre_columns(double *x, int rows, int cols) {
    for (int j = 0; j < cols; j++) {
        double mean = 0;
        for (int i = 0; i < rows; i++) mean += x[i * cols + j] / rows;
        for (int i = 0; i < rows; i++) x[i * cols + j] -= mean;
    }
}

void scan_rows(long *m, int rows, int cols) {
    for (; rows--; m += cols)
        for (int j = 1; j < cols; j++) m[j] += m[j - 1];
}

/* Running totals down each column. */
void scan_columns(double **m, int rows, int cols) {
    for (int i = 1; i < rows; i++)
        for (int j = 0; j < cols; j++) m[i][j] += m[i - 1][j];
}

/* Summed-area table, in place. */
void integral_image(int *s, int rows, int cols) {
    for (int y = 0; y < rows; y++) {
        int run = 0;
        for (int x = 0; x < cols; x++) {
            run += s[y * cols + x];
            s[y * cols + x] = run + (y ? s[(y - 1) * cols + x] : 0);
        }
    }
}

void mirror_left_right(const short *src, short *dst, int rows, int cols) {
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < cols; x++) dst[y * cols + x] = src[y * cols + cols - 1 - x];
}

/* Turn an image upside down. */
void mirror_top_bottom(const float *src, float *dst, int rows, int cols) {
    for (int y = rows - 1; y >= 0; y--)
        for (int x = 0; x < cols; x++) *dst++ = src[y * cols + x];
}

/* Five-point Laplacian on a torus. */
void torus_laplacian(const double *u, double *out, int rows, int cols) {
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++)
            out[i * cols + j] = u[(i + 1) % rows * cols + j] + u[(i + rows - 1) % rows * cols + j] +
                                u[i * cols + (j + 1) % cols] + u[i * cols + (j + cols - 1) % cols] -
                                4 * u[i * cols + j];
}

/* Zero everything below the diagonal. */
void keep_upper(int rows, int cols, double *a, int lda) {
    for (int i = 1; i < rows; i++)
        for (int j = 0; j < i && j < cols; j++) a[i * lda + j] = 0;
}

void add_ridge(double *a, int n, double lambda) {
    for (int i = 0; i < n; i++) a[i * (n + 1)] += lambda;
}

/* C = A B for square matrices. */
void multiply_square(int n, const double *a, const double *b, double *c) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            double s = 0;
            for (int k = 0; k < n; k++) s += a[i * n + k] * b[k * n + j];
            c[i * n + j] = s;
        }
}

/* Subtract each row's minimum, as the Hungarian method does first. */
void reduce_cost_rows(int **cost, int rows, int cols) {
    for (int r = 0; r < rows; r++) {
        int *row = cost[r], low = row[0];
        for (int c = 1; c < cols; c++) low = row[c] < low ? row[c] : low;
        for (int c = 0; c < cols; c++) row[c] -= low;
    }
}

/* Divide by the largest magnitude. */
void rescale_heatmap(double **h, int rows, int cols) {
    double top = 0;
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++) top = fmax(top, fabs(h[i][j]));
    for (int i = 0; top > 0 && i < rows; i++)
        for (int j = 0; j < cols; j++) h[i][j] /= top;
}
