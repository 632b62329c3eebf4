#include <math.h>

double det_two(const double m[2][2]) { return m[0][0] * m[1][1] - m[0][1] * m[1][0]; }

/* Determinant by the rule of Sarrus. */
double det_sarrus(const double m[3][3]) {
    double d = 0;
    for (int j = 0; j < 3; j++)
        d += m[0][j] * (m[1][(j + 1) % 3] * m[2][(j + 2) % 3] - m[1][(j + 2) % 3] * m[2][(j + 1) % 3]);
    return d;
}

/* Volume of the cell spanned by three lattice vectors. */
double cell_volume(const double lattice[3][3]) { return fabs(det_sarrus(lattice)); }

/* Permanent of a 3x3 matrix. */
long permanent_three(const int m[3][3]) {
    long p = 0;
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++)
            if (a != b) p += (long)m[0][a] * m[1][b] * m[2][3 - a - b];
    return p;
}

float trace_four(const float m[4][4]) { return m[0][0] + m[1][1] + m[2][2] + m[3][3]; }

/* Invert a 2x2 matrix; returns 0 if it is singular. */
int invert_two(const double m[2][2], double inv[2][2]) {
    double d = det_two(m);
    if (d == 0) return 0;
    inv[0][0] = m[1][1] / d;
    inv[0][1] = -m[0][1] / d;
    inv[1][0] = -m[1][0] / d;
    inv[1][1] = m[0][0] / d;
    return 1;
}

/* Symmetric part of a displacement gradient. */
void small_strain(const double grad[3][3], double strain[3][3]) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) strain[i][j] = 0.5 * (grad[i][j] + grad[j][i]);
}

/* Remove the hydrostatic part of a stress tensor. */
void deviatoric_part(double s[3][3]) {
    double p = (s[0][0] + s[1][1] + s[2][2]) / 3;
    for (int i = 0; i < 3; i++) s[i][i] -= p;
}

/* C = F^T F. */
void cauchy_green(const double f[3][3], double c[3][3]) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) c[i][j] = f[0][i] * f[0][j] + f[1][i] * f[1][j] + f[2][i] * f[2][j];
}

int sobel_horizontal(const int patch[3][3]) {
    return patch[0][2] - patch[0][0] + 2 * (patch[1][2] - patch[1][0]) + patch[2][2] - patch[2][0];
}

/* Rotate a tile a quarter turn clockwise. */
void turn_tile(const int in[4][4], int out[4][4]) {
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++) out[c][3 - r] = in[r][c];
}

/* Sum of absolute differences of two blocks. */
int block_sad(const short a[4][4], const short b[4][4]) {
    int sad = 0;
    for (int k = 0; k < 16; k++) {
        int d = a[k / 4][k % 4] - b[k / 4][k % 4];
        sad += d < 0 ? -d : d;
    }
    return sad;
}

void mat3_hadamard(const float a[3][3], const float b[3][3], float out[3][3]) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) out[i][j] = a[i][j] * b[i][j];
}

/* Vorticity about z from a velocity gradient. */
double spin_about_z(const double grad[3][3]) { return grad[1][0] - grad[0][1]; }
