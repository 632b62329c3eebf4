#include "analysis/bench/significance.h"

#include "engine/judge/chance.h"

#include <boost/math/distributions/kolmogorov_smirnov.hpp>
#include <boost/math/distributions/normal.hpp>

#include <algorithm>
#include <cmath>

namespace metarel::analysis {
namespace {

/// With one sample, it is the limit to which the scaled statistic tends.
const boost::math::kolmogorov_smirnov_distribution<> kolmogorov(1);
const boost::math::normal normal;

} // namespace

void set_limits(Chance& chance, std::size_t relations) {
  constexpr double false_alarms = 1e-3;
  // A sum of symmetric terms, scaled by their own squares, has at most 3.2 times a normal's tail.
  // Kolmogorov's tail falls short by less in small samples. `export` judges a law three times.
  constexpr double margin = 3.2 * 3;
  const auto tests = static_cast<double>(relations * engine::most_random_pairs *
                                         engine::looks_at_a_pair * engine::most_aspects * 2);
  const double level = false_alarms / (margin * tests);
  chance.distance_limit = quantile(complement(kolmogorov, level));
  chance.shift_limit = quantile(complement(normal, level / 2));
}

double p_value_of(const Contrast& contrast) {
  const double scale = std::sqrt(static_cast<double>(contrast.samples) / 2);
  return std::min(cdf(complement(kolmogorov, contrast.distance * scale)),
                  2 * cdf(complement(normal, std::fabs(contrast.shift) * scale)));
}

} // namespace metarel::analysis
