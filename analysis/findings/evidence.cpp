#include "analysis/findings/evidence.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace metarel::analysis {
namespace {

/// For an opinion that the model does not have.
constexpr double doubtful = 0.2;
constexpr double code_share = 0.65;
constexpr double text_share = 0.35;
constexpr double needed = 2.0;
constexpr double for_inequality = -2.5;
constexpr double for_unwritten_output = 2.5;
constexpr double for_shared_repair = 1.0;
/// For rare breaks that no region explains. Most are ties among integers.
constexpr double for_scattered_breaks = -2.0;
constexpr double scattered_share = 0.15;
constexpr double worth_mentioning = 0.5;

double log_odds(std::optional<double> probability) {
  const double bounded = std::clamp(probability.value_or(doubtful), 0.02, 0.98);
  return std::log(bounded / (1 - bounded));
}

double weight_of_region(const Lead& lead) {
  if (!lead.region) {
    return lead.broken_share < scattered_share ? for_scattered_breaks : 0;
  }
  switch (lead.region->kind) {
  case RegionKind::layout:
    return 6;
  case RegionKind::length_block:
  case RegionKind::extreme_end:
    return 3;
  case RegionKind::length_parity:
  case RegionKind::one_sign:
    return 2.5;
  case RegionKind::long_input:
  case RegionKind::not_square:
    return 1;
  case RegionKind::large_values:
    // A threshold on magnitude breaks scaling and shifting by design, as in a Huber loss. One that
    // spoils a symmetry does so only in a lopsided clamp.
    return lead.is_about_sign && !lead.saturates ? 6 : -1;
  default:
    return 0;
  }
}

} // namespace

double weight_of(const Expectation& expectation) {
  return (code_share * log_odds(std::max(expectation.probability, expectation.intent))) +
         (text_share * log_odds(expectation.text));
}

bool is_expected(const Expectation& expectation) { return weight_of(expectation) > -0.5; }

double weight_of(const Lead& lead) {
  return weight_of(lead.expectation) + weight_of_region(lead) +
         (lead.is_equality ? 0 : for_inequality) +
         (lead.leaves_output_unwritten ? for_unwritten_output : 0) +
         (lead.mended_together > 1 ? for_shared_repair : 0) - needed;
}

double least_weight_worth_repairing() { return -for_shared_repair; }

std::vector<std::string> evidence_of(const Lead& lead, const Function& function) {
  const Expectation& expectation = lead.expectation;
  std::vector<std::string> reasons;
  if (const auto code = std::max(expectation.probability, expectation.intent);
      code >= worth_mentioning) {
    reasons.push_back(fmt::format("code like this usually satisfies it ({:.0f}%)", *code * 100));
  }
  if (expectation.text >= worth_mentioning) {
    reasons.push_back(fmt::format("its name{} it ({:.0f}%)",
                                  function.comment.empty() ? " suggests" : " and comment suggest",
                                  *expectation.text * 100));
  }
  if (lead.region && weight_of_region(lead) > 0) {
    reasons.push_back("it holds except when " + lead.region->condition);
  }
  if (lead.leaves_output_unwritten) {
    reasons.emplace_back("part of the output is never written");
  }
  if (lead.mended_together > 1) {
    reasons.push_back(fmt::format("a change of one token makes {} expected relations hold",
                                  lead.mended_together));
  }
  return reasons;
}

} // namespace metarel::analysis
