#include <math.h>

/* Euclidean distance between two points. */
double point_gap(double x1, double y1, double x2, double y2) {
    double dx = x2 - x1, dy = y2 - y1;
    return sqrt(dx * dx + dy * dy);
}

int taxicab_blocks(int ax, int ay, int bx, int by) {
    return (ax > bx ? ax - bx : bx - ax) + (ay > by ? ay - by : by - ay);
}

/* Steps between two cells of a hexagonal grid in axial coordinates. */
int hex_steps(int q1, int r1, int q2, int r2) {
    int d[3] = {q1 - q2, r1 - r2, q2 + r2 - q1 - r1}, best = 0;
    for (int i = 0; i < 3; i++) {
        if (d[i] > best) best = d[i];
        if (-d[i] > best) best = -d[i];
    }
    return best;
}

/* Path cost on a grid that allows diagonal moves. */
float octile_cost(float dx, float dy) {
    dx = fabsf(dx);
    dy = fabsf(dy);
    return fmaxf(dx, dy) + 0.41421356f * fminf(dx, dy);
}

/* +1 for a left turn, -1 for a right turn, 0 if collinear. */
int turn_direction(long ax, long ay, long bx, long by, long cx, long cy) {
    long d = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    return (d > 0) - (d < 0);
}

double slope_through(double x0, double y0, double x1, double y1) {
    if (x1 == x0) return NAN;
    return (y1 - y0) / (x1 - x0);
}

/* Rotate a point about the origin. */
void rotate_point(double x, double y, double angle, double *rx, double *ry) {
    const double c = cos(angle), s = sin(angle);
    *rx = c * x - s * y;
    *ry = s * x + c * y;
}

void cartesian_to_polar(double x, double y, double *radius, double *theta) {
    *radius = hypot(x, y);
    *theta = atan2(y, x);
}

/* Distance from a point to the segment ab. */
double segment_clearance(double px, double py, double ax, double ay, double bx, double by) {
    double ux = bx - ax, uy = by - ay, len2 = ux * ux + uy * uy, t = 0;
    if (len2 > 0) t = ((px - ax) * ux + (py - ay) * uy) / len2;
    if (t < 0) t = 0;
    else if (t > 1) t = 1;
    return hypot(px - ax - t * ux, py - ay - t * uy);
}

/* Signed distance from (x, y) to the line ax + by + c = 0. */
double line_offset(double a, double b, double c, double x, double y) {
    return (a * x + b * y + c) / sqrt(a * a + b * b);
}

/* Triangle area from its sides. */
double heron_area(double a, double b, double c) {
    double s = 0.5 * (a + b + c);
    return sqrt(s * (s - a) * (s - b) * (s - c));
}

/* Third side by the law of cosines. */
double opposite_side(double a, double b, double gamma) {
    return sqrt(a * a + b * b - 2 * a * b * cos(gamma));
}

int circles_touch(float x1, float y1, float r1, float x2, float y2, float r2) {
    float dx = x1 - x2, dy = y1 - y2, reach = r1 + r2;
    return dx * dx + dy * dy <= reach * reach;
}

/* Great-circle distance in kilometres; angles in degrees. */
double haversine_km(double lat1, double lon1, double lat2, double lon2) {
    const double rad = M_PI / 180;
    double p = sin((lat2 - lat1) * rad / 2), q = sin((lon2 - lon1) * rad / 2);
    double h = p * p + cos(lat1 * rad) * cos(lat2 * rad) * q * q;
    return 12742.0 * asin(sqrt(fmin(1, fmax(0, h))));
}

/* Ramanujan's approximation of an ellipse's perimeter. */
double ellipse_girth(double a, double b) {
    return M_PI * (3 * (a + b) - sqrt((3 * a + b) * (a + 3 * b)));
}

double annulus_area(double outer, double inner) {
    return M_PI * (outer + inner) * (outer - inner);
}

/* Volume of a truncated cone. */
double frustum_volume(double r1, double r2, double height) {
    return M_PI * height * (r1 * r1 + r1 * r2 + r2 * r2) / 3.0;
}

unsigned carton_surface(unsigned w, unsigned h, unsigned d) {
    return 2u * (w * h + h * d + d * w);
}

/* Length shared by two intervals. */
double overlap_length(double lo1, double hi1, double lo2, double hi2) {
    double len = fmin(hi1, hi2) - fmax(lo1, lo2);
    return len > 0 ? len : 0;
}
