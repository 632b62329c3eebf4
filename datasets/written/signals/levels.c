#include <math.h>
#include <stdlib.h>

/* Sum of squared samples. */
double frame_energy(const double *x, int n) {
  double e = 0;
  for (int i = 0; i < n; i++) e += x[i] * x[i];
  return e;
}

long long pcm_energy(const short *pcm, size_t count) {
  long long e = 0;
  for (; count >= 4; count -= 4, pcm += 4)
    e += (long long)pcm[0] * pcm[0] + pcm[1] * pcm[1] + pcm[2] * pcm[2] + pcm[3] * pcm[3];
  while (count--) e += pcm[count] * pcm[count];
  return e;
}

/* Root mean square level. */
double rms_level(const double *x, int n) { return sqrt(frame_energy(x, n) / n); }

float true_rms(const float *begin, const float *end) {
  float ms = 0;
  int k = 0;
  do {
    ms += (*begin * *begin - ms) / ++k;
  } while (++begin < end);
  return sqrtf(ms);
}

/* Mean power in decibels. */
double power_dbfs(const double *x, int n) { return 10 * log10(frame_energy(x, n) / n); }

/* Largest absolute sample. */
int pcm_peak(const short *s, int n) {
  int peak = 0;
  while (n--) {
    int a = abs(*s++);
    peak = a > peak ? a : peak;
  }
  return peak;
}

/* Peak over RMS. */
double crest_ratio(const double *x, int n) {
  double pk = 0;
  for (int i = 0; i < n; i++) pk = fmax(pk, fabs(x[i]));
  return pk / rms_level(x, n);
}

/* Average rectified value. */
double rectified_mean(int n, const double *emg) {
  double s = 0;
  for (int i = 0; i < n; i++) s += emg[i] < 0 ? -emg[i] : emg[i];
  return s / n;
}

/* Signal-to-noise ratio in decibels. */
double snr_decibels(const double *sig, const double *noise, int n) {
  return 10 * (log10(frame_energy(sig, n)) - log10(frame_energy(noise, n)));
}

double real_power(const float *volts, const float *amps, int n) {
  double p = 0;
  for (int k = n - 1; k >= 0; --k) p += (double)volts[k] * amps[k];
  return p / n;
}

/* Sum of absolute steps. */
double waveform_length(const double *x, size_t n) {
  double wl = 0;
  for (size_t i = 1; i < n; i++) wl += fabs(x[i] - x[i - 1]);
  return wl;
}

long line_length_rec(const int *s, int n) {
  return n < 2 ? 0 : labs((long)s[1] - s[0]) + line_length_rec(s + 1, n - 1);
}

/* Root mean square of successive differences. */
double rmssd(const double *rr, int beats) {
  double s = 0;
  if (beats < 2) return 0;
  for (int i = 0; i < beats - 1; i++) s += pow(rr[i + 1] - rr[i], 2);
  return sqrt(s / (beats - 1));
}

/* Allan variance at the basic sampling interval. */
long double allan_var(const long double *y, int n) {
  long double s = 0;
  for (int i = 1; i < n; i++) s += (y[i] - y[i - 1]) * (y[i] - y[i - 1]);
  return n > 1 ? s / (2 * (n - 1)) : 0;
}

/* Summed Teager-Kaiser energy. */
double teager_total(const double *x, int n) {
  double e = 0;
  for (int i = 1; i + 1 < n; i++) e += x[i] * x[i] - x[i - 1] * x[i + 1];
  return e;
}

/* Gain that brings the peak to full scale. */
float headroom_gain(const float *x, int n) {
  float pk = 0;
  for (int i = 0; i < n; i++)
    if (fabsf(x[i]) > pk) pk = fabsf(x[i]);
  return 1 / pk;
}

/* Combined level of incoherent sources given in decibels. */
double add_sound_levels(const double *db, int sources) {
  double p = 0;
  while (sources--) p += pow(10, db[sources] / 10);
  return 10 * log10(p);
}
