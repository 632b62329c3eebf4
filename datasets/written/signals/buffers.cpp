#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

using std::size_t;

// Root mean square of a block.
float block_rms(std::span<const float> block) {
  return std::sqrt(std::inner_product(block.begin(), block.end(), block.begin(), 0.0) / block.size());
}

double buffer_energy(const std::vector<double> &samples) {
  double e = 0;
  for (auto it = samples.rbegin(); it != samples.rend(); ++it) e += std::pow(*it, 2);
  return e;
}

// Full linear convolution.
std::vector<double> convolve_full(const std::vector<double> &a, const std::vector<double> &b) {
  std::vector<double> c(a.size() + b.size() - 1);
  for (size_t i = 0; i < a.size(); ++i)
    for (size_t j = 0; j < b.size(); ++j) c[i + j] += a[i] * b[j];
  return c;
}

// Doubles the rate by linear interpolation.
std::vector<float> upsample_twice(const std::vector<float> &x) {
  std::vector<float> y{x.front()};
  for (size_t i = 1; i < x.size(); ++i) {
    y.push_back((x[i - 1] + x[i]) / 2);
    y.push_back(x[i]);
  }
  return y;
}

std::vector<double> keep_even_samples(std::span<const double> x) {
  std::vector<double> y;
  for (size_t i = 0; i < x.size(); i += 2) y.push_back(x[i]);
  return y;
}

// Moves the zero-frequency bin to the middle.
void centre_spectrum(std::vector<double> &bins) {
  std::rotate(bins.begin(), bins.begin() + (bins.size() + 1) / 2, bins.end());
}

// Sum of two tracks, padding the shorter with silence.
std::vector<float> mix_tracks(std::vector<float> a, const std::vector<float> &b) {
  a.resize(std::max(a.size(), b.size()));
  std::transform(b.begin(), b.end(), a.begin(), a.begin(), std::plus<float>());
  return a;
}

void flip_polarity(std::span<int> pcm) {
  for (int &s : pcm) s = -s;
}

// Even part of a signal about its centre.
std::vector<double> even_part(const std::vector<double> &x) {
  std::vector<double> e(x.rbegin(), x.rend());
  for (size_t i = 0; i < x.size(); ++i) e[i] = (e[i] + x[i]) / 2;
  return e;
}

// Michelson contrast of an intensity trace.
double modulation_depth(std::span<const double> env) {
  const auto mm = std::minmax_element(env.begin(), env.end());
  return (*mm.second - *mm.first) / (*mm.second + *mm.first);
}

// Five-point median filter with replicated edges.
std::vector<double> median_filter5(const std::vector<double> &x) {
  const int n = x.size();
  std::vector<double> y(n);
  for (int i = 0; i < n; ++i) {
    double w[5];
    for (int k = 0; k < 5; ++k) w[k] = x[std::clamp(i + k - 2, 0, n - 1)];
    std::nth_element(w, w + 2, w + 5);
    y[i] = w[2];
  }
  return y;
}

bool is_silent(std::span<const float> block) {
  return std::all_of(block.begin(), block.end(), [](float s) { return std::abs(s) < 0.5f / 256; });
}

// Slices each sample to -1, 0 or 1.
void slice_to_signs(double *first, double *last) {
  std::transform(first, last, first, [](double v) { return double((v > 0) - (v < 0)); });
}

// Limits every sample to full scale.
std::vector<double> clamped_copy(std::vector<double> x) {
  for (auto &s : x) s = std::clamp(s, -1.0, 1.0);
  return x;
}

// Frames that all channels can supply.
unsigned frames_available(const std::vector<unsigned> &queued) {
  return std::accumulate(queued.begin(), queued.end(), queued[0],
                         [](unsigned a, unsigned b) { return std::min(a, b); });
}
