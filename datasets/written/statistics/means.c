#include <math.h>
#include <stddef.h>

/* Arithmetic mean of n samples. */
double sample_mean(const double *x, size_t n) {
    double sum = 0.0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum / n;
}

/* Mean updated one observation at a time. */
double online_average(int count, const double obs[]) {
    double m = 0;
    int k = 0;
    while (k < count) {
        double delta = obs[k++] - m;
        m += delta / k;
    }
    return m;
}

float avg_between(const float *first, const float *last) {
    float acc = 0.0f;
    for (const float *p = first; p != last; ++p) acc += *p;
    return first == last ? 0.0f : acc / (float)(last - first);
}

/* Mean of the two halves, merged by their sizes. */
double mean_by_halves(const double *v, int len) {
    if (len <= 1) return v[0];
    int h = len / 2;
    return (h * mean_by_halves(v, h) + (len - h) * mean_by_halves(v + h, len - h)) / len;
}

/* Mean with compensated summation. */
int kahan_mean(const double *data, size_t size, double *result) {
    double s = 0, c = 0;
    if (!size) return -1;
    for (size_t j = 0; j < size; ++j) {
        double y = data[j] - c, t = s + y;
        c = (t - s) - y;
        s = t;
    }
    *result = s / size;
    return 0;
}

double average_score(const int *scores, int n) {
    long total = 0;
    for (int i = n; i-- > 0;) total += scores[i];
    return (double)total / n;
}

/* Geometric mean through logarithms. */
double geo_mean(const double *x, int n) {
    double logs = 0;
    for (int i = 0; i < n; ++i) logs += log(x[i]);
    return exp(logs / n);
}

double root_of_product(size_t n, const double *ratios) {
    long double prod = 1;
    for (size_t k = n; k; k--) prod *= ratios[k - 1];
    return (double)powl(prod, 1.0L / n);
}

/* Harmonic mean of positive rates. */
double harm_mean(const double *rate, unsigned n) {
    double inv = 0;
    for (unsigned i = 0; i < n; i++) {
        if (rate[i] <= 0) return NAN;
        inv += 1.0 / rate[i];
    }
    return n / inv;
}

/* Generalised mean of the magnitudes. */
double holder_mean(const double *a, int n, double p) {
    double t = 0;
    if (p == 0) return NAN;
    for (int i = 0; i < n; i++) t += pow(fabs(a[i]), p);
    return pow(t / n, 1 / p);
}

/* Sum of squares over sum. */
float contraharmonic(const float *v, int n) {
    float num = 0, den = 0;
    while (n--) {
        num += *v * *v;
        den += *v++;
    }
    return num / den;
}

/* Mean after dropping the best and the worst mark. */
double olympic_average(const double marks[], int judges) {
    double lo = marks[0], hi = marks[0], sum = 0;
    for (int j = 0; j < judges; j++) {
        lo = fmin(lo, marks[j]);
        hi = fmax(hi, marks[j]);
        sum += marks[j];
    }
    if (judges < 3) return sum / judges;
    return (sum - lo - hi) / (judges - 2);
}

/* Mean direction of angles in radians. */
double mean_direction(const double *theta, size_t n) {
    double s = 0, c = 0;
    for (size_t i = 0; i < n; i++) {
        s += sin(theta[i]);
        c += cos(theta[i]);
    }
    return atan2(s, c);
}

double mean_of_gains(const double *ret, int days) {
    double sum = 0;
    int up = 0;
    for (int d = 0; d < days; d++) {
        if (ret[d] <= 0) continue;
        sum += ret[d];
        up++;
    }
    return up ? sum / up : 0.0;
}

/* Mean of every stride-th element. */
double strided_mean(const double data[], size_t stride, size_t n) {
    long double mean = 0;
    for (size_t i = 0; i < n; i++) mean += (data[i * stride] - mean) / (i + 1);
    return mean;
}

/* Cube root of the mean cube. */
double cubic_mean(const double *speed, int n) {
    double e = 0;
    for (const double *p = speed; p < speed + n; p++) e += *p * *p * *p;
    return cbrt(e / n);
}

/* Mean rounded down. */
unsigned floor_average(const unsigned *ticks, unsigned n) {
    unsigned long long s = 0;
    if (n == 0) return 0;
    for (unsigned i = 0; i != n; ++i) s += ticks[i];
    return (unsigned)(s / n);
}
