#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

using Table = std::vector<std::vector<double>>;
using Grid = std::vector<std::vector<int>>;

// Square root of the sum of squared entries.
double frobeniusNorm(const Table& m) {
    double ss = 0;
    for (const auto& row : m) ss = std::inner_product(row.begin(), row.end(), row.begin(), ss);
    return std::sqrt(ss);
}

int lowestCell(const Grid& g) {
    int low = g[0][0];
    for (const auto& row : g) low = std::min(low, *std::min_element(row.begin(), row.end()));
    return low;
}

// Largest row total.
int richestRow(const Grid& g) {
    std::vector<int> totals;
    for (const auto& row : g) totals.push_back(std::accumulate(row.begin(), row.end(), 0));
    return *std::max_element(totals.begin(), totals.end());
}

// Height difference between the highest and lowest cell.
double terrainRelief(const Table& height) {
    double lo = height[0][0], hi = lo;
    for (const auto& row : height)
        for (double h : row) {
            lo = std::min(lo, h);
            hi = std::max(hi, h);
        }
    return hi - lo;
}

// Furthest distance of a non-zero entry from the diagonal.
int bandwidthOf(const Table& m) {
    int band = 0;
    for (int i = 0; i < int(m.size()); ++i)
        for (int j = 0; j < int(m[i].size()); ++j)
            if (m[i][j] != 0) band = std::max(band, std::abs(i - j));
    return band;
}

Table transposed(const Table& m) {
    Table t(m.front().size());
    for (const auto& row : m)
        for (std::size_t j = 0; j < t.size(); ++j) t[j].push_back(row[j]);
    return t;
}

// Sort each row.
void sortEachRow(Grid& g) {
    for (auto& row : g) std::sort(row.begin(), row.end());
}

// Rows in lexicographic order.
Grid sortedRecords(Grid g) {
    std::sort(g.begin(), g.end());
    return g;
}

// Softmax of each row.
Table attentionWeights(Table scores) {
    for (auto& row : scores) {
        double top = *std::max_element(row.begin(), row.end()), z = 0;
        for (double& v : row) z += v = std::exp(v - top);
        for (double& v : row) v /= z;
    }
    return scores;
}

void rectifyMap(Table& features) {
    for (auto& row : features)
        for (auto& v : row) v = std::max(v, 0.0);
}

// Maximum of each column.
std::vector<double> columnPeaks(const Table& m) {
    auto peak = m.front();
    for (const auto& row : m)
        for (std::size_t j = 0; j < peak.size(); ++j) peak[j] = std::max(peak[j], row[j]);
    return peak;
}

// Inner products of all pairs of rows.
Table rowGram(const Table& x) {
    Table g;
    for (const auto& a : x) {
        g.emplace_back();
        for (const auto& b : x) g.back().push_back(std::inner_product(a.begin(), a.end(), b.begin(), 0.0));
    }
    return g;
}

Grid halfTurn(Grid g) {
    std::reverse(g.begin(), g.end());
    for (auto& row : g) std::reverse(row.begin(), row.end());
    return g;
}

// Counts expected in a contingency table under independence.
Table expectedCounts(Table t) {
    std::vector<double> r(t.size()), c(t[0].size());
    for (std::size_t i = 0; i < r.size(); ++i)
        for (std::size_t j = 0; j < c.size(); ++j) {
            r[i] += t[i][j];
            c[j] += t[i][j];
        }
    const double total = std::accumulate(r.begin(), r.end(), 0.0);
    for (std::size_t i = 0; i < r.size(); ++i)
        for (std::size_t j = 0; j < c.size(); ++j) t[i][j] = r[i] * c[j] / total;
    return t;
}

// Length of the path that visits the rows as points.
double trajectoryLength(const Table& points) {
    double len = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        double sq = 0;
        for (std::size_t d = 0; d < points[i].size(); ++d) sq += std::pow(points[i][d] - points[i - 1][d], 2);
        len += std::sqrt(sq);
    }
    return len;
}

Table entrywiseGap(Table a, const Table& b) {
    for (std::size_t i = 0; i < a.size() && i < b.size(); ++i)
        for (std::size_t j = 0; j < a[i].size() && j < b[i].size(); ++j) a[i][j] = std::abs(a[i][j] - b[i][j]);
    return a;
}

// Number of cells below zero.
long negativeCells(const Grid& g) {
    long n = 0;
    for (const auto& row : g) n += std::count_if(row.begin(), row.end(), [](int v) { return v < 0; });
    return n;
}

Table negatedTable(Table m) {
    for (auto& row : m) std::transform(row.begin(), row.end(), row.begin(), [](double v) { return -v; });
    return m;
}
