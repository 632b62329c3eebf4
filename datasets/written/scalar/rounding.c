#include <math.h>

/* Restrict a value to [lo, hi]. */
double clamp_branchy(double v, double lo, double hi) {
    if (v < lo) return lo;
    if (v > hi) return hi;
    return v;
}

int bound_int(int low, int value, int high) { return value < low ? low : value > high ? high : value; }

/* Clamp to [0, 1] in place. */
void saturate_channel(float *c) { *c = fmaxf(0.0f, fminf(1.0f, *c)); }

/* Limit a command to plus or minus the bound. */
double limit_torque(double command, double bound) {
    return fabs(command) > bound ? copysign(bound, command) : command;
}

double abs_by_compare(double x) { return x < 0 ? -x : x; }

/* Branch-free absolute value. */
int abs_by_mask(int v) {
    int mask = -(v < 0);
    return (v ^ mask) - mask;
}

long double abs_by_max(long double x) { return fmaxl(x, -x); }

/* -1, 0 or 1. */
int signum_of(double x) { return (x > 0) - (x < 0); }

long sign_long(long v) {
    if (!v) return 0;
    return v > 0 ? 1 : -1;
}

/* Floor by way of an integer cast. */
int quick_floor(float x) {
    int i = (int)x;
    return i - (x < i);
}

double round_half_up(double x) { return floor(x + 0.5); }

/* Round with halves away from zero. */
long round_away(double x) { return (long)(x >= 0 ? x + 0.5 : x - 0.5); }

/* Round with halves going to the even neighbour. */
double bankers_round(double x) {
    double f = floor(x), rest = x - f;
    if (rest > 0.5 || (rest == 0.5 && fmod(f, 2) != 0)) f += 1;
    return f;
}

double snap_to_step(double x, double step) { return step == 0 ? x : step * round(x / step); }

/* Fractional part in [0, 1). */
double fraction_of(double x) { return x - floor(x); }

/* Split into whole and fractional parts, both with the sign of x. */
void split_whole(double x, double *whole, double *frac) {
    *whole = x < 0 ? ceil(x) : floor(x);
    *frac = x - *whole;
}

/* Wrap an angle to [0, 360). */
double wrap_compass(double deg) {
    deg = fmod(deg, 360);
    return deg < 0 ? deg + 360 : deg;
}

double wrap_phase_loop(double rad) {
    while (rad > M_PI) rad -= 2 * M_PI;
    while (rad < -M_PI) rad += 2 * M_PI;
    return rad;
}

/* Principal value of an angle. */
float principal_angle(float a) { return atan2f(sinf(a), cosf(a)); }

/* Shortest signed turn between two headings. */
double heading_error(double from, double to) { return remainder(to - from, 360.0); }

float ping_pong(float t, float length) {
    if (length <= 0) return 0;
    return length - fabsf(fmodf(fabsf(t), 2 * length) - length);
}

/* Remove a dead band around zero. */
double dead_band(double x, double width) {
    if (x > width) return x - width;
    if (x < -width) return x + width;
    return 0;
}

/* Step towards a target without overshooting. */
float move_towards(float current, float target, float max_step) {
    float gap = target - current;
    if (fabsf(gap) <= max_step) return target;
    return current + (gap > 0 ? max_step : -max_step);
}

short clip_to_int8(short v) {
    if (v > 127) v = 127;
    else if (v < -128) v = -128;
    return v;
}
