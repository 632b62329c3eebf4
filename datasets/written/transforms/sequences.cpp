#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

using Series = std::vector<double>;

// Ascending copy.
Series sortedCopy(Series v) {
    std::sort(v.begin(), v.end());
    return v;
}

void rotateSort(std::span<int> s) {
    for (auto it = s.begin(); it != s.end(); ++it)
        std::rotate(std::upper_bound(s.begin(), it, *it), it, it + 1);
}

// Order by absolute value, keeping ties in place.
void sortByMagnitude(Series& v) {
    std::stable_sort(v.begin(), v.end(), [](double a, double b) { return std::abs(a) < std::abs(b); });
}

Series reversedSeries(const Series& v) { return Series(v.rbegin(), v.rend()); }

// The different values, ascending.
std::vector<int> uniqueLevels(std::vector<int> v) {
    std::sort(v.begin(), v.end());
    v.erase(std::unique(v.begin(), v.end()), v.end());
    return v;
}

// Indices that would sort the values.
std::vector<int> sortingOrder(const Series& v) {
    std::vector<int> idx(v.size());
    std::iota(idx.begin(), idx.end(), 0);
    std::stable_sort(idx.begin(), idx.end(), [&](int a, int b) { return v[a] < v[b]; });
    return idx;
}

// Softmax of the action values.
Series actionProbabilities(Series q) {
    if (q.empty()) return q;
    const double top = *std::max_element(q.begin(), q.end());
    for (double& v : q) v = std::exp(v - top);
    const double z = std::accumulate(q.begin(), q.end(), 0.0);
    for (double& v : q) v /= z;
    return q;
}

void normalizeEmbedding(std::span<float> e) {
    const float len = std::sqrt(std::inner_product(e.begin(), e.end(), e.begin(), 0.0f));
    if (len > 0) std::transform(e.begin(), e.end(), e.begin(), [len](float v) { return v / len; });
}

// Min-max scaling to [0, 1].
Series featureScale(const Series& v) {
    Series out;
    if (v.empty()) return out;
    auto [lo, hi] = std::minmax_element(v.begin(), v.end());
    for (double x : v) out.push_back(*hi == *lo ? 0.0 : (x - *lo) / (*hi - *lo));
    return out;
}

// Balance after each transaction.
Series runningBalance(const Series& amounts) {
    Series out(amounts.size());
    std::partial_sum(amounts.begin(), amounts.end(), out.begin());
    return out;
}

Series stepChanges(std::span<const double> x) {
    Series d;
    for (std::size_t i = 1; i < x.size(); ++i) d.push_back(x[i] - x[i - 1]);
    return d;
}

// Ratio of each price to the one before.
Series grossReturns(const Series& price) {
    Series r;
    for (std::size_t t = 0; t + 1 < price.size(); ++t) r.push_back(price[t + 1] / price[t]);
    return r;
}

// Clamp every pixel to the 8-bit range.
void saturatePixels(std::vector<int>& pixels) {
    for (auto& p : pixels) p = std::clamp(p, 0, 255);
}

Series withoutNegatives(Series v) {
    std::erase_if(v, [](double x) { return x < 0; });
    return v;
}

// Move the even values to the front.
void evensFirst(std::vector<int>::iterator first, std::vector<int>::iterator last) {
    std::stable_partition(first, last, [](int v) { return v % 2 == 0; });
}
