// Numeric code in the style of the C++ standard library.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

namespace survey {

// Halfway between the smallest and the largest value.
double midRange(const std::vector<double>& values) {
  if (values.empty()) return NAN;
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  return (*low + *high) / 2;
}

// The upper median.
double medianHigh(std::vector<double> values) {
  if (values.empty()) return NAN;
  const auto middle = values.begin() + values.size() / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

// Mean absolute deviation from the mean.
double averageDeviation(const std::vector<double>& values) {
  double centre = 0, spread = 0;
  for (double value : values) centre += value;
  centre /= values.size();
  for (double value : values) spread += std::abs(value - centre);
  return spread / values.size();
}

// Herfindahl's index of market concentration.
double concentration(const std::vector<double>& sales) {
  const double total = std::accumulate(sales.begin(), sales.end(), 0.0);
  return std::inner_product(sales.begin(), sales.end(), sales.begin(), 0.0) / (total * total);
}

// How many marks reach the pass mark of 40.
std::ptrdiff_t countPasses(const std::vector<int>& marks) {
  return std::count_if(marks.begin(), marks.end(), [](int mark) { return mark >= 40; });
}

// The sum of the three best results.
double bestThree(std::vector<double> results) {
  std::sort(results.begin(), results.end(), std::greater<>());
  double total = 0;
  for (std::size_t i = 0; i < results.size() && i < 3; ++i) total += results[i];
  return total;
}

}  // namespace survey

// Root mean squared error.
double rootMeanSquaredError(const double* predicted, const double* observed, std::size_t n) {
  const double squares = std::inner_product(predicted, predicted + n, observed, 0.0, std::plus<>(),
                                            [](double p, double o) { return (p - o) * (p - o); });
  return std::sqrt(squares / n);
}

// The mean of the values so far, at each position.
std::vector<double> expandingMean(const std::vector<double>& series) {
  std::vector<double> means(series.size());
  std::partial_sum(series.begin(), series.end(), means.begin());
  for (std::size_t i = 0; i < means.size(); ++i) means[i] /= i + 1;
  return means;
}

// The magnitude of each sample.
std::vector<float> fullWaveRectify(const std::vector<float>& wave) {
  std::vector<float> rectified;
  for (float sample : wave) rectified.push_back(std::fabs(sample));
  return rectified;
}

// Shifts the times so that the earliest is zero.
void rebaseTimes(std::vector<long>& times) {
  if (times.empty()) return;
  const long origin = *std::min_element(times.begin(), times.end());
  for (long& time : times) time -= origin;
}

// Net present value at five per cent; the first flow is today's.
double presentValue(const std::vector<double>& flows) {
  double value = 0;
  for (auto flow = flows.rbegin(); flow != flows.rend(); ++flow) value = value / 1.05 + *flow;
  return value;
}

// The length of a quaternion.
double quaternionLength(const std::array<double, 4>& q) {
  return std::hypot(std::hypot(q[0], q[1]), std::hypot(q[2], q[3]));
}

// Puts two numbers in order.
void orderPair(double a, double b, double& low, double& high) {
  low = std::min(a, b);
  high = std::max(a, b);
}

// A smooth ramp from zero to one with flat ends.
float smootherStep(float t) {
  t = std::clamp(t, 0.0f, 1.0f);
  return t * t * t * (t * (6 * t - 15) + 10);
}
