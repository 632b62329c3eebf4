#include "engine/judge/witnesses.h"

#include "core/ranges.h"

#include <algorithm>

namespace metarel::engine {
namespace {

constexpr std::size_t most_equal_pairs = 96;
constexpr std::size_t draws_for_a_witness = 4;
/// No rounding makes a gap this wide, so its noise is not measured.
constexpr Number plain_gap = 0.01L;

/// False if too few pairs could be judged.
bool try_place(Trial& trial, PairStream& stream, int place, std::size_t pairs,
               const std::vector<std::size_t>& left_out, Check& check) {
  stream.set_place(place);
  std::size_t equal = 0;
  for (std::size_t number = 0; equal < pairs; ++number) {
    if (number == pairs * draws_for_a_witness || trial.caller().budget().is_spent()) {
      return false;
    }
    if (is_among(number, left_out)) {
      continue;
    }
    const std::size_t hazards = trial.hazards();
    stream.go_to(number);
    const std::optional<Progress> progress = stream.next_unjudged();
    check.pairs_drawn = std::max(check.pairs_drawn, number + 1);
    if (trial.hazards() > hazards || stream.source().reply.is_hazard()) {
      check.hazards.push_back(number);
    } else if (progress == Progress::compared && !trial.is_trivial()) {
      ++check.pairs_judged;
      if (!trial.is_within_tolerance() &&
          (std::min(trial.gap(), trial.relative_gap()) > plain_gap ||
           judge(trial, stream.pair(), Progress::compared) == Judgement::broke)) {
        return true;
      }
      check.broken_by = equal++ == 0 && check.unwitnessed.empty() ? stream.pair() : check.broken_by;
    }
  }
  check.unwitnessed.push_back(place);
  return true;
}

} // namespace

Check seek_witnesses(Trial& trial, Sources& sources, std::size_t pairs,
                     const std::vector<std::size_t>& left_out) {
  Check check;
  PairStream stream(trial, sources);
  const bool is_settled = all_in(trial.law().places, [&](int place) {
    return try_place(trial, stream, place, std::min(pairs, most_equal_pairs), left_out, check);
  });
  if (!check.unwitnessed.empty()) {
    check.verdict = Verdict::violated;
    return check;
  }
  check.broken_by = {};
  check.verdict = is_settled ? Verdict::held : Verdict::inconclusive;
  check.doubt = is_settled ? Doubt::none : Doubt::unjudged;
  return check;
}

} // namespace metarel::engine
