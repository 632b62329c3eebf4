#include "analysis/findings/evidence.h"

#include <algorithm>
#include <cmath>

namespace metarel::analysis {
namespace {

// These were set on datasets/faults/tuning: see docs/findings.md.
constexpr double needed = 1.8;
constexpr double code_share = 0.3;
/// A name can say that a relation is meant. That it says nothing is much weaker news.
constexpr double text_share_for = 0.7;
constexpr double text_share_against = 0.3;
constexpr double for_inequality = -2.5;
constexpr double for_unwritten_output = 1.0;
constexpr double for_guard = -4;
constexpr double for_side_effect = -3;
constexpr double for_repair = 0.8;
constexpr double for_misleading_name = -0.5;
/// For an opinion that the model does not have.
constexpr double doubtful = 0.3;
constexpr double worth_mentioning = 0.5;

double log_odds(std::optional<double> probability) {
  const double bounded = std::clamp(probability.value_or(doubtful), 0.005, 0.995);
  return std::log(bounded / (1 - bounded));
}

/// A model that saw no faulty variants has no opinion on intent.
std::optional<double> opinion_on_code(const Expectation& expectation) {
  return expectation.intent ? expectation.intent : expectation.probability;
}

double weight_of_region(const Lead& lead) {
  switch (lead.region ? lead.region->kind : RegionKind::other) {
  case RegionKind::layout:
    return 6;
  case RegionKind::length_block:
  case RegionKind::extreme_end:
  case RegionKind::one_sign:
    return 1.2;
  case RegionKind::length_parity:
    return 0.8;
  case RegionKind::large_values:
    // A threshold by design, as in a Huber loss or a lopsided clamp, joins its two pieces. A step
    // by design seldom spoils a symmetry that holds below it.
    if (lead.is_about_sign) {
      return !lead.jumps ? 0 : lead.region->sharpness > 0.9 ? 4.5 : 1.2;
    }
    return lead.jumps ? 0 : -3;
  default:
    return 0;
  }
}

} // namespace

double weight_of(const Expectation& expectation) {
  const double text = log_odds(expectation.text);
  return (code_share * log_odds(opinion_on_code(expectation))) +
         ((text > 0 ? text_share_for : text_share_against) * text);
}

bool is_expected(const Expectation& expectation) { return weight_of(expectation) > 0.3; }

bool is_unexpected(const Expectation& expectation) { return weight_of(expectation) < -1; }

bool belies_name(const Expectation& expectation) { return expectation.text.value_or(1) < doubtful; }

double weight_of(const Lead& lead) {
  return weight_of(lead.expectation) + weight_of_region(lead) +
         (lead.is_equality ? 0 : for_inequality) +
         (lead.leaves_output_unwritten ? for_unwritten_output : 0) +
         (lead.repair ? for_repair : 0) + (lead.is_side_effect ? for_side_effect : 0) +
         (lead.is_guarded ? for_guard : 0) +
         (for_misleading_name * std::log1p(static_cast<double>(lead.held_against_name))) - needed;
}

double least_weight_worth_repairing() { return -for_repair; }

std::vector<OrWords<Evidence>> evidence_of(const Lead& lead, const Function& function) {
  using enum Evidence::Kind;
  std::vector<OrWords<Evidence>> all;
  if (const auto text = lead.expectation.text; text >= worth_mentioning) {
    all.emplace_back(Evidence{function.comment.empty() ? name : name_and_comment, *text});
  }
  if (const auto opinion = opinion_on_code(lead.expectation); opinion >= worth_mentioning) {
    all.emplace_back(Evidence{code, *opinion});
  }
  if (lead.region && weight_of_region(lead) > 0) {
    all.emplace_back(Evidence{.kind = lead.jumps && lead.is_about_sign ? one_sided_jump : region,
                              .region = lead.region->condition});
  }
  if (lead.leaves_output_unwritten) {
    all.emplace_back(Evidence{unwritten_output});
  }
  if (lead.repair) {
    all.emplace_back(Evidence{lead.mended_together > 1 ? shared_repair : repair,
                              static_cast<Number>(lead.mended_together)});
  }
  return all;
}

} // namespace metarel::analysis
