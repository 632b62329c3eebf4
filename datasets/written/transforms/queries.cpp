#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

// Number of values in [lo, hi].
long countWithin(std::span<const double> v, double lo, double hi) {
    return std::count_if(v.begin(), v.end(), [=](double x) { return lo <= x && x <= hi; });
}

bool hasRepeat(std::vector<int> ids) {
    std::sort(ids.begin(), ids.end());
    return std::adjacent_find(ids.begin(), ids.end()) != ids.end();
}

// True if any balance is below zero.
bool anyOverdrawn(const std::vector<double>& balances) {
    return std::any_of(balances.begin(), balances.end(), [](double b) { return b < 0; });
}

bool isAscending(const float* first, const float* last) { return std::is_sorted(first, last); }

// Position of the largest element.
std::size_t peakIndex(const std::vector<double>& v) {
    return std::max_element(v.begin(), v.end()) - v.begin();
}

// Second largest value, or the only one.
double runnerUp(std::vector<double> v) {
    if (v.size() < 2) return v.at(0);
    std::nth_element(v.begin(), v.end() - 2, v.end());
    return v[v.size() - 2];
}

// Best gain from one purchase and one later sale.
int bestTrade(const std::vector<int>& prices) {
    int cheapest = prices.front(), profit = 0;
    for (int p : prices) {
        cheapest = std::min(cheapest, p);
        profit = std::max(profit, p - cheapest);
    }
    return profit;
}

int commonDivisor(std::span<const int> values) {
    return std::accumulate(values.begin(), values.end(), 0, [](int g, int v) { return std::gcd(g, v); });
}

// Smallest positive integer that is not in the list.
int firstFreeId(const std::vector<int>& used) {
    int id = 1;
    while (std::find(used.begin(), used.end(), id) != used.end()) ++id;
    return id;
}

// Length of the common prefix.
std::size_t sharedPrefix(const std::vector<int>& a, const std::vector<int>& b) {
    return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
}

double tightestSpacing(std::vector<double> t) {
    std::sort(t.begin(), t.end());
    double gap = INFINITY;
    for (std::size_t i = 1; i < t.size(); ++i) gap = std::min(gap, t[i] - t[i - 1]);
    return gap;
}

// Coefficients of the product of two polynomials.
std::vector<long> polyProduct(const std::vector<long>& p, const std::vector<long>& q) {
    if (p.empty() || q.empty()) return {};
    std::vector<long> r(p.size() + q.size() - 1);
    for (std::size_t i = 0; i < p.size(); ++i)
        for (std::size_t j = 0; j < q.size(); ++j) r[i + j] += p[i] * q[j];
    return r;
}

// Four-point Walsh-Hadamard transform.
std::array<int, 4> hadamard4(const std::array<int, 4>& x) {
    const int a = x[0] + x[1], b = x[0] - x[1], c = x[2] + x[3], d = x[2] - x[3];
    return {a + c, b + d, a - c, b - d};
}

std::vector<float> signPattern(std::span<const float> x) {
    std::vector<float> s(x.size());
    std::transform(x.begin(), x.end(), s.begin(), [](float v) { return float((v > 0) - (v < 0)); });
    return s;
}

// Total price of an order.
double invoiceTotal(const std::vector<double>& price, const std::vector<double>& quantity) {
    const auto n = std::min(price.size(), quantity.size());
    return std::inner_product(price.begin(), price.begin() + n, quantity.begin(), 0.0);
}
