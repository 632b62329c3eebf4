/* Whole-array transforms and queries. */
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/* Sorts in ascending order with a shrinking gap. */
void comb_sort(double *a, int n) {
  bool swapped = true;
  for (int gap = n; gap > 1 || swapped;) {
    gap = gap > 1 ? gap * 10 / 13 : 1;
    swapped = false;
    for (int i = 0; i + gap < n; i++)
      if (a[i] > a[i + gap]) {
        double t = a[i];
        a[i] = a[i + gap];
        a[i + gap] = t;
        swapped = true;
      }
  }
}

static int higher_first(const void *l, const void *r) {
  return *(const int *)l < *(const int *)r ? 1 : *(const int *)l > *(const int *)r ? -1 : 0;
}

/* Orders scores from the best to the worst. */
void leaderboard(int *scores, size_t players) { qsort(scores, players, sizeof(int), higher_first); }

/* Moves every element one place to the left; the first goes last. */
void rotate_once(long *ring, int n) {
  long first = ring[0];
  for (int i = 1; i < n; i++) ring[i - 1] = ring[i];
  ring[n - 1] = first;
}

/* Reverses the samples in place. */
void play_backwards(float *samples, size_t n) {
  for (float *lo = samples, *hi = samples + n; lo + 1 < hi; lo++) {
    float keep = *--hi;
    *hi = *lo;
    *lo = keep;
  }
}

/* Layer normalisation without learned parameters. */
void layer_norm(float *out, const float *in, int dim) {
  double mean = 0, var = 0;
  for (int i = 0; i < dim; i++) mean += in[i];
  mean /= dim;
  for (int i = 0; i < dim; i++) var += (in[i] - mean) * (in[i] - mean);
  double inv = 1 / sqrt(var / dim + 1e-5);
  for (int i = 0; i < dim; i++) out[i] = (float)((in[i] - mean) * inv);
}

/* Scales so that the largest magnitude is one. Silence stays silent. */
void normalise_peak(double *v, size_t n) {
  double peak = 0;
  for (size_t i = 0; i < n; i++)
    if (fabs(v[i]) > peak) peak = fabs(v[i]);
  if (peak == 0) return;
  for (size_t i = 0; i < n; i++) v[i] /= peak;
}

/* Each amount as a percentage of the total. */
void percent_shares(const double *amount, double *share, int n) {
  double total = 0;
  for (int i = 0; i < n; i++) total += amount[i];
  for (int i = 0; i < n; i++) share[i] = 100 * amount[i] / total;
}

/* Logarithms of the softmax probabilities. */
void log_probabilities(const double *logits, double *out, int n) {
  double top = -INFINITY, z = 0;
  for (int i = 0; i < n; i++) top = logits[i] > top ? logits[i] : top;
  for (int i = 0; i < n; i++) z += exp(logits[i] - top);
  for (int i = 0; i < n; i++) out[i] = logits[i] - top - log(z);
}

/* ReLU capped at six, in place. */
void relu6_inplace(float *act, int n) {
  for (; n > 0; n--, act++) *act = *act < 0 ? 0 : *act > 6 ? 6 : *act;
}

/* Shrinks each coefficient towards zero by a quarter. */
void shrink_coefficients(const double *in, double *out, int n) {
  for (int i = 0; i < n; i++) out[i] = copysign(fmax(fabs(in[i]) - 0.25, 0.0), in[i]);
}

/* y += alpha * x, unrolled by four. */
void add_scaled(int n, double alpha, const double *x, double *y) {
  int i, blocks = n & ~3;
  for (i = 0; i < blocks; i += 4) {
    y[i] += alpha * x[i];
    y[i + 1] += alpha * x[i + 1];
    y[i + 2] += alpha * x[i + 2];
    y[i + 3] += alpha * x[i + 3];
  }
  for (; i < n; i++) y[i] += alpha * x[i];
}

/* Element-wise product. */
void hadamard(const float *restrict a, const float *restrict b, float *restrict out, unsigned n) {
  unsigned pairs = n >> 1;
  while (pairs--) {
    *out++ = *a++ * *b++;
    *out++ = *a++ * *b++;
  }
  if (n & 1) *out = *a * *b;
}

/* Element-wise maximum. */
void upper_envelope(const double *a, const double *b, double *out, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] >= b[i] ? a[i] : b[i];
}

/* What remains to be paid from each instalment on. */
void suffix_totals(const int *instalment, long *remaining, int n) {
  long acc = 0;
  while (n--) remaining[n] = acc += instalment[n];
}

/* The best time so far after each attempt. */
void personal_bests(const double *seconds, double *best, int attempts) {
  for (int i = 0; i < attempts; i++)
    best[i] = i > 0 && best[i - 1] < seconds[i] ? best[i - 1] : seconds[i];
}

/* Central differences inside, one-sided ones at the ends. */
void numeric_gradient(const double *f, double *df, int n) {
  if (n < 2) {
    if (n == 1) df[0] = 0;
    return;
  }
  df[0] = f[1] - f[0];
  for (int i = 1; i < n - 1; i++) df[i] = (f[i + 1] - f[i - 1]) / 2;
  df[n - 1] = f[n - 1] - f[n - 2];
}

/* The largest sum of a non-empty run of neighbours. */
long best_streak(const int *gain, int n) {
  long ending = gain[0], best = gain[0];
  for (int i = 1; i < n; i++) {
    ending = ending > 0 ? ending + gain[i] : gain[i];
    if (ending > best) best = ending;
  }
  return best;
}

/* The number of different values. */
int cardinality(const int *v, int n) {
  int distinct = 0;
  for (int i = 0; i < n; i++) {
    int j = 0;
    while (v[j] != v[i]) j++;
    distinct += j == i;
  }
  return distinct;
}

/* Water that a skyline of walls holds after rain. */
long trapped_water(const int *wall, int n) {
  long water = 0;
  int lo = 0, hi = n - 1, left = wall[lo], right = wall[hi];
  while (lo < hi) {
    if (left < right) {
      if (wall[++lo] > left) left = wall[lo];
      water += (long)left - wall[lo];
    } else {
      if (wall[--hi] > right) right = wall[hi];
      water += (long)right - wall[hi];
    }
  }
  return water;
}
