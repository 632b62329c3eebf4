#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

using std::size_t;

/// Euclidean norm.
double twoNorm(const std::vector<double>& v) {
    return std::sqrt(std::inner_product(v.begin(), v.end(), v.begin(), 0.0));
}

double oneNorm(std::span<const double> v) {
    return std::accumulate(v.begin(), v.end(), 0.0, [](double s, double x) { return s + std::abs(x); });
}

/// Maximum norm.
float infinityNorm(std::span<const float> v) {
    auto [lo, hi] = std::minmax_element(v.begin(), v.end());
    return std::max(-*lo, *hi);
}

double innerProductOf(const double* first, const double* last, const double* other) {
    return std::inner_product(first, last, other, 0.0);
}

/// Euclidean distance over the shared coordinates.
double pointDistance(const std::vector<double>& a, const std::vector<double>& b) {
    std::vector<double> d(std::min(a.size(), b.size()));
    for (size_t i = 0; i < d.size(); ++i) d[i] = a[i] - b[i];
    return twoNorm(d);
}

/// Manhattan distance.
int manhattanSteps(std::span<const int> a, std::span<const int> b) {
    int steps = 0;
    for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end(); ++i, ++j) steps += std::abs(*i - *j);
    return steps;
}

double maxAbsDifference(const double* a, const double* b, size_t n) {
    return std::inner_product(a, a + n, b, 0.0, [](double m, double d) { return std::max(m, d); },
                              [](double x, double y) { return std::abs(x - y); });
}

/// Hamming distance.
size_t hammingOf(const long* a, const long* b, size_t n) {
    return n - std::inner_product(a, a + n, b, size_t{0}, std::plus<>(), std::equal_to<>());
}

/// Unit vector in the direction of v.
std::vector<double> directionOf(std::vector<double> v) {
    if (const double len = twoNorm(v); len > 0)
        for (double& x : v) x /= len;
    return v;
}

/// One minus the cosine similarity.
double cosineDistance(const std::vector<double>& a, const std::vector<double>& b) {
    if (a.size() != b.size()) return NAN;
    return 1 - std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / (twoNorm(a) * twoNorm(b));
}

/// Coordinate-wise absolute differences.
std::vector<float> absoluteGaps(std::span<const float> a, std::span<const float> b) {
    std::vector<float> out;
    for (size_t i = 0; i < a.size() && i < b.size(); ++i) out.push_back(std::abs(a[i] - b[i]));
    return out;
}
