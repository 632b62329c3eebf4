#include <math.h>

typedef struct { double x, y, z; } Vec3;
typedef struct { float x, y; } Vec2f;
struct box { float left, top, right, bottom; };

double vec3_inner(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/* Cross product. */
Vec3 vec3_cross(Vec3 a, Vec3 b) {
    Vec3 r = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return r;
}

void cross_cyclic(const float u[3], const float v[3], float out[3]) {
    for (int i = 0; i < 3; ++i) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        out[i] = u[j] * v[k] - u[k] * v[j];
    }
}

/* Scale to unit length; returns the previous length. */
double vec3_make_unit(Vec3 *v) {
    double len = sqrt(v->x * v->x + v->y * v->y + v->z * v->z);
    if (len != 0) {
        v->x /= len;
        v->y /= len;
        v->z /= len;
    }
    return len;
}

/* Mirror a direction in the plane with the given normal. */
Vec3 vec3_reflect(Vec3 dir, Vec3 normal) {
    double k = 2 * vec3_inner(dir, normal) / vec3_inner(normal, normal);
    return (Vec3){dir.x - k * normal.x, dir.y - k * normal.y, dir.z - k * normal.z};
}

/* Component of v along an axis. */
void project_on_axis(const double v[3], const double axis[3], double out[3]) {
    double num = 0, den = 0;
    for (int i = 0; i < 3; i++) {
        num += v[i] * axis[i];
        den += axis[i] * axis[i];
    }
    for (int i = 0; i < 3; i++) out[i] = den > 0 ? axis[i] * num / den : 0;
}

/* Unsigned angle between two vectors. */
double vec3_angle(Vec3 a, Vec3 b) {
    Vec3 c = vec3_cross(a, b);
    return atan2(sqrt(vec3_inner(c, c)), vec3_inner(a, b));
}

double triple_product(const double a[3], const double b[3], const double c[3]) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

/* Hamilton product, scalar part first. */
void quat_compose(const double p[4], const double q[4], double r[4]) {
    r[0] = p[0] * q[0] - p[1] * q[1] - p[2] * q[2] - p[3] * q[3];
    r[1] = p[0] * q[1] + p[1] * q[0] + p[2] * q[3] - p[3] * q[2];
    r[2] = p[0] * q[2] - p[1] * q[3] + p[2] * q[0] + p[3] * q[1];
    r[3] = p[0] * q[3] + p[1] * q[2] - p[2] * q[1] + p[3] * q[0];
}

void quat_conjugate(float q[4]) {
    q[1] = -q[1];
    q[2] = -q[2];
    q[3] = -q[3];
}

/* Z component of the cross product. */
float perp_dot(Vec2f a, Vec2f b) { return a.x * b.y - a.y * b.x; }

Vec2f vec2_halfway(Vec2f a, Vec2f b) {
    Vec2f m = {0.5f * (a.x + b.x), 0.5f * (a.y + b.y)};
    return m;
}

/* Shorten a velocity that exceeds the speed limit. */
Vec2f vec2_limit(Vec2f v, float max_speed) {
    float speed = hypotf(v.x, v.y);
    if (speed <= max_speed || speed == 0) return v;
    v.x *= max_speed / speed;
    v.y *= max_speed / speed;
    return v;
}

/* Distance between two positions. */
double vec3_separation(const Vec3 *p, const Vec3 *q) {
    return hypot(hypot(p->x - q->x, p->y - q->y), p->z - q->z);
}

/* Intersection over union of two boxes. */
float box_iou(struct box a, struct box b) {
    float w = fminf(a.right, b.right) - fmaxf(a.left, b.left);
    float h = fminf(a.bottom, b.bottom) - fmaxf(a.top, b.top);
    if (w <= 0 || h <= 0) return 0;
    float total = (a.right - a.left) * (a.bottom - a.top) + (b.right - b.left) * (b.bottom - b.top);
    return w * h / (total - w * h);
}

/* Signed distance to an origin-centred sphere. */
float sphere_sdf(const float p[3], float radius) {
    return sqrtf(p[0] * p[0] + p[1] * p[1] + p[2] * p[2]) - radius;
}

int dominant_axis(const double n[3]) {
    double x = fabs(n[0]), y = fabs(n[1]), z = fabs(n[2]);
    return x >= y ? (x >= z ? 0 : 2) : (y >= z ? 1 : 2);
}
