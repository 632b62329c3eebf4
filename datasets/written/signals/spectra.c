#include <math.h>
#include <stddef.h>

#define PI 3.14159265358979323846

// Direct Fourier transform of a real signal.
void real_dft(const double *x, int n, double *re, double *im) {
  for (int k = 0; k < n; k++) {
    re[k] = im[k] = 0;
    for (int t = 0; t < n; t++) {
      re[k] += x[t] * cos(2 * PI * k * t / n);
      im[k] -= x[t] * sin(2 * PI * k * t / n);
    }
  }
}

// Power at one angular frequency by Goertzel's recurrence.
double goertzel_power(const double *x, int n, double omega) {
  double c = 2 * cos(omega), s1 = 0, s2 = 0;
  while (n--) {
    double s = *x++ + c * s1 - s2;
    s2 = s1;
    s1 = s;
  }
  return s1 * s1 + s2 * s2 - c * s1 * s2;
}

double fundamental_amplitude(const double *cycle, int n) {
  double i = 0, q = 0;
  for (int t = 0; t < n; t++) {
    i += cycle[t] * cos(2 * PI * t / n);
    q += cycle[t] * sin(2 * PI * t / n);
  }
  return 2 * hypot(i, q) / n;
}

// Unnormalised DCT-II.
void cosine_transform(int n, const float *in, float *out) {
  for (int k = 0; k < n; k++) {
    double s = 0;
    for (int j = 0; j < n; j++) s += in[j] * cos(PI * (j + 0.5) * k / n);
    out[k] = s;
  }
}

// One Haar step on neighbouring pairs; an odd last sample is kept.
void haar_pairs(double *x, size_t n) {
  for (size_t i = 0; i + 1 < n; i += 2) {
    double a = x[i], b = x[i + 1];
    x[i] = (a + b) / sqrt(2);
    x[i + 1] = (a - b) / sqrt(2);
  }
}

long nyquist_bin(const int *x, int n) { return n <= 0 ? 0 : x[0] - nyquist_bin(x + 1, n - 1); }

// Centre of mass of a magnitude spectrum, in bins.
double centroid_bin(const double *mag, int bins) {
  double m0 = 0, m1 = 0;
  for (int k = 0; k < bins; k++) {
    m0 += mag[k];
    m1 += k * mag[k];
  }
  return m1 / m0;
}

// Geometric over arithmetic mean of a power spectrum.
double wiener_flatness(const double *pw, int bins) {
  double lg = 0, s = 0;
  for (const double *p = pw; p != pw + bins; ++p) lg += log(*p), s += *p;
  return exp(lg / bins) * bins / s;
}

// Bin below which 85 percent of the energy lies.
int rolloff_bin(const double *mag, int bins) {
  double total = 0, run = 0;
  for (int k = 0; k < bins; k++) total += mag[k] * mag[k];
  for (int k = 0; k < bins; k++)
    if ((run += mag[k] * mag[k]) >= 0.85 * total) return k;
  return bins - 1;
}

float onset_flux(const float *cur, const float *prev, int bins) {
  float f = 0;
  while (bins--) f += fmaxf(cur[bins] - prev[bins], 0);
  return f;
}

// Total harmonic distortion; amp[0] is the fundamental.
double harmonic_distortion(const double *amp, int n) {
  double h = 0;
  for (int k = 1; k < n; k++) h += amp[k] * amp[k];
  return sqrt(h) / fabs(amp[0]);
}

// Squared magnitudes of complex bins.
void bin_powers(const float *re, const float *im, float *pw, size_t n) {
  while (n--) pw[n] = re[n] * re[n] + im[n] * im[n];
}

void bin_phases(const double *re, const double *im, int n, double *ph) {
  for (int k = 0; k < n; k++) ph[k] = atan2(im[k], re[k]);
}

// Phase-locking value of two phase series.
double phase_locking(const double *a, const double *b, int n) {
  double c = 0, s = 0;
  for (int t = 0; t < n; t++) {
    c += cos(a[t] - b[t]);
    s += sin(a[t] - b[t]);
  }
  return sqrt(c * c + s * s) / n;
}

// Signed area swept by an I/Q trajectory.
double iq_swept_area(const double *i, const double *q, int n) {
  double a = 0;
  for (int t = 1; t < n; t++) a += i[t - 1] * q[t] - q[t - 1] * i[t];
  return a / 2;
}
