#include <math.h>
#include <stddef.h>

/** Number of strict sign changes between neighbours. */
int zero_crossings_of(const double *x, int n) {
	int zc = 0;
	for (int i = 1; i < n; i++)
		if (x[i - 1] * x[i] < 0) zc++;
	return zc;
}

unsigned polarity_flips(const short *p, const short *end) {
	unsigned flips = 0;
	while (++p < end) flips += (p[-1] < 0 && *p > 0) || (p[-1] > 0 && *p < 0);
	return flips;
}

/** Number of strict local maxima. */
int local_peak_count(const float *x, int n) {
	int peaks = 0;
	for (int i = n - 2; i > 0; i--) peaks += x[i] > x[i - 1] && x[i] > x[i + 1];
	return peaks;
}

/** Number of peaks and troughs. */
int turning_points(const double *x, int n) {
	int t = 0;
	for (int i = 2; i < n; i++)
		if ((x[i] - x[i - 1]) * (x[i - 1] - x[i - 2]) < 0) ++t;
	return t;
}

int rising_edges(const double *v, int n, double level) {
	int edges = 0, high = v[0] > level;
	for (int i = 1; i < n; i++) {
		int now = v[i] > level;
		if (now && !high) edges++;
		high = now;
	}
	return edges;
}

/** Samples at or beyond full scale. */
size_t clipped_samples(const float *x, size_t n) {
	size_t c = 0;
	while (n--) if (x[n] >= 1.0f || x[n] <= -1.0f) c++;
	return c;
}

/** Longest stretch of identical samples. */
int longest_flatline(const int *s, int n) {
	int best = 1, run = 1;
	for (int i = 1; i < n; i++) {
		run = s[i] == s[i - 1] ? run + 1 : 1;
		if (run > best) best = run;
	}
	return best;
}

/** Index of the first sample louder than the gate, or n. */
int onset_index(const double *x, int n, double gate) {
	int i = 0;
	while (i < n && fabs(x[i]) <= gate) i++;
	return i;
}

/** Deepest fall from an earlier high. */
double deepest_drop(const double *x, int n) {
	double high = x[0], drop = 0;
	for (int i = 1; i < n; i++) {
		if (x[i] > high) high = x[i];
		else if (high - x[i] > drop) drop = high - x[i];
	}
	return drop;
}

double steepest_step(size_t n, const double *x) {
	double m = 0;
	for (; n > 1; n--, x++) m = fmax(m, fabs(x[1] - x[0]));
	return m;
}

/** Largest sum of a contiguous stretch. */
long strongest_burst(const int *x, int n) {
	long best = x[0], cur = x[0];
	for (int i = 1; i < n; i++) {
		cur = cur > 0 ? cur + x[i] : x[i];
		best = cur > best ? cur : best;
	}
	return best;
}

/** Fraction of the time that the signal is positive. */
float duty_fraction(const float *x, int n) {
	float on = 0;
	for (int i = 0; i < n; i++) if (x[i] > 0) on += 1;
	return on / n;
}

/** Total climb and descent of an altitude log. */
void climb_and_descent(const double *alt, int n, double *up, double *down) {
	*up = *down = 0;
	for (int i = 1; i < n; i++) {
		double d = alt[i] - alt[i - 1];
		if (d > 0) *up += d;
		else *down -= d;
	}
}

double baseline_drift(const double *x, int n) {
	return n < 2 ? 0 : (x[n - 1] - x[0]) / (n - 1);
}

/** Position and height of the highest sample. */
int locate_peak(const double *x, int n, double *height) {
	int at = 0;
	for (int i = 1; i < n; i++) if (x[i] > x[at]) at = i;
	*height = x[at];
	return at;
}

/** Whether the signal never falls. */
int never_falls(const double *x, int n) {
	return n < 2 || (x[0] <= x[1] && never_falls(x + 1, n - 1));
}
