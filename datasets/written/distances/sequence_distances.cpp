#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

using std::size_t;
using std::vector;

// Levenshtein distance between token sequences.
int token_edit_distance(const vector<int> &a, const vector<int> &b) {
  vector<int> prev(b.size() + 1), cur(prev);
  std::iota(prev.begin(), prev.end(), 0);
  for (int token : a) {
    cur[0] = prev[0] + 1;
    for (size_t j = 0; j < b.size(); ++j)
      cur[j + 1] = std::min({cur[j] + 1, prev[j + 1] + 1, prev[j] + (token != b[j])});
    prev.swap(cur);
  }
  return prev.back();
}

// Discrete Frechet distance.
double frechet_1d(const vector<double> &p, const vector<double> &q) {
  vector<double> prev(q.size() + 1, INFINITY), cur(prev);
  prev[0] = 0;
  for (double x : p) {
    cur[0] = INFINITY;
    for (size_t j = 0; j < q.size(); ++j)
      cur[j + 1] = std::max(std::abs(x - q[j]), std::min({cur[j], prev[j], prev[j + 1]}));
    prev = cur;
  }
  return prev.back();
}

// First Wasserstein distance between samples of equal size.
double wasserstein_samples(vector<double> a, vector<double> b) {
  if (a.size() != b.size()) return NAN;
  std::sort(a.begin(), a.end());
  std::sort(b.begin(), b.end());
  double w = 0;
  for (size_t i = 0; i < a.size(); ++i) w += std::abs(a[i] - b[i]);
  return w / a.size();
}

double complete_linkage(const vector<double> &a, const vector<double> &b) {
  auto [alo, ahi] = std::minmax_element(a.begin(), a.end());
  auto [blo, bhi] = std::minmax_element(b.begin(), b.end());
  return std::max(*ahi - *blo, *bhi - *alo);
}

// Mean distance between members of two clusters.
double average_linkage(const vector<float> &a, const vector<float> &b) {
  double s = 0;
  for (double x : a)
    for (double y : b) s += std::abs(x - y);
  return s / (a.size() * b.size());
}

// Growth in the sum of squares when two clusters merge.
double ward_linkage(const vector<double> &a, const vector<double> &b) {
  const double na = a.size(), nb = b.size();
  const double d = std::reduce(a.begin(), a.end()) / na - std::reduce(b.begin(), b.end()) / nb;
  return na * nb / (na + nb) * d * d;
}

size_t shared_prefix(const vector<int> &a, const vector<int> &b) {
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
}

// Jaccard similarity of two multisets.
double multiset_jaccard(vector<int> a, vector<int> b) {
  std::sort(a.begin(), a.end());
  std::sort(b.begin(), b.end());
  vector<int> both(a.size());
  const double k = std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), both.begin()) - both.begin();
  return k / (a.size() + b.size() - k);
}

// Head movement to serve the requests in order.
long seek_distance(const vector<long> &tracks, long head) {
  long moved = 0;
  for (long t : tracks) {
    moved += std::abs(t - head);
    head = t;
  }
  return moved;
}

// Distance from each point to its nearest neighbour.
vector<double> neighbour_distances(const vector<double> &p) {
  vector<double> d(p.size(), INFINITY);
  for (size_t i = 0; i < p.size(); ++i)
    for (size_t j = 0; j < p.size(); ++j)
      if (i != j) d[i] = std::min(d[i], std::abs(p[i] - p[j]));
  return d;
}

double centroid_offset(const vector<double> &from, const vector<double> &to) {
  auto centre = [](const vector<double> &v) { return std::accumulate(v.begin(), v.end(), 0.0) / v.size(); };
  return centre(to) - centre(from);
}
