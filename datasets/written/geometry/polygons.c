#include <math.h>
#include <stddef.h>

/* Signed area by the shoelace formula. */
double shoelace_signed(const double *x, const double *y, int n) {
    double twice = 0;
    for (int i = 0, j = n - 1; i < n; j = i++) twice += x[j] * y[i] - x[i] * y[j];
    return twice / 2;
}

/* Area of a simple polygon. */
double parcel_area(size_t n, const double east[], const double north[]) {
    if (n < 3) return 0;
    double a = 0;
    for (size_t i = 0; i < n; i++) {
        size_t next = (i + 1) % n;
        a += (east[i] - east[next]) * (north[i] + north[next]);
    }
    return 0.5 * fabs(a);
}

long lattice_double_area(const int *x, const int *y, int n) {
    long sum = 0;
    for (int i = 2; i < n; i++)
        sum += (long)(x[i - 1] - x[0]) * (y[i] - y[0]) - (long)(x[i] - x[0]) * (y[i - 1] - y[0]);
    return sum < 0 ? -sum : sum;
}

/* Perimeter of a closed ring. */
double ring_perimeter(const double *x, const double *y, size_t n) {
    double total = hypot(x[0] - x[n - 1], y[0] - y[n - 1]);
    while (--n) total += hypot(x[n] - x[n - 1], y[n] - y[n - 1]);
    return total;
}

float stroke_length(const float *x, const float *y, int count) {
    if (count < 2) return 0;
    return hypotf(x[1] - x[0], y[1] - y[0]) + stroke_length(x + 1, y + 1, count - 1);
}

/* Mean position of the vertices. */
int vertex_centre(const double *x, const double *y, int n, double *cx, double *cy) {
    if (n <= 0) return -1;
    *cx = *cy = 0;
    for (int i = 0; i < n; i++) {
        *cx += x[i];
        *cy += y[i];
    }
    *cx /= n;
    *cy /= n;
    return 0;
}

/* Area of the axis-aligned bounding box. */
double envelope_area(const double *x, const double *y, int n) {
    double x0 = *x, x1 = *x, y0 = *y, y1 = *y;
    for (int i = 1; i < n; i++) {
        x0 = fmin(x0, x[i]);
        x1 = fmax(x1, x[i]);
        y0 = fmin(y0, y[i]);
        y1 = fmax(y1, y[i]);
    }
    return (x1 - x0) * (y1 - y0);
}

/* Even-odd test for a point in a polygon. */
int fence_contains(const double *x, const double *y, int n, double px, double py) {
    int crossings = 0;
    for (int a = 0; a < n; a++) {
        int b = a + 1 == n ? 0 : a + 1;
        if ((y[a] <= py) == (y[b] <= py)) continue;
        double t = (py - y[a]) / (y[b] - y[a]);
        if (x[a] + t * (x[b] - x[a]) > px) crossings++;
    }
    return crossings & 1;
}

double cloud_diameter(const double *x, const double *y, int n) {
    double best = 0;
    for (int i = 1; i < n; i++)
        for (int j = 0; j < i; j++) best = fmax(best, hypot(x[i] - x[j], y[i] - y[j]));
    return best;
}

/* Squared distance between the closest two points. */
double closest_pair_sq(int n, const double *x, const double *y) {
    double best = INFINITY;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++) {
            double dx = x[i] - x[j], dy = y[i] - y[j], d = dx * dx + dy * dy;
            if (d < best) best = d;
        }
    return best;
}

/* Distance from a query to the nearest site. */
float nearest_site_range(const float *x, const float *y, int n, float qx, float qy) {
    float best = hypotf(*x - qx, *y - qy);
    while (--n > 0) best = fminf(best, hypotf(*++x - qx, *++y - qy));
    return best;
}

int points_in_disc(const double *x, const double *y, int n, double radius) {
    int hits = 0;
    for (int i = 0; i < n; i++) hits += x[i] * x[i] + y[i] * y[i] <= radius * radius;
    return hits;
}

/* True if every corner of the ring turns the same way. */
int turns_one_way(const int *x, const int *y, int n) {
    int left = 0, right = 0;
    for (int i = 0; i < n; i++) {
        int j = (i + 1) % n, k = (i + 2) % n;
        long z = (long)(x[j] - x[i]) * (y[k] - y[j]) - (long)(y[j] - y[i]) * (x[k] - x[j]);
        left |= z > 0;
        right |= z < 0;
    }
    return !(left && right);
}

/* Move every vertex by (dx, dy). */
void translate_shape(double *x, double *y, size_t n, double dx, double dy) {
    for (; n; n--) {
        *x++ += dx;
        *y++ += dy;
    }
}

/* Moment of inertia of point masses about the origin. */
double polar_inertia(const double *mass, const double *x, const double *y, int n) {
    double moment = 0;
    for (int i = 0; i < n; i++) moment += mass[i] * (x[i] * x[i] + y[i] * y[i]);
    return moment;
}

/* Evaluate one coordinate of a Bezier curve by de Casteljau's scheme. */
double bezier_coordinate(const double *control, int n, double t) {
    if (n < 1) return 0;
    double w[n];
    for (int i = 0; i < n; i++) w[i] = control[i];
    while (--n)
        for (int i = 0; i < n; i++) w[i] += t * (w[i + 1] - w[i]);
    return w[0];
}

double total_ascent(const double *elevation, int n) {
    double climb = 0;
    for (int i = 1; i < n; i++)
        if (elevation[i] > elevation[i - 1]) climb += elevation[i] - elevation[i - 1];
    return climb;
}
