#include "relations/checking/verdict.h"

#include "relations/checking/gap.h"
#include "relations/syntax.h"

#include <fmt/format.h>

namespace metarel::relations {
namespace {

constexpr std::size_t fewest_pairs = 12;
/// Draws for each pair that is wanted, and those after which a barren search is given up.
constexpr std::size_t draws_for_a_pair = 4;
constexpr std::size_t barren_draws = 120;

/// Notices whether a result ever differs from the first one by more than rounding.
class Variation {
public:
  void see(const Trial& trial) {
    // Another function or another output tells nothing about this one.
    const std::vector<PlannedCall>& calls = trial.relation().calls;
    for (std::size_t call = 0; call < calls.size() && !varied_; ++call) {
      if (calls[call].callee == calls.front().callee &&
          calls[call].output == calls.front().output) {
        see(trial.result(call), trial.epsilon());
      }
    }
  }
  void see(const Value& result, Number epsilon) {
    if (!first_) {
      first_ = result;
    }
    const Number blur = 64 * epsilon * magnitude_of(*first_);
    // A constant array is no more varied for being longer.
    const bool is_flat =
        !first_->elements.empty() &&
        gap_of(result, Comparator::equal, Value::scalar(first_->elements.front()), true) <= blur;
    varied_ = !is_flat && distance_between(result, *first_) > blur;
  }
  [[nodiscard]] bool varied() const { return varied_; }

private:
  std::optional<Value> first_;
  bool varied_ = false;
};

/// Whether a user's relation says something although its results were all the same: it states their
/// value, as `f(a, a) == 0` does, or the function has others elsewhere.
bool is_flat_on_purpose(const Trial& trial, Sources& sources) {
  constexpr std::size_t sources_to_compare = 64;
  const BoundRelation& relation = trial.relation();
  if (!relation.may_be_flat) {
    return false;
  }
  if (!uses(relation.claim.left, Kind::result) || !uses(relation.claim.right, Kind::result)) {
    return true;
  }
  Variation elsewhere;
  for (std::size_t index = 0; index < sources_to_compare && !elsewhere.varied(); ++index) {
    const SourcePool::Source& source = sources.pool().at(index);
    if (source.is_valid && source.reply.response(relation.target.of) == Response::answered) {
      elsewhere.see(source.reply.outcome.values[relation.target.of], trial.epsilon());
    }
  }
  return elsewhere.varied();
}

std::string shortage_reason(std::size_t judged, std::size_t invalid, std::size_t drawn,
                            bool is_slow) {
  const std::string_view cause =
      is_slow ? "the function is too slow for more"
      : invalid * 2 > drawn
          ? "the changed inputs leave its domain, or a side has no finite value"
          : "the others were outside its domain, overflowed or were lost in rounding";
  return fmt::format("only {} of {} pairs could be judged: {}", judged, drawn, cause);
}

} // namespace

Check check_relation(Trial& trial, Sources& sources, const Effort& effort) {
  const Budget& budget = trial.caller().budget();
  const std::uint64_t last_step = budget.spent() + effort.steps;
  const auto is_slow = [&] { return budget.is_spent() || budget.spent() > last_step; };
  PairStream stream(trial, sources);
  Check check;
  Variation variation;
  std::size_t invalid = 0;
  while (check.pairs_judged < effort.pairs && stream.drawn() < effort.pairs * draws_for_a_pair &&
         (stream.drawn() < barren_draws || check.pairs_judged > 1) && !is_slow()) {
    switch (stream.next()) {
    case Judgement::broke:
      ++check.pairs_judged;
      check.verdict = Verdict::violated;
      check.broken_by = stream.pair();
      return check;
    case Judgement::varied:
      check.reason = varying_results;
      check.varies = true;
      return check;
    case Judgement::passed:
      check.pairs_judged += trial.is_trivial() ? 0U : 1U;
      variation.see(trial);
      break;
    case Judgement::rounded:
      ++check.pairs_judged;
      if (!variation.varied() && trial.run(stream.pair()) == Progress::compared) {
        variation.see(trial);
      }
      break;
    case Judgement::invalid:
      ++invalid;
      break;
    case Judgement::rejected:
      if (!check.breakdown) {
        check.breakdown = trial.breakdown();
      }
      break;
    case Judgement::unjudged:
      break;
    }
  }
  if (check.pairs_judged < fewest_pairs) {
    check.reason = shortage_reason(check.pairs_judged, invalid, stream.drawn(), is_slow());
  } else if (!variation.varied() && !is_flat_on_purpose(trial, sources)) {
    check.reason = "the output never varied";
  } else {
    check.verdict = Verdict::held;
  }
  return check;
}

} // namespace metarel::relations
