#include <math.h>
#include <stddef.h>

/* Weighted arithmetic mean. */
double weighted_avg(const double *x, const double *w, size_t n) {
  double sw = 0, swx = 0;
  for (size_t i = 0; i < n; i++) {
    sw += w[i];
    swx += w[i] * x[i];
  }
  return swx / sw;
}

float grade_point_average(int courses, const float *credits, const float *grade) {
  float all = 0, gpa = 0;
  for (int c = 0; c < courses; c++) all += credits[c];
  while (courses--) gpa += grade[courses] * (credits[courses] / all);
  return gpa;
}

/* Weighted variance by West's update; non-positive weights are skipped. */
double west_variance(const double *x, const double *w, int n) {
  double sw = 0, m = 0, s = 0;
  for (int i = 0; i < n; i++) {
    if (w[i] <= 0) continue;
    double d = x[i] - m;
    sw += w[i];
    m += d * (w[i] / sw);
    s += w[i] * d * (x[i] - m);
  }
  return s / sw;
}

/* Kish's effective sample size. */
double kish_size(const double *w, int n) {
  double a = 0, b = 0;
  for (int i = 0; i < n; i++) a += w[i], b += w[i] * w[i];
  return a * a / b;
}

/* Fixed-effect pooled estimate and its standard error. */
void inverse_variance_pool(const double *est, const double *se, int k, double *pooled, double *err) {
  double prec = 0, acc = 0;
  for (int i = 0; i < k; i++) {
    double w = 1 / (se[i] * se[i]);
    prec += w;
    acc += w * est[i];
  }
  *pooled = acc / prec;
  *err = sqrt(1 / prec);
}

double fused_variance(const double *var, const double *end) {
  double info = 0;
  for (; var < end; ++var) info += 1 / *var;
  return 1 / info;
}

/* Shannon entropy in bits of a table of counts. */
double count_entropy(const unsigned *freq, int bins) {
  double total = 0, h = 0;
  for (int b = 0; b < bins; b++) total += freq[b];
  for (int b = 0; b < bins; b++)
    if (freq[b]) h -= freq[b] / total * log2(freq[b] / total);
  return h;
}

/* Entropy in nats of a probability vector. */
double entropy_nats(const double *p, size_t n) {
  double h = 0;
  for (; n; n--, p++) h += *p > 0 ? -*p * log(*p) : 0;
  return h;
}

/* Gini coefficient of incomes. */
double income_gini(const double *inc, int n) {
  double diff = 0, sum = 0;
  for (int i = 0; i < n; i++) {
    sum += inc[i];
    for (int j = 0; j < i; j++) diff += fabs(inc[i] - inc[j]);
  }
  return diff / (n * sum);
}

/* Herfindahl market concentration. */
double herfindahl(const double *sales, int firms) {
  double market = 0, h = 0;
  for (int f = 0; f < firms; f++) market += sales[f];
  for (int f = 0; f < firms; f++) h += pow(sales[f] / market, 2);
  return h;
}

double theil_t(const double *y, int n) {
  double mu = 0, t = 0;
  for (int i = 0; i < n; i++) mu += y[i];
  mu /= n;
  for (int i = 0; i < n; i++) t += y[i] / mu * log(y[i] / mu);
  return t / n;
}

/* Share of the most abundant species. */
double berger_parker(const unsigned *abundance, size_t species) {
  unsigned long all = 0, top = 0;
  for (size_t s = 0; s < species; s++) {
    all += abundance[s];
    if (top < abundance[s]) top = abundance[s];
  }
  return all ? (double)top / all : 0;
}

/* Pearson's goodness-of-fit statistic. */
double chi_square_fit(const double *observed, const double *expected, int cells) {
  double chi = 0;
  for (int c = 0; c < cells; c++) {
    double d = observed[c] - expected[c];
    chi += d * d / expected[c];
  }
  return chi;
}

/* Fisher's statistic for combining p-values. */
double fisher_combined(const double *p, int k) {
  if (k <= 0) return 0;
  return fisher_combined(p, k - 1) - 2 * log(p[k - 1]);
}

double stouffer_z(const double *z, int studies) {
  double s = 0;
  for (int i = 0; i < studies; i++) s += z[i];
  return s / sqrt(studies);
}

/* Product of independent likelihood ratios. */
long double joint_bayes_factor(const double *lr, int n) {
  long double bf = 1;
  while (n-- > 0) bf *= lr[n];
  return bf;
}

/* Ratio of two survey totals. */
double ratio_estimator(const double *y, const double *x, int n) {
  double ty = 0, tx = 0;
  for (int i = 0; i < n; i++) ty += y[i], tx += x[i];
  return ty / tx;
}
