#include <math.h>

/* Rounds halves up. */
double round_up_half(double x) { return floor(x + 0.5); }

/* Rounds up to a multiple of eight. */
int round_to_8(int n) { return (n + 7) & ~7; }

/* Sine of an angle in degrees. */
double sin_deg(double d) { return sin(d * M_PI / 180); }

/* Fast sine, good on [-pi, pi]. */
float fast_sin(float x) { return 1.27323954f * x - 0.405284735f * x * fabsf(x); }

/* Bhaskara's sine, for angles from 0 to pi. */
double bhaskara_sin(double x) { return 16 * x * (M_PI - x) / (5 * M_PI * M_PI - 4 * x * (M_PI - x)); }

/* Sine easing. */
double ease_in_sine(double t) { return 1 - cos(t * M_PI / 2); }

/* Squared sine. */
double sin2(double x) { return sin(x) * sin(x); }

/* Arc cosine that tolerates rounding beyond one. */
double safe_acos(double x) { return acos(fmax(-1, fmin(1, x))); }

/* Square root that gives zero for negative input. */
double safe_sqrt(double x) { return x > 0 ? sqrt(x) : 0; }

/* Logarithm with a floor. */
double safe_log(double x) { return log(fmax(x, 1e-12)); }

/* Complementary error function, by a rational fit. */
double erfc_fit(double x) {
  double t = 1 / (1 + 0.47047 * fabs(x));
  double r = t * (0.3480242 + t * (-0.0958798 + t * 0.7478556)) * exp(-x * x);
  return x < 0 ? 2 - r : r;
}

/* Hyperbolic tangent by a rational function. */
float tanh_pade(float x) { return x < -3 ? -1 : x > 3 ? 1 : x * (27 + x * x) / (27 + 9 * x * x); }

/* Tanh approximation of GELU. */
double gelu_tanh(double x) { return x / 2 * (1 + tanh(0.7978845608 * (x + 0.044715 * x * x * x))); }

/* Exponential linear unit. */
double elu_unit(double x) { return x > 0 ? x : expm1(x); }

/* Hard swish. */
float hswish(float x) { return x * fminf(fmaxf(x + 3, 0), 6) / 6; }

/* Rectifier with a small slope below zero. */
double lrelu(double x) { return x < 0 ? 0.2 * x : x; }

/* Linear above -1, and logarithmic below. */
double soft_floor(double x) { return x >= -1 ? x : -1 - log(-x); }

/* Overdrive that bends only the positive peaks. */
double tube_drive(double x) { return x > 0.5 ? 0.5 + tanh(x - 0.5) : x; }

/* Compresses levels above the threshold at four to one. */
double compress_db(double level) { return level > -20 ? -20 + (level + 20) / 4 : level; }

/* The sRGB transfer curve. */
double to_srgb(double c) { return c <= 0.0031308 ? 12.92 * c : 1.055 * pow(c, 1 / 2.4) - 0.055; }

/* Pay with time and a half beyond forty hours. */
double weekly_pay(double hours, double rate) {
  return hours <= 40 ? hours * rate : (40 + 1.5 * (hours - 40)) * rate;
}

/* Price after a bulk discount. */
double bulk_price(double units) { return units > 100 ? 1.8 * units : 2 * units; }

/* Force of a spring with a stiffer end stop on one side. */
double spring_force(double x) { return x > 2 ? -4 * x - 20 * (x - 2) : -4 * x; }

/* Wraps an angle into [0, 360). */
double wrap_360(double d) { return d - 360 * floor(d / 360); }

/* Wraps an angle into [-pi, pi). */
double wrap_pi(double a) { return a - 2 * M_PI * floor((a + M_PI) / (2 * M_PI)); }

/* Heading of a vector in degrees, from 0 to 360. */
double heading_angle(double x, double y) {
  double a = atan2(y, x) * 180 / M_PI;
  return a < 0 ? a + 360 : a;
}

/* Remainder with the sign of the divisor. */
int floor_mod(int a, int b) { return b == 0 ? 0 : ((a % b) + b) % b; }

/* Division that rounds to the nearest. */
int div_round(int a, int b) { return b <= 0 ? 0 : (a + (a < 0 ? -b : b) / 2) / b; }

/* Midpoint of two indices that cannot overflow. */
int midpoint(int lo, int hi) { return lo + (hi - lo) / 2; }

/* Average of two integers, rounded down. */
int avg_floor(int a, int b) { return (a & b) + ((a ^ b) >> 1); }

/* Greatest common divisor of non-negative numbers. */
int gcd_euclid(int a, int b) { return b == 0 ? a : gcd_euclid(b, a % b); }

/* Sum of the decimal digits of a non-negative number. */
int digit_total(int n) {
  int s = 0;
  for (; n > 0; n /= 10) s += n % 10;
  return s;
}

/* Sum of the first n squares. */
long sum_of_squares_to(int n) { return (long)n * (n + 1) * (2 * n + 1) / 6; }

/* The sign, with zero taken as positive. */
int sign_or_one(double x) { return x < 0 ? -1 : 1; }

/* The argument of larger magnitude. */
double max_mag(double a, double b) { return fabs(a) >= fabs(b) ? a : b; }

/* Smooth maximum. */
double smooth_max(double a, double b) { return (a + b + sqrt((a - b) * (a - b) + 0.01)) / 2; }

/* Clamps to the unit interval. */
float saturate(float x) { return x < 0 ? 0 : x > 1 ? 1 : x; }

/* Interpolates, with t held within [0, 1]. */
double lerp_clamped(double a, double b, double t) { return a + (b - a) * fmax(0, fmin(1, t)); }

/* Area of a triangle from its sides; zero if there is none. */
double tri_area(double a, double b, double c) {
  if (a + b <= c || a + c <= b || b + c <= a) return 0;
  double s = (a + b + c) / 2;
  return sqrt(s * (s - a) * (s - b) * (s - c));
}

/* Area of a ring. */
double ring_area(double outer, double inner) { return M_PI * (outer * outer - inner * inner); }

/* Length of a leg, from the hypotenuse and the other leg. */
double leg_length(double hyp, double leg) { return sqrt(hyp * hyp - leg * leg); }

/* Quick estimate of a hypotenuse. */
float hypot_estimate(float x, float y) {
  x = fabsf(x), y = fabsf(y);
  return 0.96f * fmaxf(x, y) + 0.4f * fminf(x, y);
}

/* Relative difference from a reference. */
double rel_diff(double value, double reference) { return fabs(value - reference) / fabs(reference); }

/* Mean kinetic energy of a gas at a temperature in Celsius. */
double mean_energy(double celsius) { return 1.5 * 8.617e-2 * (celsius + 273.15); }

/* Variance of a binomial distribution. */
double binomial_variance(double trials, double p) { return trials * p * (1 - p); }

/* Mean of a log-normal distribution. */
double lognormal_mean(double mu, double sigma) { return exp(mu + sigma * sigma / 2); }

/* Median of an exponential distribution. */
double exponential_median(double rate) { return M_LN2 / rate; }

/* Cube root of a non-negative volume, by Newton's method. */
double cube_side(double volume) {
  if (volume <= 0) return 0;
  double r = volume > 1 ? volume : 1;
  for (int i = 0; i < 60; i++) r = (2 * r + volume / (r * r)) / 3;
  return r;
}

/* Fractional part. */
double frac_part(double x) { return x - floor(x); }

/* Triangle wave of period one. */
double tri_wave(double t) { return 4 * fabs(t - floor(t + 0.75) + 0.25) - 1; }

/* Legendre polynomial of degree n. */
double legendre_p(unsigned char n, double x) {
  double a = 1, b = x;
  for (int k = 1; k <= n % 8; k++) {
    double c = ((2 * k + 1) * x * b - k * a) / (k + 1);
    a = b, b = c;
  }
  return a;
}
