#include "analysis/findings/fragile.h"

#include "analysis/findings/breakage.h"
#include "analysis/findings/large_inputs.h"
#include "engine/evaluate/gap.h"

#include <algorithm>
#include <cmath>

namespace metarel::analysis {
namespace {

using engine::magnitude_of;
using engine::Progress;

/// Any sum of an array overflows this close to the largest number, which is no news.
constexpr int room_for_sums = 16;

/// Pushes the shift or the scale of one relation through the powers of two.
class Stress {
public:
  Stress(engine::Trial& trial, engine::SourcePool& pool)
      : trial_(trial), signature_(trial.caller().signature()),
        output_type_(signature_.variables[trial.law().target.of].type),
        shifts_(trial.law().has_draw(Draw::Kind::shift)), sources_(plain_sources(trial, pool)) {
    any_term(trial.law().claim.right, [&](const Term& term) {
      degree_ += term.kind == Term::Kind::drawn ? 1 : 0;
      return false;
    });
    for (const engine::SourcePool::Source* source : sources_) {
      typical_ += magnitude_of(source->reply.outcome.values[trial.law().target.of]);
    }
    typical_ /= static_cast<Number>(std::max<std::size_t>(sources_.size(), 1));
  }

  [[nodiscard]] bool shifts() const { return shifts_; }
  [[nodiscard]] bool can_go_down() const { return shifts_ || is_floating(coarsest_input(trial_)); }

  /// The exponent up to which the function is expected to cope.
  [[nodiscard]] int limit(int direction) const {
    const NumberType type = coarsest_input(trial_);
    if (!is_floating(type)) {
      return largest_exponent(type) - (shifts_ ? 0 : plain_exponent - 1);
    }
    if (shifts_) {
      // Stable methods lose a third of the digits here, and those that square lose them all.
      return (2 * digits_of(type)) / 3;
    }
    const bool has_array = std::ranges::any_of(trial_.law().target.on, [&](VariableId id) {
      return signature_.variables[id].shape != Shape::scalar;
    });
    const int room = has_array || direction < 0 || degree_ > 1 ? room_for_sums + plain_exponent
                                                               : plain_exponent - 1;
    const int for_output =
        is_floating(output_type_) && degree_ > 0 ? largest_exponent(output_type_) / degree_ : 16000;
    return std::min(largest_exponent(type), for_output) - room;
  }

  /// One result that is lost outright is enough. Wrong results count if half of the sources give
  /// them.
  Breakage at(int exponent, int direction) {
    const Number change =
        shifts_ ? direction * std::ldexp(1.0L, exponent) : std::ldexp(1.0L, direction * exponent);
    Breakage found;
    std::size_t wrong = 0;
    for (const engine::SourcePool::Source* source : sources_) {
      if (trial_.caller().budget().is_late()) {
        break;
      }
      Pair pair{source->input, {Value::scalar(change)}};
      const auto [cause, is_outright] = failure_of(pair, *source, direction);
      if (cause && (is_outright || !found.cause)) {
        found = {cause, std::move(pair), draw_reaches(trial_.law(), change)};
      }
      wrong += !cause ? 0 : is_outright ? sources_.size() : 1;
      if (wrong * 2 >= std::max<std::size_t>(sources_.size(), 3)) {
        return found;
      }
    }
    return {};
  }

private:
  std::pair<std::optional<Cause>, bool>
  failure_of(const Pair& pair, const engine::SourcePool::Source& source, int direction) {
    const Progress progress = trial_.run(pair, &source.reply);
    if (progress == Progress::invalid || progress == Progress::no_source ||
        progress == Progress::follow_up_rejected) {
      return {std::nullopt, false};
    }
    const Number change = pair.drawn.front().elements.front();
    const Number factor = shifts_ || degree_ == 0 ? 1 : degree_ == 1 ? change : change * change;
    Value expected = trial_.result(0);
    for (Number& element : expected.elements) {
      element = (element * factor) + (shifts_ && degree_ > 0 ? change : 0);
      if (element < lowest_of(output_type_) || element > highest_of(output_type_)) {
        return {std::nullopt, false};
      }
    }
    const Outcome& outcome = trial_.reply(1).outcome;
    const bool is_lost = !engine::is_finite_throughout(trial_.result(1));
    const Number allowance =
        (ruinous_share * factor * std::max(typical_, magnitude_of(trial_.result(0)))) +
        (8 * epsilon_of(output_type_) * magnitude_of(expected));
    if (!is_lost && engine::distance_between(trial_.result(1), expected) <= allowance) {
      return {std::nullopt, false};
    }
    const Cause cause = outcome.integer_overflow ? Cause::overflow
                        : outcome.range_error ? (direction > 0 ? Cause::overflow : Cause::underflow)
                        : shifts_             ? Cause::cancellation
                                              : Cause::threshold;
    return {cause, outcome.integer_overflow || (is_lost && outcome.range_error)};
  }

  engine::Trial& trial_;
  const Signature& signature_;
  NumberType output_type_;
  bool shifts_;
  /// How often the shift or the scale appears in the expected result.
  int degree_ = 0;
  std::vector<const engine::SourcePool::Source*> sources_;
  Number typical_ = 0;
};

Breakage stress_relation(engine::Trial& trial, engine::SourcePool& pool) {
  Stress stress(trial, pool);
  for (const int direction : {1, -1}) {
    if (direction < 0 && !stress.can_go_down()) {
      break;
    }
    int breaks = stress.limit(direction);
    Breakage breakage = stress.at(breaks, direction);
    // The right answer may be out of range at the limit, and still be lost well before it.
    if (!breakage.cause && !stress.shifts()) {
      breaks = breaks * 3 / 4;
      breakage = stress.at(breaks, direction);
    }
    if (!breakage.cause) {
      continue;
    }
    for (int copes = 0; breaks - copes > 1;) {
      const int middle = (breaks + copes) / 2;
      if (Breakage earlier = stress.at(middle, direction); !earlier.cause) {
        copes = middle;
      } else {
        breaks = middle;
        breakage = std::move(earlier);
      }
    }
    return breakage;
  }
  return {};
}

/// Whether an equality with a scale held on the same target, or a relation there is fragile.
bool is_covered(const Examination& examination, const Target& target) {
  return std::ranges::any_of(examination.with_verdict(Verdict::held), [&](std::size_t index) {
    const Law& relation = examination.relation(index);
    return relation.target == target &&
           (examination.result.relations[index].finding.kind != Finding::none ||
            (relation.claim.comparator == Comparator::equal &&
             relation.has_draw(Draw::Kind::scale)));
  });
}

} // namespace

void find_fragile(Examination& examination, Bench& bench) {
  constexpr std::uint64_t steps = 15'000'000;
  constexpr double spare_seconds = 0.5;
  // Beyond a time stamp in milliseconds, and short of where the square of a float overflows.
  constexpr Number least_remote = 1e15;
  bench.renew_budget(examination.limits(steps, spare_seconds));
  for (const std::size_t index : examination.with_verdict(Verdict::held)) {
    if (examination.candidates[index].origin != Origin::catalogue || bench.budget().is_spent()) {
      continue;
    }
    const Law& relation = examination.relation(index);
    const bool is_equality = relation.claim.comparator == Comparator::equal;
    const bool scales = relation.has_draw(Draw::Kind::scale);
    const bool negates = changes_use(relation, Operator::negate);
    engine::Trial trial = bench.trial(relation);
    Breakage breakage;
    engine::SourcePool& pool = bench.sources().pool(relation);
    if (is_equality && (scales || relation.has_draw(Draw::Kind::shift))) {
      breakage = stress_relation(trial, pool);
    } else if ((scales || negates) && is_floating(coarsest_input(trial)) &&
               !is_covered(examination, relation.target)) {
      breakage = (negates ? stress_sign : stress_rise)(trial, pool);
    }
    if (breakage.cause) {
      const Number onset = std::fabs(breakage.condition.number);
      examination.result.relations[index].finding = {
          .kind = Finding::fragile,
          .condition = breakage.condition,
          .evidence = {Evidence{*breakage.cause, breakage.condition.number}},
          .is_remote = std::max(onset, 1 / onset) > least_remote};
      examination.exhibit(index, bench, std::move(breakage.pair));
    }
  }
}

} // namespace metarel::analysis
