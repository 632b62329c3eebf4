/* A small statistics library with no known fault. Try: metarel mutate examples/stats.c */

#include <math.h>
#include <stddef.h>

/* The arithmetic mean. */
double mean(const double *x, size_t n) {
  double sum = 0;
  for (size_t i = 0; i < n; i++) {
    sum += x[i];
  }
  return sum / n;
}

/* The sample variance, in two passes. */
double variance(const double *x, size_t n) {
  double centre = mean(x, n);
  double squares = 0;
  for (size_t i = 0; i < n; i++) {
    double deviation = x[i] - centre;
    squares += deviation * deviation;
  }
  return squares / (n - 1);
}

/* The mean of x, where x[i] counts w[i] times. */
double weighted_mean(const double *x, const double *w, size_t n) {
  double sum = 0;
  double weight = 0;
  for (size_t i = 0; i < n; i++) {
    sum += w[i] * x[i];
    weight += w[i];
  }
  return sum / weight;
}

/* The largest value. */
double maximum(const double *x, size_t n) {
  double largest = -INFINITY;
  for (size_t i = 0; i < n; i++) {
    largest = fmax(largest, x[i]);
  }
  return largest;
}

/* The dot product of two vectors. */
double dot(const double *a, const double *b, size_t n) {
  double sum = 0;
  for (size_t i = 0; i < n; i++) {
    sum += a[i] * b[i];
  }
  return sum;
}

/* The Manhattan distance between two points. */
double manhattan(const double *a, const double *b, size_t n) {
  double sum = 0;
  for (size_t i = 0; i < n; i++) {
    sum += fabs(a[i] - b[i]);
  }
  return sum;
}

/* The Euclidean norm, without overflow on the way. */
double norm(const double *x, size_t n) {
  double length = 0;
  for (size_t i = 0; i < n; i++) {
    length = hypot(length, x[i]);
  }
  return length;
}

/* The running sum: out[i] = x[0] + ... + x[i]. */
void running_sum(const double *x, double *out, size_t n) {
  double sum = 0;
  for (size_t i = 0; i < n; i++) {
    sum += x[i];
    out[i] = sum;
  }
}

/* Turns scores into probabilities that sum to 1. */
void softmax(const double *x, double *out, size_t n) {
  double largest = maximum(x, n);
  double sum = 0;
  for (size_t i = 0; i < n; i++) {
    out[i] = exp(x[i] - largest);
    sum += out[i];
  }
  for (size_t i = 0; i < n; i++) {
    out[i] /= sum;
  }
}

/* Sorts into ascending order, in place. */
void insertion_sort(double *x, size_t n) {
  for (size_t i = 1; i < n; i++) {
    double item = x[i];
    size_t j = i;
    while (j > 0 && x[j - 1] > item) {
      x[j] = x[j - 1];
      j--;
    }
    x[j] = item;
  }
}
