#include <math.h>
#include <stdint.h>
#include <string.h>

typedef union { double real; uint64_t bits; } word64;
typedef union { float real; uint32_t bits; } word32;

static uint32_t bits_of(float x) {
    uint32_t u;
    memcpy(&u, &x, sizeof u);
    return u;
}

static float float_of(uint32_t u) {
    word32 w = {.bits = u};
    return w.real;
}

static int32_t upper_half(double x) {
    word64 w = {x};
    return (int32_t)(w.bits >> 32);
}

static double sin_near_zero(double r) {
    double z = r * r;
    return r + r * z * (-1.0 / 6 + z * (1.0 / 120 + z * (-1.0 / 5040 + z / 362880)));
}

static double cos_near_zero(double r) {
    double z = r * r;
    return 1 + z * (-0.5 + z * (1.0 / 24 + z * (-1.0 / 720 + z / 40320)));
}

static int quadrant(double x, double *rest) {
    long k = lrint(x * M_2_PI);
    *rest = x - k * M_PI_2;
    return (int)(k & 3);
}

/* Absolute value: clears the sign bit. */
float my_fabsf(float x) { return float_of(bits_of(x) & 0x7fffffffu); }

/* Negation: flips the sign bit. */
double flip_sign(double x) {
    word64 w = {x};
    w.bits ^= 1ull << 63;
    return w.real;
}

/* The magnitude of x with the sign of y. */
double my_copysign(double x, double y) {
    word64 a = {x}, b = {y};
    a.bits = (a.bits & ~(1ull << 63)) | (b.bits & (1ull << 63));
    return a.real;
}

/* Whether the sign bit is set. */
int sign_bit(float x) { return (int)(bits_of(x) >> 31); }

/* The binary exponent of x. */
int exponent_of(double x) { return x == 0 ? -1074 : ((upper_half(x) >> 20) & 0x7ff) - 1023; }

/* The significand, between one and two in magnitude. */
float mantissa_of(float x) { return x == 0 ? x : float_of((bits_of(x) & 0x807fffffu) | 0x3f800000u); }

/* Rounds toward zero. */
float my_truncf(float x) {
    uint32_t u = bits_of(x);
    int e = (int)(u >> 23 & 0xff) - 127;
    if (e >= 23) return x;
    return float_of(e < 0 ? u & 0x80000000u : u & ~(0x007fffffu >> e));
}

/* Largest integer not above x. */
double my_floor(double x) {
    word64 w = {x};
    int e = (int)(w.bits >> 52 & 0x7ff) - 1023;
    if (e >= 52 || x == 0) return x;
    if (e < 0) return w.bits >> 63 ? -1 : 0;
    uint64_t fraction = 0x000fffffffffffffull >> e;
    if (w.bits >> 63) w.bits += fraction;
    w.bits &= ~fraction;
    return w.real;
}

/* Smallest integer not below x. */
double my_ceil(double x) {
    if (fabs(x) >= 0x1p52) return x;
    double t = (double)(int64_t)x;
    return t < x ? t + 1 : t;
}

/* Rounds to the nearest integer, halves away from zero. */
float my_roundf(float x) {
    uint32_t u = bits_of(x);
    int e = (int)(u >> 23 & 0xff) - 127;
    if (e >= 23) return x;
    if (e < 0) return float_of((u & 0x80000000u) | (e == -1 ? 0x3f800000u : 0));
    u += 0x00400000u >> e;
    return float_of(u & ~(0x007fffffu >> e));
}

/* Rounds to the nearest integer. */
long round_to_int(double x) { return (long)(x < 0 ? x - 0.5 : x + 0.5); }

/* Rounds to nearest even by adding and removing a large constant. */
double my_rint(double x) {
    double magic = upper_half(x) < 0 ? -0x1p52 : 0x1p52;
    volatile double moved = x + magic;
    return moved - magic;
}

/* Sine, by reduction to a quadrant. */
double my_sin(double x) {
    double r;
    if ((upper_half(x) & 0x7fffffff) < 0x3fe90000) return sin_near_zero(x);
    switch (quadrant(x, &r)) {
    case 0: return sin_near_zero(r);
    case 1: return cos_near_zero(r);
    case 2: return -sin_near_zero(r);
    default: return -cos_near_zero(r);
    }
}

/* Cosine, by reduction to a quadrant. */
double my_cos(double x) {
    double r;
    int q = quadrant(x, &r);
    double v = q & 1 ? sin_near_zero(r) : cos_near_zero(r);
    return q == 1 || q == 2 ? -v : v;
}

/* Tangent. */
double my_tan(double x) {
    double r;
    int odd = quadrant(x, &r) & 1;
    double s = sin_near_zero(r), c = cos_near_zero(r);
    return odd ? -c / s : s / c;
}

/* Sine and cosine together. */
void sin_cos(double angle, double *sine, double *cosine) {
    double t = tan(angle / 2), d = 1 + t * t;
    *sine = 2 * t / d;
    *cosine = (1 - t * t) / d;
}

/* Fast sine from a parabola. */
float fast_sin(float x) {
    x -= 6.2831853f * roundf(x / 6.2831853f);
    float y = 1.2732395f * x - 0.40528473f * x * fabsf(x);
    return 0.225f * (y * fabsf(y) - y) + y;
}

/* sin(pi x), exact at the integers. */
double sin_pi(double x) {
    int flip = x < 0;
    double a = fabs(x), whole = floor(a), r = a - whole;
    if ((long)whole & 1) flip = !flip;
    r = sin(M_PI * (r > 0.5 ? 1 - r : r));
    return flip ? -r : r;
}

/* Arc sine. */
double my_asin(double x) {
    double a = fabs(x);
    if (a > 1) return NAN;
    double r = a < 0.5 ? atan(a / sqrt(1 - a * a)) : M_PI_2 - 2 * atan(sqrt((1 - a) / (1 + a)));
    return upper_half(x) < 0 ? -r : r;
}

/* Arc cosine. */
float fast_acos(float x) {
    float a = fabsf(x);
    float r = sqrtf(1 - a) * (1.5707288f + a * (-0.2121144f + a * (0.074261f - 0.0187293f * a)));
    return x < 0 ? 3.14159265f - r : r;
}

/* Arc tangent. */
float my_atanf(float x) {
    uint32_t sign = bits_of(x) & 0x80000000u;
    float a = float_of(bits_of(x) ^ sign), base = 0;
    if (a > 2.4142135f) {
        base = 1.5707963f;
        a = -1 / a;
    } else if (a > 0.41421356f) {
        base = 0.78539816f;
        a = (a - 1) / (a + 1);
    }
    float z = a * a, r = base + a * (1 - z * (1.f / 3 - z * (0.2f - z / 7)));
    return sign ? -r : r;
}

/* The angle of the point (x, y). */
double fast_atan2(double y, double x) {
    double ax = fabs(x), ay = fabs(y);
    if (ax == 0 && ay == 0) return NAN;
    double q = fmin(ax, ay) / fmax(ax, ay), r = q * (M_PI_4 + 0.273 * (1 - q));
    if (ay > ax) r = M_PI_2 - r;
    if (x < 0) r = M_PI - r;
    return y < 0 ? -r : r;
}

/* Hyperbolic sine. */
double my_sinh(double x) {
    int32_t top = upper_half(x);
    double half = top < 0 ? -0.5 : 0.5;
    if ((top & 0x7fffffff) >= 0x40380000) return half * exp(fabs(x));
    double e = expm1(fabs(x));
    return half * (e + e / (e + 1));
}

/* Hyperbolic cosine. */
float my_coshf(float x) {
    uint32_t magnitude = bits_of(x) & 0x7fffffffu;
    if (magnitude < 0x39000000u) return 1;
    float e = expf(float_of(magnitude));
    return magnitude > 0x41400000u ? e / 2 : (e + 1 / e) / 2;
}

/* Hyperbolic tangent. */
double my_tanh(double x) {
    if (x > 20) return 1;
    if (x < -20) return -1;
    double e = expm1(2 * x);
    return e / (e + 2);
}

/* Inverse hyperbolic tangent. */
double my_atanh(double x) { return 0.5 * (log1p(x) - log1p(-x)); }

/* Inverse hyperbolic cosine. */
double my_acosh(double x) {
    if (x < 1) return (x - x) / (x - x);
    return x > 1e8 ? log(x) + M_LN2 : log(x + sqrt((x - 1) * (x + 1)));
}

/* Inverse hyperbolic sine. */
double my_asinh(double x) { return x < 0 ? -my_asinh(-x) : log1p(x + x * x / (1 + hypot(1, x))); }

/* Two to the power x. */
float fast_exp2(float x) {
    if (x < -126) return 0;
    if (x > 127) return INFINITY;
    float whole = floorf(x), f = x - whole;
    return float_of((uint32_t)((int)whole + 127) << 23) * (1 + f * (0.6951f + f * (0.2262f + f * 0.0787f)));
}

/* Base-two logarithm. */
float fast_log2(float x) {
    if (x <= 0) return NAN;
    uint32_t u = bits_of(x);
    float m = float_of((u & 0x007fffffu) | 0x3f800000u) - 1;
    return (float)((int)(u >> 23) - 127) + m * (1.4229f + m * (-0.5778f + m * 0.1549f));
}

/* log(1 + x), accurate near zero. */
double my_log1p(double x) {
    double u = 1 + x;
    return u == 1 ? x : log(u) * x / (u - 1);
}

/* exp(x) - 1, accurate near zero. */
double my_expm1(double x) { return fabs(x) < 1e-4 ? x + x * x * (0.5 + x / 6) : exp(x) - 1; }

/* Square root from a guess at half the exponent. */
double my_sqrt(double x) {
    if (x <= 0) return x == 0 ? x : NAN;
    word64 w = {x};
    w.bits = (w.bits >> 1) + (1023ull << 51);
    double r = w.real;
    for (int i = 0; i < 5; i++) r = (r + x / r) / 2;
    return r;
}

/* Reciprocal square root. */
float inv_sqrt(float x) {
    if (x <= 0) return NAN;
    float y = float_of(0x5f400000u - (bits_of(x) >> 1));
    for (int i = 0; i < 4; i++) y *= 1.5f - 0.5f * x * y * y;
    return y;
}

/* Cube root. */
double my_cbrt(double x) { return x < 0 ? -pow(-x, 1.0 / 3) : pow(x, 1.0 / 3); }

/* Length of the hypotenuse, without overflow. */
double my_hypot(double x, double y) {
    x = fabs(x);
    y = fabs(y);
    if (x < y) {
        double t = x;
        x = y;
        y = t;
    }
    if (y == 0) return x;
    y /= x;
    return x * sqrt(1 + y * y);
}

/* Remainder of x / y, with the sign of x. */
double my_fmod(double x, double y) { return x - trunc(x / y) * y; }

/* The larger of two numbers, ignoring a NaN. */
double my_fmax(double x, double y) {
    if (isnan(x)) return y;
    if (isnan(y)) return x;
    return x > y ? x : y;
}

/* The smaller of two numbers, ignoring a NaN. */
float my_fminf(float x, float y) { return x != x ? y : y != y ? x : x < y ? x : y; }

/* The positive difference. */
double my_fdim(double x, double y) { return x > y ? x - y : 0; }

/* The next float above x. */
float next_up(float x) {
    if (x == 0) return float_of(1);
    return float_of(x > 0 ? bits_of(x) + 1 : bits_of(x) - 1);
}

/* x to the power y, for positive x. */
double my_pow(double x, double y) { return exp(y * log(x)); }
