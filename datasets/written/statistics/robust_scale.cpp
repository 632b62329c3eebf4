#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

using Sample = std::vector<double>;

// Median by a full sort.
double middle_value(Sample s) {
  std::sort(s.begin(), s.end());
  return 0.5 * (s[(s.size() - 1) / 2] + s[s.size() / 2]);
}

// Unscaled median absolute deviation.
double raw_mad(Sample s) {
  const double m = middle_value(s);
  for (double &x : s) x = std::abs(x - m);
  return middle_value(s);
}

// Sum of absolute deviations from the median.
double l1_dispersion(const Sample &s) {
  double m = middle_value(s), cost = 0;
  for (auto it = s.begin(); it != s.end(); ++it) cost += std::abs(*it - m);
  return cost;
}

// Median over points of the median distance to all points.
double sn_scale(const Sample &s) {
  Sample outer;
  for (double a : s) {
    Sample inner;
    for (double b : s) inner.push_back(std::abs(a - b));
    outer.push_back(middle_value(inner));
  }
  return 1.1926 * middle_value(outer);
}

// Huber M-estimate of location.
double huber_location(const Sample &s) {
  double mu = middle_value(s);
  const double k = 2 * raw_mad(s);
  for (int iter = 0; iter < 25; ++iter) {
    double step = 0;
    for (double x : s) step += std::clamp(x - mu, -k, k);
    mu += step / s.size();
  }
  return mu;
}

Sample modified_z_scores(const Sample &s) {
  const double m = middle_value(s), mad = raw_mad(s);
  Sample z;
  for (double x : s) z.push_back(0.6745 * (x - m) / mad);
  return z;
}

// Median of the slopes between all pairs of points in time.
double sen_slope(const Sample &y) {
  Sample slopes;
  for (std::size_t j = 1; j < y.size(); ++j)
    for (std::size_t i = 0; i < j; ++i) slopes.push_back((y[j] - y[i]) / (j - i));
  return slopes.empty() ? 0.0 : middle_value(slopes);
}

// Median of all differences between two samples.
double location_shift(const Sample &a, const Sample &b) {
  Sample d;
  for (double x : a)
    for (double y : b) d.push_back(x - y);
  return middle_value(d);
}

// Mean loss over the worst tenth of the returns.
double expected_shortfall(Sample r) {
  const std::size_t k = (r.size() + 9) / 10;
  std::partial_sort(r.begin(), r.begin() + k, r.end());
  return -std::accumulate(r.begin(), r.begin() + k, 0.0) / k;
}

double dixon_q(Sample s) {
  if (s.size() < 3) return NAN;
  std::sort(s.begin(), s.end());
  return std::max(s[1] - s[0], s.back() - s[s.size() - 2]) / (s.back() - s.front());
}

// Average of the two hinges.
double midhinge(Sample s) {
  std::stable_sort(s.begin(), s.end());
  const auto q = s.size() / 4;
  return (s[q] + s[s.size() - 1 - q]) / 2;
}

// Competition ranks, 1 for the smallest.
std::vector<int> competition_ranks(const Sample &s) {
  Sample sorted(s);
  std::sort(sorted.begin(), sorted.end());
  std::vector<int> r;
  for (double x : s) r.push_back(1 + (std::lower_bound(sorted.begin(), sorted.end(), x) - sorted.begin()));
  return r;
}

void censor_below(Sample &s, double detection_limit) {
  std::replace_if(s.begin(), s.end(), [&](double x) { return x < detection_limit; }, detection_limit);
}

// Size factors: each value over the median.
Sample median_normalised(Sample s) {
  const double m = middle_value(s);
  for (auto &x : s) x /= m;
  return s;
}

// Lorenz curve ordinates.
Sample lorenz_curve(Sample income) {
  std::sort(income.begin(), income.end());
  std::partial_sum(income.begin(), income.end(), income.begin());
  const double total = income.back();
  for (auto &c : income) c /= total;
  return income;
}

int robust_outlier_count(const Sample &s) {
  const double m = middle_value(s), cut = 4.4478 * raw_mad(s);
  return std::count_if(s.begin(), s.end(), [=](double x) { return std::abs(x - m) > cut; });
}

// Number of items sharing the most common value.
int modal_frequency(const std::vector<int> &v) {
  int best = 0;
  for (int x : v) best = std::max<int>(best, std::count(v.begin(), v.end(), x));
  return best;
}
