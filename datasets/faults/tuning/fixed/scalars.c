#include <math.h>

/* The sine, by range reduction and a Taylor series. */
double taylor_sin(double x) {
  x = fmod(x, 2 * M_PI);
  if (x > M_PI) x -= 2 * M_PI;
  if (x < -M_PI) x += 2 * M_PI;
  double term = x, sum = x;
  for (int k = 1; k < 8; k++) {
    term *= -x * x / ((2 * k) * (2 * k + 1));
    sum += term;
  }
  return sum;
}

/* The hyperbolic tangent. */
double hyperbolic_tangent(double x) {
  if (fabs(x) > 20) return x < 0 ? -1 : 1;
  double e = expm1(2 * x);
  return e / (e + 2);
}

/* The inverse hyperbolic sine. */
float inverse_sinh(float x) {
  return copysignf(log(fabs(x) + sqrt((double)x * x + 1)), x);
}

/* The arctangent. */
double arctangent(double x) {
  double t = fabs(x) > 1 ? 1 / x : x;
  double p = t / (1 + 0.28 * t * t);
  if (fabs(x) <= 1) return p;
  return copysign(M_PI_2, x) - p;
}

/* Rounds to the nearest whole number, halves away from zero. */
double round_nearest(double x) {
  return trunc(x + copysign(0.5, x));
}

/* The real cube root. */
double cube_root(double x) {
  return copysign(pow(fabs(x), 1.0 / 3), x);
}

/* The normalised sinc function. */
double sinc(double x) {
  if (fabs(x) < 1e-8) return 1;
  return sin(M_PI * x) / (M_PI * x);
}

/* The Huber loss with a threshold of two. */
double huber_loss(double r) {
  if (fabs(r) <= 2) return 0.5 * r * r;
  return 2 * (fabs(r) - 1);
}

/* The greatest common divisor. */
int gcd(int a, int b) {
  while (b != 0) {
    int r = a % b;
    a = b;
    b = r;
  }
  return a < 0 ? -a : a;
}

/* The length of the hypotenuse. */
double hypotenuse(double a, double b) {
  a = fabs(a);
  b = fabs(b);
  double big = fmax(a, b), small = fmin(a, b);
  if (big == 0) return 0;
  return big * sqrt(1 + (small / big) * (small / big));
}

/* The median of three numbers. */
double median_of_three(double a, double b, double c) {
  if (a < b) return b < c ? b : a < c ? c : a;
  return a < c ? a : b < c ? c : b;
}

/* The distance between two points in space. */
double distance_3d(double x1, double y1, double z1, double x2, double y2, double z2) {
  double dx = x2 - x1, dy = y2 - y1, dz = z2 - z1;
  return sqrt(dx * dx + dy * dy + dz * dz);
}

/* The cross product. */
void cross_product(const double a[3], const double b[3], double out[3]) {
  out[0] = a[1] * b[2] - a[2] * b[1];
  out[1] = a[2] * b[0] - a[0] * b[2];
  out[2] = a[0] * b[1] - a[1] * b[0];
}

/* The area of a simple polygon. */
double polygon_area(const double *x, const double *y, int n) {
  double twice = 0;
  for (int i = 0; i < n; i++) {
    int j = (i + 1) % n;
    twice += x[i] * y[j] - x[j] * y[i];
  }
  return fabs(twice) / 2;
}

/* The smallest angle between two headings, in degrees. */
double angle_between(double a, double b) {
  double d = fmod(fabs(a - b), 360);
  return d > 180 ? 360 - d : fabs(d);
}
