#include <math.h>
#include <stdlib.h>

/* Cosine, from a polynomial on the first quadrant. */
double fast_cos(double angle)
{
	double t = fmod(fabs(angle), 2 * M_PI), sign = 1;
	if (t > M_PI)
		t = 2 * M_PI - t;
	if (t > M_PI_2) {
		t = M_PI - t;
		sign = -1;
	}
	t *= t;
	return sign * (1 - t / 2 * (1 - t / 12 * (1 - t / 30 * (1 - t / 56))));
}

/* Hyperbolic sine. */
double hyperbolic_sine(double x)
{
	double a = fabs(x);
	if (a > 22)
		return copysign(exp(a) / 2, x);
	return (expm1(x) - expm1(-x)) / 2;
}

/* Rational approximation of tanh, which saturates at three. */
float fast_tanh(float x)
{
	if (x > 3)
		return 1;
	if (x < -3)
		return -1;
	return x * (27 + x * x) / (27 + 9 * x * x);
}

/* Modified Bessel function I0, an even function. */
double bessel_i0(double x)
{
	double a = fabs(x);
	if (a < 15) {
		double term = 1, sum = 1;
		for (int k = 1; k < 30; k++) {
			term *= x * x / (4.0 * k * k);
			sum += term;
		}
		return sum;
	}
	return exp(a) / sqrt(2 * M_PI * a) * (1 + 1 / (8 * a) + 9 / (128 * a * a));
}

/* Softsign activation. */
double softsign(double x)
{
	return x / (1 + fabs(x));
}

/* Divides by 16 and rounds to the nearest integer, halves away from zero. */
int div16_rounded(int value)
{
	return (value + (value < 0 ? -8 : 8)) / 16;
}

/* Logarithm of exp(a) + exp(b). */
double log_add_exp(double a, double b)
{
	return fmax(a, b) + log1p(exp(-fabs(a - b)));
}

/* The largest of three numbers. */
double max3(double a, double b, double c)
{
	if (a > b)
		return a > c ? a : c;
	return b > c ? b : c;
}

/* Relative difference of two numbers. */
double relative_difference(double a, double b)
{
	double scale = fmax(fabs(a), fabs(b));
	return scale == 0 ? 0 : fabs(a - b) / scale;
}

/* Magnitude of a complex number. */
float complex_abs(float re, float im)
{
	return hypotf(re, im);
}

/* Great-circle distance in kilometres; the coordinates are in radians. */
double haversine_km(double lat1, double lon1, double lat2, double lon2)
{
	double s = sin((lat2 - lat1) / 2), t = sin((lon2 - lon1) / 2);
	double h = s * s + cos(lat1) * cos(lat2) * t * t;
	return 2 * 6371.0 * asin(sqrt(fmin(fabs(h), 1)));
}

/* Area of a triangle from its corners. */
double triangle_area(double x1, double y1, double x2, double y2, double x3, double y3)
{
	return fabs((x2 - x1) * (y3 - y1) - (x3 - x1) * (y2 - y1)) / 2;
}

/* Perimeter of a closed polygon. */
double polygon_perimeter(const double *x, const double *y, int n)
{
	double px = x[n - 1], py = y[n - 1], length = 0;
	for (int i = 0; i < n; i++) {
		length += hypot(x[i] - px, y[i] - py);
		px = x[i];
		py = y[i];
	}
	return length;
}

/* Area of the bounding box of some points. */
double bounding_box_area(const double *x, const double *y, int n)
{
	double left = x[0], right = x[0], bottom = y[0], top = y[0];
	for (int i = 1; i < n; i++) {
		if (x[i] < left) left = x[i];
		if (x[i] > right) right = x[i];
		if (y[i] < bottom) bottom = y[i];
		if (y[i] > top) top = y[i];
	}
	return (right - left) * (top - bottom);
}

/* Dot product of two quaternions. */
float quaternion_dot(const float p[4], const float q[4])
{
	return p[0] * q[0] + p[1] * q[1] + p[2] * q[2] + p[3] * q[3];
}
