#include "analysis/proposals/attempt.h"

#include "analysis/bench/screening.h"
#include "analysis/findings/observations.h"
#include "analysis/proposals/equations.h"
#include "analysis/proposals/unknowns.h"
#include "core/ranges.h"
#include "engine/judge/witnesses.h"

namespace metarel::analysis {
namespace {

using laws::Note;

constexpr engine::Effort usual_effort = {120, 1'500'000};
/// The bugs that break an expected law may lie in a rare branch, and so may what breaks a bound.
constexpr engine::Effort great_effort = {240, 6'000'000};
/// Half turns and ties among several numbers are rare.
constexpr std::size_t pairs_with_edges = 720;
constexpr std::size_t pairs_for_a_share = 24;
constexpr std::size_t pairs_to_rule_a_place_out = 5;

Attempt attempt_witnesses(Law law, bool is_expected, Bench& bench) {
  const auto seek = [&](std::size_t pairs) {
    engine::Trial trial = bench.trial(law);
    return engine::seek_witnesses(trial, bench.sources(), pairs);
  };
  Attempt result;
  engine::Check check = seek(pairs_to_rule_a_place_out);
  const std::vector<int> rare = check.unwitnessed;
  if (is_expected && !rare.empty()) {
    // Only special inputs may show what a limit or a tolerance does.
    engine::Check longer = seek(great_effort.pairs);
    law.is_generic = false;
    if (longer.verdict == Verdict::violated &&
        seek(great_effort.pairs).verdict == Verdict::violated) {
      const double share = 1 - (static_cast<double>(longer.unwitnessed.size()) /
                                static_cast<double>(law.places.size()));
      const bool is_padded = law.places.size() == 4 && longer.unwitnessed == std::vector{3};
      result.failed = {in_general(law), std::move(longer), share, !is_padded};
    }
    law.is_generic = true;
  }
  std::erase_if(law.places, [&](int place) { return is_among(place, rare); });
  check = rare.empty() || law.places.empty() ? check : seek(pairs_to_rule_a_place_out);
  if (check.verdict == Verdict::held) {
    result.held = {std::move(law), std::move(check)};
  }
  return result;
}

Judged failure_of(const Law& law, const Tally& tally) {
  return {law,
          {.verdict = tally.broken_by ? Verdict::violated : Verdict::inconclusive,
           .doubt = tally.broken_by ? Doubt::none : Doubt::unjudged,
           .pairs_drawn = tally.judged(),
           .pairs_judged = tally.judged(),
           .broken_by = tally.broken_by},
          tally.share_passed(),
          tally.broke > 0};
}

/// It holds for the moderate inputs of a screen, and not for all. Unless the template says that
/// edges count, a break that vanishes when the input moves a little is a guard against a singular
/// input.
Judged failure_at_edges(const Law& law, const laws::Template& from, Bench& bench) {
  Judged failure = failure_of(
      law, count_breaks(law, bench, from.has(Note::edges) ? pairs_with_edges : great_effort.pairs));
  if (failure.is_clear && !from.has(Note::edges)) {
    engine::Trial trial = bench.trial(law);
    Observer observer(trial, bench.sources());
    observer.observe(great_effort.pairs);
    failure.is_clear = observer.broken() > 2 && observer.broken() > observer.isolated();
  }
  return failure;
}

/// Whether all of its pairs make the same calls.
bool is_one_case(const Law& law, const Signature& signature) {
  const auto is_number = [](const Step::Argument& argument) {
    return argument.value.kind == Term::Kind::number;
  };
  return std::ranges::all_of(law.steps, [&](const Step& step) {
    return step.arguments.size() == signature.data_inputs().size() &&
           std::ranges::all_of(step.arguments, is_number);
  });
}

} // namespace

Attempt attempt(Law law, const laws::Template& from, bool is_expected, Bench& bench) {
  if (law.needs_witnesses()) {
    return attempt_witnesses(std::move(law), is_expected, bench);
  }
  if (from.regresses() || !from.choices.empty() || from.has(Note::partly)) {
    std::optional<Law> whole = from.regresses() ? find_equation(std::move(law), bench)
                                                : settle_unknowns(std::move(law), from, bench);
    if (!whole) {
      return {};
    }
    law = std::move(*whole);
    is_expected = false;
  }
  const Law general = in_general(law);
  const Tally tally =
      is_expected ? count_breaks(general, bench, pairs_for_a_share) : screen(general, bench);
  // Special inputs may be the only ones that both functions take.
  if (!tally.is_clean() && (!is_expected || tally.broken_by)) {
    return {.failed = is_expected ? std::optional(failure_of(law, tally)) : std::nullopt};
  }
  const bool is_bound = law.claim.comparator != Comparator::equal;
  engine::Effort effort = is_expected || is_bound ? great_effort : usual_effort;
  effort.pairs = is_expected && from.has(Note::edges) ? pairs_with_edges : effort.pairs;
  effort.pairs =
      is_one_case(law, bench.caller().signature()) ? pairs_for_a_share / 2 : effort.pairs;
  engine::Check check = bench.check(law, effort);
  if (check.verdict == Verdict::held) {
    return {Judged{std::move(law), std::move(check)}};
  }
  Attempt result;
  if (is_expected) {
    result.failed = check.verdict == Verdict::violated ? failure_at_edges(law, from, bench)
                                                       : Judged{law, check};
    result.failed->check = result.failed->check.broken_by ? result.failed->check : check;
  }
  // Moderate inputs meet many a false bound.
  check = law.is_generic || is_bound ? check : bench.check(general, usual_effort);
  if (check.verdict == Verdict::held) {
    result.held = {general, std::move(check)};
  }
  return result;
}

} // namespace metarel::analysis
