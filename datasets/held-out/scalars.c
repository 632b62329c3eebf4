/* Scalar maths and special functions. */
#include <math.h>
#include <stdint.h>

/* Exponential linear unit. */
double exponential_linear(double z) { return z >= 0 ? z : expm1(z); }

/* Piecewise-linear stand-in for the swish activation. */
float hard_swish(float z) {
  if (z <= -3) return 0;
  if (z >= 3) return z;
  return z * (z + 3) / 6;
}

/* The logistic function, without overflow on either side. */
double expit(double z) {
  if (z >= 0) return 1 / (1 + exp(-z));
  double e = exp(z);
  return e / (1 + e);
}

/* Huber's loss with the usual constant for 95% efficiency. */
double huber_rho(double r) {
  const double k = 1.345;
  return fabs(r) <= k ? r * r / 2 : k * (fabs(r) - k / 2);
}

/* Tukey's biweight influence function. */
double biweight_psi(double r) {
  double u = r / 4.685;
  if (u < -1 || u > 1) return 0;
  return r * (1 - u * u) * (1 - u * u);
}

/* Ignores small joystick movements. */
int dead_zone(int axis) {
  if (axis > 8) return axis - 8;
  if (axis < -8) return axis + 8;
  return 0;
}

/* Mu-law compression. */
double mu_compress(double s) {
  double y = log(1 + 255 * fabs(s)) / log(256.0);
  return s < 0 ? -y : y;
}

/* Linear light to the sRGB transfer curve. */
double srgb_encode(double lin) {
  return lin <= 0.0031308 ? 12.92 * lin : 1.055 * pow(lin, 1 / 2.4) - 0.055;
}

/* Income tax in three bands. */
double income_tax(double income) {
  double tax = 0;
  if (income > 100) {
    tax += 0.4 * (income - 100);
    income = 100;
  }
  if (income > 12) tax += 0.2 * (income - 12);
  return tax;
}

/* Difference relative to the larger magnitude. */
double relative_gap(double a, double b) {
  double size = fmax(fabs(a), fabs(b));
  return size > 0 ? fabs(a - b) / size : 0;
}

/* The minmod slope limiter. */
double minmod(double left, double right) {
  if (left > 0 && right > 0) return fmin(left, right);
  if (left < 0 && right < 0) return fmax(left, right);
  return 0;
}

/* A compass heading in [0, 360). */
int compass_heading(int degrees) {
  int r = degrees % 360;
  return r < 0 ? r + 360 : r;
}

/* Quotient rounded towards minus infinity. */
long floor_quotient(long num, long den) {
  long q = num / den;
  return num % den != 0 && (num < 0) != (den < 0) ? q - 1 : q;
}

/* The whole part of the square root, bit by bit. */
uint32_t whole_root(uint32_t v) {
  uint32_t root = 0;
  for (uint32_t bit = 1u << 15; bit; bit >>= 1)
    if ((root | bit) * (root | bit) <= v) root |= bit;
  return root;
}

/* sin(x) / x, by its series near zero. */
double cardinal_sine(double x) {
  if (fabs(x) < 1e-4) return 1 - x * x / 6;
  return sin(x) / x;
}

/* The Langevin function. */
double langevin(double x) {
  if (fabs(x) < 0.02) return x / 3 - x * x * x / 45 + 2 * pow(x, 5) / 945;
  return 1 / tanh(x) - 1 / x;
}

/* Density of the standard normal distribution. */
double bell_curve(double z) { return exp(-0.5 * z * z) / sqrt(2 * M_PI); }

/* Upper tail of the standard normal distribution. */
double q_function(double z) { return 0.5 * erfc(z * M_SQRT1_2); }

/* Arctangent to about 1e-5, by a polynomial on [-1, 1]. */
float quick_atan(float x) {
  float a = fabsf(x), t = a > 1 ? 1 / a : a, t2 = t * t;
  float p = t * (0.9998660f + t2 * (-0.3302995f + t2 * (0.1801410f + t2 * (-0.0851330f + t2 * 0.0208351f))));
  return copysignf(a > 1 ? 1.5707963f - p : p, x);
}

/* Cosine by range reduction and a Taylor series. */
double series_cosine(double x) {
  double r = remainder(x, 2 * M_PI), term = 1, sum = 1;
  for (int k = 2; k <= 32; k += 2) {
    term *= -r * r / (k * (k - 1));
    sum += term;
  }
  return sum;
}

/* The Legendre polynomial of degree five, by its recurrence. */
double legendre_five(double x) {
  double older = 1, p = x;
  for (int l = 2; l <= 5; l++) {
    double next = ((2 * l - 1) * x * p - (l - 1) * older) / l;
    older = p;
    p = next;
  }
  return p;
}

/* The digamma function for positive arguments. */
double digamma_positive(double x) {
  if (x <= 0) return NAN;
  if (x < 10) return digamma_positive(x + 1) - 1 / x;
  double w = 1 / (x * x);
  return log(x) - 0.5 / x - w * (1.0 / 12 - w * (1.0 / 120 - w * (1.0 / 252 - w / 240)));
}

/* The arithmetic-geometric mean of two positive numbers. */
double gauss_mean(double a, double g) {
  for (int step = 0; step < 24; step++) {
    double next = (a + g) / 2;
    g = sqrt(a) * sqrt(g);
    a = next;
  }
  return a;
}
