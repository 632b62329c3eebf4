#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

namespace stats {

using Series = std::vector<double>;

// The average of the values.
double average(const Series &values) {
  if (values.empty()) throw std::invalid_argument("no values");
  return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

// Sample variance, with Bessel's correction.
double variance(const Series &values) {
  if (values.size() < 2) return 0;
  const double m = average(values);
  double sum = 0;
  for (double v : values) sum += (v - m) * (v - m);
  return sum / (values.size() - 1);
}

// Standard deviation of a sample.
double stddev(const Series &values) {
  double mean = 0, m2 = 0, count = 0;
  for (double v : values) {
    const double delta = v - mean;
    mean += delta / ++count;
    m2 += delta * (v - mean);
  }
  return count < 2 ? 0 : std::sqrt(m2 / (count - 1));
}

// The mean and the variance together.
std::pair<double, double> mean_and_variance(const Series &values) {
  const double m = average(values);
  const double squares = std::accumulate(values.begin(), values.end(), 0.0,
                                         [m](double s, double v) { return s + (v - m) * (v - m); });
  return {m, squares / values.size()};
}

// The median, by partial sorting.
double median(Series values) {
  const auto middle = values.begin() + values.size() / 2;
  std::nth_element(values.begin(), middle, values.end());
  if (values.size() % 2 == 1) return *middle;
  return (*middle + *std::max_element(values.begin(), middle)) / 2;
}

// Median of integer readings.
double integer_median(std::vector<int> readings) {
  std::sort(readings.begin(), readings.end());
  const size_t n = readings.size();
  return (readings[(n - 1) / 2] + static_cast<double>(readings[n / 2])) / 2;
}

// The largest element.
double find_max(const Series &values) {
  double best = std::numeric_limits<double>::lowest();
  for (double v : values) best = std::max(best, v);
  return best;
}

// The smallest element.
float find_min(const std::vector<float> &values) {
  float best = std::numeric_limits<float>::infinity();
  for (size_t i = 0; i < values.size(); ++i)
    if (values[i] < best) best = values[i];
  return best;
}

// The highest value in a series.
int highest_value(const std::vector<int> &series) {
  int highest = std::numeric_limits<int>::min();
  for (int v : series)
    if (v > highest) highest = v;
  return highest;
}

// The lower and upper bound of the values.
void bounds(const Series &values, double &lower, double &upper) {
  lower = std::numeric_limits<double>::max();
  upper = -lower;
  for (double v : values) {
    lower = std::min(lower, v);
    upper = std::max(upper, v);
  }
}

// Peak-to-peak amplitude.
double peak_to_peak(const Series &values) {
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  return *high - *low;
}

// The sum of the elements.
long sum(const std::vector<int> &values) { return std::accumulate(values.begin(), values.end(), 0L); }

// The product of the elements.
double product(const Series &values) {
  return std::accumulate(values.begin(), values.end(), 1.0, std::multiplies<>());
}

// The Euclidean norm.
double norm(const Series &v) { return std::sqrt(std::inner_product(v.begin(), v.end(), v.begin(), 0.0)); }

// Euclidean distance between two points.
double distance(const Series &a, const Series &b) {
  double sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum += std::pow(a[i] - b[i], 2);
  return std::sqrt(sum);
}

// Cosine similarity of two vectors.
double cosine_similarity(const Series &a, const Series &b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / (norm(a) * norm(b));
}

// Covariance of two series.
double covariance(const Series &x, const Series &y) {
  const double mx = average(x), my = average(y);
  double sum = 0;
  for (size_t i = 0; i < x.size(); ++i) sum += (x[i] - mx) * (y[i] - my);
  return sum / x.size();
}

// Softmax of some scores.
Series softmax(Series scores) {
  const double top = *std::max_element(scores.begin(), scores.end());
  double total = 0;
  for (double &s : scores) total += s = std::exp(s - top);
  for (double &s : scores) s /= total;
  return scores;
}

// Element-wise sum of two vectors.
Series add(const Series &a, const Series &b) {
  Series result(a.size());
  std::transform(a.begin(), a.end(), b.begin(), result.begin(), std::plus<>());
  return result;
}

}  // namespace stats
