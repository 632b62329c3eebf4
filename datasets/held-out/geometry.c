/* Plane and solid geometry, and small matrices stored by rows. */
#include <math.h>

typedef struct { double x, y; } point2;
typedef struct { float x, y, z; } vec3f;

/* Signed area of a triangle; positive when its corners run anticlockwise. */
double oriented_area(double ax, double ay, double bx, double by, double cx, double cy)
{
    return 0.5 * ((bx - ax) * (cy - ay) - (cx - ax) * (by - ay));
}

/* The side opposite a 60 degree corner. */
double side_across_sixty(double a, double b)
{
    return sqrt(a * a + b * b - a * b);
}

/* Ramanujan's approximation to an ellipse's perimeter. */
double ellipse_perimeter(double a, double b)
{
    a = fabs(a);
    b = fabs(b);
    return M_PI * (3 * (a + b) - sqrt((3 * a + b) * (a + 3 * b)));
}

/* Length that two intervals have in common. */
double overlap_length(double start1, double end1, double start2, double end2)
{
    double from = start1 > start2 ? start1 : start2, to = end1 < end2 ? end1 : end2;
    return to > from ? to - from : 0;
}

/* Angle in radians between two places on a sphere. */
double central_angle(double lat1, double lon1, double lat2, double lon2)
{
    double u = sin((lat2 - lat1) / 2), v = sin((lon2 - lon1) / 2);
    double h = u * u + cos(lat1) * cos(lat2) * v * v;
    return 2 * asin(sqrt(fmin(1, fmax(0, h))));
}

/* Distance from a point to the nearest point of a segment. */
double distance_to_segment(point2 p, point2 a, point2 b)
{
    double ex = b.x - a.x, ey = b.y - a.y, len2 = ex * ex + ey * ey;
    double t = len2 > 0 ? ((p.x - a.x) * ex + (p.y - a.y) * ey) / len2 : 0;
    t = t < 0 ? 0 : t > 1 ? 1 : t;
    return hypot(p.x - a.x - t * ex, p.y - a.y - t * ey);
}

/* Mirrors a direction in a plane with the given unit normal. */
vec3f bounce(vec3f dir, vec3f normal)
{
    float twice = 2 * (dir.x * normal.x + dir.y * normal.y + dir.z * normal.z);
    vec3f out = {dir.x - twice * normal.x, dir.y - twice * normal.y, dir.z - twice * normal.z};
    return out;
}

/* Torque of a force applied at the end of an arm. */
void torque(const double arm[3], const double force[3], double out[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = arm[(i + 1) % 3] * force[(i + 2) % 3] - arm[(i + 2) % 3] * force[(i + 1) % 3];
}

/* Area of a simple polygon. */
double plot_area(const double *east, const double *north, int corners)
{
    double twice = 0;
    for (int i = 0, prev = corners - 1; i < corners; prev = i++)
        twice += (east[prev] + east[i]) * (north[i] - north[prev]);
    return fabs(twice) / 2;
}

/* Length of an open track. */
double track_length(const point2 *track, int n)
{
    double total = 0;
    for (const point2 *p = track + 1; p < track + n; p++)
        total += hypot(p->x - p[-1].x, p->y - p[-1].y);
    return total;
}

/* Root mean square distance of points from their centroid. */
double gyration_radius(const double *x, const double *y, int n)
{
    double cx = 0, cy = 0, acc = 0;
    for (int i = 0; i < n; i++) {
        cx += x[i];
        cy += y[i];
    }
    cx /= n;
    cy /= n;
    for (int i = 0; i < n; i++)
        acc += (x[i] - cx) * (x[i] - cx) + (y[i] - cy) * (y[i] - cy);
    return sqrt(acc / n);
}

/* The smallest distance between two of the points. */
float closest_approach(const float *x, const float *y, int n)
{
    float best = INFINITY;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++)
            best = fminf(best, hypotf(x[i] - x[j], y[i] - y[j]));
    return best;
}

/* Moves that a king needs between two squares. */
int king_moves(int file1, int rank1, int file2, int rank2)
{
    int df = file1 < file2 ? file2 - file1 : file1 - file2;
    int dr = rank1 < rank2 ? rank2 - rank1 : rank1 - rank2;
    return df > dr ? df : dr;
}

/* Determinant of a 3 by 3 matrix. */
double sarrus(const double m[9])
{
    return m[0] * m[4] * m[8] + m[1] * m[5] * m[6] + m[2] * m[3] * m[7]
         - m[2] * m[4] * m[6] - m[1] * m[3] * m[8] - m[0] * m[5] * m[7];
}

/* Eigenvalues of the symmetric matrix [a b; b c]. */
void principal_stresses(double a, double b, double c, double *major, double *minor)
{
    double centre = (a + c) / 2, radius = hypot((a - c) / 2, b);
    *major = centre + radius;
    *minor = centre - radius;
}

/* The largest absolute column sum. */
double column_norm(const double *m, int rows, int cols)
{
    double norm = 0;
    for (int c = 0; c < cols; c++) {
        double acc = 0;
        for (int r = 0; r < rows; r++)
            acc += fabs(m[r * cols + c]);
        if (acc > norm)
            norm = acc;
    }
    return norm;
}

/* A dense layer without bias: out = weights * in. */
void dense_forward(const float *weights, const float *in, float *out, int rows, int cols)
{
    for (int r = 0; r < rows; r++) {
        const float *row = weights + r * cols;
        float acc = 0;
        for (int c = 0; c < cols; c++)
            acc += row[c] * in[c];
        out[r] = acc;
    }
}

/* x' A x. */
double quadratic_energy(const double *a, const double *x, int n)
{
    double acc = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            acc += x[i] * a[i * n + j] * x[j];
    return acc;
}
