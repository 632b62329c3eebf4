#include <math.h>
#include <stddef.h>

/* Frobenius norm of a row-major matrix. */
double frobenius_flat(const double *a, int rows, int cols) {
    double ss = 0;
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++) ss += a[i * cols + j] * a[i * cols + j];
    return sqrt(ss);
}

long grid_total(int **grid, int rows, int cols) {
    long total = 0;
    while (rows--)
        for (int c = 0; c < cols; c++) total += grid[rows][c];
    return total;
}

/* Largest magnitude in a matrix with a leading dimension. */
double largest_entry(int rows, int cols, const double *a, int lda) {
    double big = 0;
    for (int i = 0; i < rows; i++, a += lda)
        for (int j = 0; j < cols; j++) big = fmax(big, fabs(a[j]));
    return big;
}

float image_brightness(const float *img, size_t rows, size_t cols) {
    float sum = 0;
    for (const float *p = img; p < img + rows * cols; p++) sum += *p;
    return sum / (rows * cols);
}

/* Sum of the main diagonal. */
double diagonal_sum(const double *a, int rows, int cols) {
    double t = 0;
    for (int i = 0; i < rows && i < cols; i++) t += a[i * cols + i];
    return t;
}

/* Maximum absolute row sum. */
double infinity_norm(double **a, int rows, int cols) {
    double norm = 0;
    for (int i = 0; i < rows; i++) {
        double s = 0;
        for (int j = 0; j < cols; j++) s += fabs(a[i][j]);
        if (s > norm) norm = s;
    }
    return norm;
}

/* Maximum absolute column sum. */
float column_norm(int rows, int cols, const float *a, int lda) {
    float norm = 0;
    for (int j = 0; j < cols; j++) {
        float s = 0;
        for (int i = 0; i < rows; i++) s += fabsf(a[i * lda + j]);
        norm = fmaxf(norm, s);
    }
    return norm;
}

/* Best guaranteed payoff of the row player. */
int maximin_payoff(const int *payoff, int rows, int cols) {
    int best = 0;
    for (int r = 0; r < rows; r++) {
        int worst = payoff[r * cols];
        for (int c = 1; c < cols; c++)
            if (payoff[r * cols + c] < worst) worst = payoff[r * cols + c];
        if (r == 0 || worst > best) best = worst;
    }
    return best;
}

int occupied_cells(short **board, int rows, int cols) {
    int count = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) count += board[r][c] != 0;
    return count;
}

/* Anisotropic total variation. */
double image_variation(const double *u, int rows, int cols) {
    double tv = 0;
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++) {
            const double *p = u + i * cols + j;
            if (i) tv += fabs(*p - p[-cols]);
            if (j) tv += fabs(*p - p[-1]);
        }
    return tv;
}

/* Energy of the horizontal differences. */
float horizontal_energy(float **img, int rows, int cols) {
    float e = 0;
    for (int y = 0; y < rows; y++)
        for (int x = 1; x < cols; x++) e += (img[y][x] - img[y][x - 1]) * (img[y][x] - img[y][x - 1]);
    return e;
}

long border_total(const int *m, int rows, int cols) {
    long s = 0;
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++)
            if (i == 0 || j == 0 || i == rows - 1 || j == cols - 1) s += m[i * cols + j];
    return s;
}

/* Sum of the entries above the diagonal. */
double upper_sum(double **a, int n) {
    double s = 0;
    for (int j = 1; j < n; j++)
        for (int i = 0; i < j; i++) s += a[i][j];
    return s;
}

/* First moment of an image along its rows. */
double vertical_moment(const double *img, int rows, int cols) {
    double m = 0;
    for (int k = 0; k < rows * cols; k++) m += (k / cols) * img[k];
    return m;
}

/* Cheapest right-and-down path through a grid. */
double cheapest_crossing(const double *cost, int rows, int cols) {
    double best[cols];
    for (int j = 0; j < cols; j++) best[j] = cost[j] + (j ? best[j - 1] : 0);
    for (int i = 1; i < rows; i++)
        for (int j = 0; j < cols; j++)
            best[j] = cost[i * cols + j] + (j ? fmin(best[j], best[j - 1]) : best[j]);
    return best[cols - 1];
}

double matrix_inner(const double *a, const double *b, int rows, int cols) {
    double s = 0;
    for (int k = rows * cols - 1; k >= 0; k--) s += a[k] * b[k];
    return s;
}

/* Count the rows whose entries never decrease. */
int ordered_rows(const int *m, int rows, int cols) {
    int count = 0;
    for (; rows > 0; rows--, m += cols) {
        int j = 1;
        while (j < cols && m[j - 1] <= m[j]) j++;
        count += j >= cols;
    }
    return count;
}

/* Sum of each row. */
void row_totals(const double *a, int rows, int cols, double *out) {
    for (int i = 0; i < rows; i++) {
        out[i] = 0;
        for (int j = 0; j < cols; j++) out[i] += *a++;
    }
}

void column_averages(float **data, int rows, int cols, float *mean) {
    for (int j = 0; j < cols; j++) {
        float s = 0;
        for (int i = 0; i < rows; i++) s += data[i][j];
        mean[j] = s / rows;
    }
}

/* y = A x. */
void apply_matrix(int rows, int cols, const double *a, int lda, const double *x, double *y) {
    for (int i = 0; i < rows; i++) {
        double t = 0;
        for (int j = 0; j < cols; j++) t += a[i * lda + j] * x[j];
        y[i] = t;
    }
}
