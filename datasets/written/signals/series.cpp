#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

using Series = std::vector<double>;

/// Cumulative sum.
Series cumulativeSum(const Series& x) {
    Series y(x.size());
    std::partial_sum(x.begin(), x.end(), y.begin());
    return y;
}

void adjacentDeltas(std::span<long> x) { std::adjacent_difference(x.begin(), x.end(), x.begin()); }

/// Running maximum.
Series highWaterMarks(Series x) {
    std::partial_sum(x.begin(), x.end(), x.begin(), [](double a, double b) { return std::max(a, b); });
    return x;
}

/// Trailing moving average from prefix sums.
Series rollingMean(const Series& x, std::size_t window) {
    window = std::max<std::size_t>(window, 1);
    Series c = cumulativeSum(x), y;
    for (std::size_t i = 0; i < x.size(); ++i)
        y.push_back(i < window ? c[i] / (i + 1) : (c[i] - c[i - window]) / window);
    return y;
}

/// Minimum of the last five samples.
Series rollingLow(const Series& x) {
    Series y;
    for (auto it = x.begin(); it != x.end(); ++it)
        y.push_back(*std::min_element(it - std::min<long>(4, it - x.begin()), it + 1));
    return y;
}

Series ewmaSeries(Series x, double alpha) {
    double level = x.front();
    for (double& v : x) v = level += alpha * (v - level);
    return x;
}

/// Logarithmic growth since the first sample.
Series logGrowth(const Series& price) {
    Series g;
    for (double p : price) g.push_back(std::log(p / price.front()));
    return g;
}

/// Last value over first.
double overallGrowth(std::span<const double> level) { return level.back() / level.front(); }

/// Largest relative loss from a previous high.
double relativeDrawdown(const Series& equity) {
    double high = equity[0], worst = 0;
    for (double e : equity) {
        if (e <= 0) return NAN;
        high = std::max(high, e);
        worst = std::max(worst, 1 - e / high);
    }
    return worst;
}

/// Relative strength index over the whole series.
double relativeStrength(std::span<const double> close) {
    double up = 0, down = 0;
    for (std::size_t i = 1; i < close.size(); ++i) {
        const double d = close[i] - close[i - 1];
        (d > 0 ? up : down) += std::abs(d);
    }
    return up + down == 0 ? 50 : 100 * up / (up + down);
}

double quadraticVariation(const double* first, const double* last) {
    if (last - first < 2) return 0;
    return std::inner_product(first + 1, last, first, 0.0, std::plus<>(),
                              [](double a, double b) { return (a - b) * (a - b); });
}

/// Replaces zero dropouts with the previous sample.
void fillDropouts(std::vector<int>& s) {
    int last = 0;
    for (int& v : s) {
        if (v == 0) v = last;
        last = v;
    }
}

/// Shifts the series so that its lowest point is zero.
void subtractFloor(std::span<double> x) {
    const double base = *std::min_element(x.begin(), x.end());
    for (auto& v : x) v -= base;
}

Series rebaseToFirst(Series x) {
    const double origin = x[0];
    std::transform(x.begin(), x.end(), x.begin(), [origin](double v) { return v - origin; });
    return x;
}
