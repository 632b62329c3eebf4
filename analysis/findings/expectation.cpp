#include "analysis/findings/expectation.h"

#include <algorithm>
#include <cmath>

namespace metarel::analysis {
namespace {

constexpr double doubtful = 0.3;

} // namespace

double log_odds(std::optional<double> probability) {
  const double bounded = std::clamp(probability.value_or(doubtful), 0.005, 0.995);
  return std::log(bounded / (1 - bounded));
}

std::optional<double> opinion_on_code(const Expectation& expectation) {
  return expectation.intent ? expectation.intent : expectation.probability;
}

/// A name can say that a relation is meant. That it says nothing is much weaker news.
double rank_of(const Expectation& expectation) {
  const double text = log_odds(expectation.text);
  return (0.3 * log_odds(opinion_on_code(expectation))) + ((text > 0 ? 0.7 : 0.3) * text);
}

bool is_expected(const Expectation& expectation) { return rank_of(expectation) > 0.3; }
bool is_unexpected(const Expectation& expectation) { return rank_of(expectation) < -1; }
bool is_promised(const Expectation& expectation) { return expectation.text >= 0.9; }
bool belies_name(const Expectation& expectation) { return expectation.text.value_or(1) < doubtful; }

} // namespace metarel::analysis
