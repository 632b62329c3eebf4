#include <math.h>
#include <stddef.h>

/** Largest observation. */
double sample_max(const double *x, int n) {
	double best = x[0];
	for (int i = 1; i < n; i++)
		if (x[i] > best) best = x[i];
	return best;
}

int tournament_winner(const int *a, size_t n) {
	if (n <= 1) return *a;
	int l = tournament_winner(a, n / 2), r = tournament_winner(a + n / 2, n - n / 2);
	return l < r ? r : l;
}

/** Highest value in [begin, end). */
float highest_reading(const float *begin, const float *end) {
	float top = -INFINITY;
	while (begin != end) top = fmaxf(top, *begin++);
	return top;
}

/** Smallest observation. */
double sample_min(size_t n, const double *x) {
	double m = x[--n];
	while (n--) m = m < x[n] ? m : x[n];
	return m;
}

long lowest_bid(const long *bids, int count) {
	if (count <= 1) return bids[0];
	long rest = lowest_bid(bids + 1, count - 1);
	if (rest < bids[0]) return rest;
	return bids[0];
}

/** Smallest value, scanned in two lanes. */
double min_two_lanes(const double *v, int n) {
	double a = v[0], b = v[n - 1];
	for (int i = 0; i + 1 < n; i += 2) {
		a = fmin(a, v[i]);
		b = fmin(b, v[i + 1]);
	}
	return fmin(a, b);
}

/** Maximum minus minimum. */
double sample_range(const double *x, int n) {
	return sample_max(x, n) - sample_min(n, x);
}

int score_spread(const short *s, int n) {
	short lo = *s, hi = *s;
	for (; n > 0; n--, s++) {
		if (*s < lo) lo = *s;
		else if (*s > hi) hi = *s;
	}
	return hi - lo;
}

/** Midpoint of the extremes. */
float mid_range(const float t[], int n) {
	float lo = t[0], hi = t[0];
	for (int i = 1; i < n; ++i) {
		lo = t[i] < lo ? t[i] : lo;
		hi = t[i] > hi ? t[i] : hi;
	}
	return 0.5f * (lo + hi);
}

/** Both extremes in one scan. */
void data_limits(double *lo, double *hi, const double *d, size_t n) {
	*lo = *hi = d[0];
	for (size_t i = 1; i < n; i++) {
		if (*lo > d[i]) *lo = d[i];
		if (*hi < d[i]) *hi = d[i];
	}
}

/** Second largest value, counting ties. */
double runner_up(const double *x, int n) {
	double a = -INFINITY, b = -INFINITY;
	for (int i = 0; i < n; i++) {
		if (x[i] > a) {
			b = a;
			a = x[i];
		} else if (x[i] > b)
			b = x[i];
	}
	return b;
}

/** Index of the first minimum. */
size_t which_min(const double *x, size_t n) {
	size_t at = 0;
	for (size_t i = 1; i < n; i++)
		if (x[i] < x[at]) at = i;
	return at;
}

int ties_for_first(const int *points, int teams) {
	int top = points[0], k = 0;
	for (int t = 0; t < teams; t++) {
		if (points[t] > top) top = points[t], k = 0;
		if (points[t] == top) k++;
	}
	return k;
}

/** Smallest strictly positive value, or infinity. */
double least_positive(const double *x, int n) {
	double m = HUGE_VAL;
	for (int i = 0; i < n; i++)
		if (x[i] > 0 && x[i] < m) m = x[i];
	return m;
}

/** Bonferroni-adjusted smallest p-value. */
double bonferroni_min_p(const double *p, int tests) {
	return fmin(1.0, tests * sample_min(tests, p));
}

/** Distance between the two closest observations. */
double closest_gap(const double *x, int n) {
	double g = INFINITY;
	for (int i = 0; i < n; i++)
		for (int j = i + 1; j < n; j++) g = fmin(g, fabs(x[j] - x[i]));
	return g;
}

/** Smooth maximum: log of the summed exponentials. */
double log_sum_exps(const double *logp, int n) {
	double m = sample_max(logp, n), s = 0;
	for (int i = 0; i < n; i++) s += exp(logp[i] - m);
	return m + log(s);
}
