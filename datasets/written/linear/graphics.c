#include <math.h>

typedef float float2[2];
typedef float float3[3];
typedef float float4[4];
typedef float3 float3x3[3];
typedef float4 float4x4[4];
typedef struct { double x, y, z; } point3;
typedef struct { double re, im; } cplx;

static float lesser(float a, float b) { return a < b ? a : b; }
static float greater(float a, float b) { return a > b ? a : b; }
static float inner4(const float4 a, const float4 b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]; }

/* Adds two vectors. */
void v3_add(const float3 a, const float3 b, float3 sum) {
    sum[0] = a[0] + b[0];
    sum[1] = a[1] + b[1];
    sum[2] = a[2] + b[2];
}

/* Subtracts b from a. */
void v2_sub(const float2 a, const float2 b, float2 out) {
    out[0] = a[0] - b[0];
    out[1] = a[1] - b[1];
}

/* Component-wise product. */
void v4_mul(const float4 a, const float4 b, float4 out) {
    for (int i = 0; i < 4; i++) out[i] = a[i] * b[i];
}

/* Component-wise quotient. */
void v3_div(const float3 a, const float3 b, float3 out) {
    out[0] = a[0] / b[0];
    out[1] = a[1] / b[1];
    out[2] = a[2] / b[2];
}

/* Multiplies a vector by a scalar. */
void v3_scale(const float3 v, float s, float3 out) {
    out[0] = v[0] * s;
    out[1] = v[1] * s;
    out[2] = v[2] * s;
}

/* Adds a scalar to each component. */
void v2_offset(const float2 v, float s, float2 out) {
    out[0] = v[0] + s;
    out[1] = v[1] + s;
}

/* Accumulates a component-wise product. */
void v3_mul_accumulate(const float3 a, const float3 b, float3 acc) {
    acc[0] += a[0] * b[0];
    acc[1] += a[1] * b[1];
    acc[2] += a[2] * b[2];
}

/* Negates a vector in place. */
void v4_negate(float4 v) {
    v[0] = -v[0];
    v[1] = -v[1];
    v[2] = -v[2];
    v[3] = -v[3];
}

/* Component-wise absolute value. */
void v3_abs(const float3 v, float3 out) {
    out[0] = fabsf(v[0]);
    out[1] = fabsf(v[1]);
    out[2] = fabsf(v[2]);
}

/* Component-wise minimum. */
void v3_min(const float3 a, const float3 b, float3 out) {
    out[0] = lesser(a[0], b[0]);
    out[1] = lesser(a[1], b[1]);
    out[2] = lesser(a[2], b[2]);
}

/* Clamps each component between two bounds. */
void v2_clamp(float2 v, float lo, float hi) {
    v[0] = lesser(greater(v[0], lo), hi);
    v[1] = lesser(greater(v[1], lo), hi);
}

/* The largest component. */
float v4_max_component(const float4 v) { return greater(greater(v[0], v[1]), greater(v[2], v[3])); }

/* The smallest component. */
float v3_min_component(const float3 v) {
    float m = v[0];
    if (v[1] < m) m = v[1];
    if (v[2] < m) m = v[2];
    return m;
}

/* Sum of the components. */
float v3_sum(const float3 v) { return v[0] + v[1] + v[2]; }

/* Length of a vector. */
float v4_length(const float4 v) { return sqrtf(inner4(v, v)); }

/* Squared length of a vector. */
float v2_length_squared(const float2 v) { return v[0] * v[0] + v[1] * v[1]; }

/* Distance between two points. */
float v2_distance(const float2 p, const float2 q) { return hypotf(p[0] - q[0], p[1] - q[1]); }

/* Whether two vectors are equal. */
int v3_equal(const float3 a, const float3 b) { return a[0] == b[0] && a[1] == b[1] && a[2] == b[2]; }

/* Linear interpolation between two colours. */
void v4_lerp(const float4 a, const float4 b, float t, float4 out) {
    for (int i = 0; i < 4; i++) out[i] = a[i] + t * (b[i] - a[i]);
}

/* Normalizes a quaternion. */
void quat_normalize(float4 q) {
    float n = v4_length(q);
    if (n == 0) return;
    n = 1 / n;
    q[0] *= n;
    q[1] *= n;
    q[2] *= n;
    q[3] *= n;
}

/* Inverse of a quaternion. */
void quat_inverse(const float4 q, float4 out) {
    float d = inner4(q, q);
    out[0] = q[0] / d;
    for (int i = 1; i < 4; i++) out[i] = -q[i] / d;
}

/* Rotates a vector of the plane by an angle. */
void v2_rotate(const float2 v, float angle, float2 out) {
    float c = cosf(angle), s = sinf(angle);
    out[0] = c * v[0] - s * v[1];
    out[1] = s * v[0] + c * v[1];
}

/* Multiplies two 3 by 3 matrices. */
void m3_multiply(float3x3 a, float3x3 b, float3x3 out) {
    for (int r = 0; r < 3; r++)
        for (int c = 0; c < 3; c++) out[r][c] = a[r][0] * b[0][c] + a[r][1] * b[1][c] + a[r][2] * b[2][c];
}

/* Transforms a vector by a matrix. */
void m4_transform(float4x4 m, const float4 v, float4 out) {
    out[0] = inner4(m[0], v);
    out[1] = inner4(m[1], v);
    out[2] = inner4(m[2], v);
    out[3] = inner4(m[3], v);
}

/* Transposes a matrix in place. */
void m3_transpose(float3x3 m) {
    float t;
    t = m[0][1], m[0][1] = m[1][0], m[1][0] = t;
    t = m[0][2], m[0][2] = m[2][0], m[2][0] = t;
    t = m[1][2], m[1][2] = m[2][1], m[2][1] = t;
}

/* Determinant of a 3 by 3 matrix. */
float m3_determinant(float3x3 m) {
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) - m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
           m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
}

/* Scales every entry of a matrix. */
void m4_scale(float4x4 m, float s) {
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++) m[r][c] *= s;
}

/* Euclidean distance between two points in space. */
double point_distance(point3 a, point3 b) {
    double dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
    return sqrt(dx * dx + dy * dy + dz * dz);
}

/* Cross product of two vectors. */
point3 cross_product(point3 a, point3 b) {
    return (point3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The midpoint of a segment. */
point3 midpoint_of(const point3 *a, const point3 *b) {
    return (point3){(a->x + b->x) / 2, (a->y + b->y) / 2, (a->z + b->z) / 2};
}

/* Magnitude of a vector. */
double magnitude(const point3 *v) { return sqrt(v->x * v->x + v->y * v->y + v->z * v->z); }

/* Product of two complex numbers. */
cplx complex_multiply(cplx a, cplx b) { return (cplx){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }

/* Quotient of two complex numbers. */
cplx complex_divide(cplx a, cplx b) {
    double d = b.re * b.re + b.im * b.im;
    return (cplx){(a.re * b.re + a.im * b.im) / d, (a.im * b.re - a.re * b.im) / d};
}

/* Modulus of a complex number. */
double complex_abs(cplx z) { return hypot(z.re, z.im); }
