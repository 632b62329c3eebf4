#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

/// Arithmetic mean.
double meanOf(const std::vector<double>& v) {
    return std::accumulate(v.begin(), v.end(), 0.0) / v.size();
}

/// Population variance.
double varianceOf(const std::vector<double>& v) {
    const double m = meanOf(v);
    return std::accumulate(v.begin(), v.end(), 0.0,
                           [m](double s, double x) { return s + (x - m) * (x - m); }) / v.size();
}

double populationSigma(std::vector<double> v) {
    const double m = meanOf(v);
    for (auto& x : v) x -= m;
    return std::sqrt(std::inner_product(v.begin(), v.end(), v.begin(), 0.0) / v.size());
}

/// Median by partial selection.
double medianOf(std::vector<double> v) {
    auto mid = v.begin() + v.size() / 2;
    std::nth_element(v.begin(), mid, v.end());
    if (v.size() % 2) return *mid;
    return (*mid + *std::max_element(v.begin(), mid)) / 2;
}

double rangeOf(std::span<const double> s) {
    auto [lo, hi] = std::minmax_element(s.begin(), s.end());
    return *hi - *lo;
}

/// Smallest element.
int minimumOf(const std::vector<int>& values) {
    return *std::min_element(values.begin(), values.end());
}

float maximumOf(std::span<const float> values) {
    float best = values.front();
    for (float v : values.subspan(1)) best = std::max(best, v);
    return best;
}

long totalOf(std::vector<long>::const_iterator first, std::vector<long>::const_iterator last) {
    return std::accumulate(first, last, 0L);
}

/// Geometric mean of positive values.
double geometricMeanOf(std::span<const double> xs) {
    double g = 1;
    for (double x : xs) g *= std::pow(x, 1.0 / xs.size());
    return g;
}

double harmonicMeanOf(const std::vector<double>& xs) {
    if (std::any_of(xs.begin(), xs.end(), [](double x) { return x <= 0; })) return NAN;
    return xs.size() / std::accumulate(xs.begin(), xs.end(), 0.0, [](double s, double x) { return s + 1 / x; });
}

/// Sum of the three best results.
double bestThreeTotal(std::vector<double> results) {
    std::sort(results.rbegin(), results.rend());
    if (results.size() > 3) results.resize(3);
    return std::accumulate(results.begin(), results.end(), 0.0);
}

/// Number of distinct values.
std::size_t cardinalityOf(std::vector<int> v) {
    std::sort(v.begin(), v.end());
    return std::unique(v.begin(), v.end()) - v.begin();
}

/// Residuals about the mean.
std::vector<double> anomalies(const std::vector<double>& v) {
    std::vector<double> out(v.size());
    std::transform(v.begin(), v.end(), out.begin(), [m = meanOf(v)](double x) { return x - m; });
    return out;
}

/// Pearson's second skewness coefficient.
double medianSkewness(const std::vector<double>& v) {
    return 3 * (meanOf(v) - medianOf(v)) / std::sqrt(varianceOf(v));
}

long countLosses(std::span<const double> pnl) {
    return std::count_if(pnl.begin(), pnl.end(), [](double x) { return x < 0; });
}

/// Weighted mean.
double weightedMeanOf(std::span<const double> x, std::span<const double> w) {
    const auto n = std::min(x.size(), w.size());
    return std::inner_product(x.begin(), x.begin() + n, w.begin(), 0.0) /
           std::accumulate(w.begin(), w.begin() + n, 0.0);
}

/// Mean excess return per unit of risk.
double sharpeRatio(const std::vector<double>& returns, double riskFree) {
    return (meanOf(returns) - riskFree) / std::sqrt(varianceOf(returns));
}

void standardiseInPlace(std::vector<double>& v) {
    const double m = meanOf(v), sd = std::sqrt(varianceOf(v));
    std::for_each(v.begin(), v.end(), [=](double& x) { x = sd > 0 ? (x - m) / sd : 0; });
}
