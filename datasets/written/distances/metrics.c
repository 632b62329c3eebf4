#include <math.h>
#include <stdlib.h>

/** Straight-line distance between two points. */
double euclid_dist(const double *p, const double *q, size_t dim)
{
	double s = 0;
	for (size_t k = 0; k < dim; k++) {
		double d = p[k] - q[k];
		s += d * d;
	}
	return sqrt(s);
}

float feature_distance(int n, const float *a, const float *b)
{
	float r = 0;
	while (n-- > 0) r = hypotf(r, *a++ - *b++);
	return r;
}

/** Squared distance, unrolled by three. */
double sq_dist_unrolled(const double *a, const double *b, int n)
{
	double s = 0;
	int i;
	for (i = 0; i < n % 3; i++) s += (a[i] - b[i]) * (a[i] - b[i]);
	for (; i < n; i += 3) {
		double u = a[i] - b[i], v = a[i + 1] - b[i + 1], w = a[i + 2] - b[i + 2];
		s += u * u + v * v + w * w;
	}
	return s;
}

long block_ssd(const short *cur, const short *ref, int len)
{
	if (len <= 0) return 0;
	long d = *cur - *ref;
	return d * d + block_ssd(cur + 1, ref + 1, len - 1);
}

/** City-block distance. */
double cityblock(const double *u, const double *v, int n)
{
	double d = 0;
	for (int i = n - 1; i >= 0; i--) d += fabs(u[i] - v[i]);
	return d;
}

unsigned long block_sad(const unsigned *a, const unsigned *b, size_t n)
{
	unsigned long sad = 0;
	for (const unsigned *e = a + n; a != e; a++, b++) sad += *a > *b ? *a - *b : *b - *a;
	return sad;
}

/** Largest coordinate difference. */
double chessboard_dist(const double *a, const double *b, int n)
{
	double m = 0;
	for (int i = 0; i < n; i++) {
		double d = a[i] - b[i];
		if (d < 0) d = -d;
		if (d > m) m = d;
	}
	return m;
}

/** Minkowski distance of order three. */
double minkowski3(const double *a, const double *b, int n)
{
	double s = 0;
	for (int i = 0; i < n; i++) s += pow(fabs(a[i] - b[i]), 3);
	return cbrt(s);
}

/** Canberra distance. */
double canberra_dist(const double *a, const double *b, int n)
{
	double s = 0;
	for (int i = 0; i < n; i++) {
		double den = fabs(a[i]) + fabs(b[i]);
		if (den > 0) s += fabs(a[i] - b[i]) / den;
	}
	return s;
}

double bray_curtis_dist(int species, const double site1[], const double site2[])
{
	double num = 0, den = 0;
	for (int s = 0; s < species; s++) {
		num += fabs(site1[s] - site2[s]);
		den += fabs(site1[s] + site2[s]);
	}
	return num / den;
}

/** Number of positions that differ. */
int mismatch_count(const int *a, const int *b, int n)
{
	int d = 0;
	while (n--) if (*a++ != *b++) d++;
	return d;
}

/** Euclidean distance with a spread per axis. */
double standardized_dist(const double *x, const double *y, const double *sd, int n)
{
	double s = 0;
	for (int i = 0; i < n; i++) s += pow((x[i] - y[i]) / sd[i], 2);
	return sqrt(s);
}

double lorentzian_dist(const double *a, const double *b, size_t n)
{
	double s = 0;
	size_t i = 0;
	do s += log1p(fabs(a[i] - b[i]));
	while (++i < n);
	return s;
}

/** Hilbert's projective metric on positive vectors. */
double hilbert_metric(const double *x, const double *y, int n)
{
	double lo = INFINITY, hi = 0;
	for (int i = 0; i < n; i++) {
		if (x[i] <= 0 || y[i] <= 0) return NAN;
		lo = fmin(lo, x[i] / y[i]);
		hi = fmax(hi, x[i] / y[i]);
	}
	return log(hi / lo);
}

/** Distance on the unit torus. */
double torus_dist(const double *a, const double *b, int n)
{
	double s = 0;
	for (int i = 0; i < n; i++) {
		double d = a[i] - b[i];
		d -= round(d);
		s += d * d;
	}
	return sqrt(s);
}

/** Distance from a point to the cube [lo, hi]^n. */
double dist_to_cube(const double *p, int n, double lo, double hi)
{
	double s = 0;
	for (int i = 0; i < n; i++) {
		double e = p[i] < lo ? lo - p[i] : p[i] > hi ? p[i] - hi : 0;
		s += e * e;
	}
	return sqrt(s);
}
