#include "analysis/findings/observations.h"

#include "analysis/bench/unwritten.h"
#include "engine/draw/arguments.h"

#include <algorithm>

namespace metarel::analysis {
namespace {

using engine::Progress;

/// A smaller gap is the inaccuracy of an approximation rather than a fault.
constexpr Number least_clear_gap = 1e-3;
/// Integers are spread this far apart to make room for breaking their ties.
constexpr std::size_t integer_spread = 8;

/// The gap that the dropped fraction of an integer result, as of `(a + b) / 2`, can leave.
Number truncation_in(const Law& relation) {
  constexpr Number largest_whole_scale = 10;
  if (relation.has_draw(Draw::Kind::scale)) {
    return largest_whole_scale;
  }
  return changes_use(relation, Operator::add) ? 1 : 0;
}

} // namespace

Observer::Observer(engine::Trial& trial, engine::Sources& sources)
    : trial_(&trial), sources_(&sources), stream_(trial, sources) {
  stream_.go_to(engine::plain_pairs);
}

Observer::Sight Observer::read(std::optional<Progress> progress) const {
  if (progress == Progress::follow_up_not_finite) {
    return Sight::broke;
  }
  if (progress != Progress::compared || trial_->is_trivial()) {
    return Sight::unclear;
  }
  if (trial_->is_within_tolerance()) {
    return Sight::passed;
  }
  const bool is_exact =
      !is_floating(trial_->caller().signature().variables[trial_->law().target.of].type);
  const bool is_clear = is_exact ? trial_->gap() > truncation_in(trial_->law())
                                 : trial_->relative_gap() >= least_clear_gap;
  return is_clear ? Sight::broke : Sight::unclear;
}

double Observer::share_passing(std::size_t count) {
  engine::PairStream stream(*trial_, *sources_);
  stream.go_to(engine::plain_pairs);
  double passed = 0;
  double clear = 0;
  for (std::size_t drawn = 0; drawn < count && !trial_->caller().budget().is_spent(); ++drawn) {
    const Sight sight = read(stream.next_unjudged());
    passed += sight == Sight::passed ? 1 : 0;
    clear += sight == Sight::unclear ? 0 : 1;
  }
  return clear == 0 ? 0 : passed / clear;
}

void Observer::observe(std::size_t count) {
  const std::size_t last = trial_->law().steps.size() - 1;
  while (observations_.size() < count && stream_.drawn() < 2 * count &&
         !trial_->caller().budget().is_spent()) {
    const std::optional<Progress> progress = stream_.next_unjudged();
    const Sight sight = read(progress);
    if (sight == Sight::unclear) {
      continue;
    }
    const bool compared = progress == Progress::compared;
    const bool is_own_follow_up = compared && !trial_->law().steps[last].calls_peer() &&
                                  !trial_->law().steps[last].arguments.empty();
    Observation observation{.pair = stream_.pair(),
                            .follow_up =
                                is_own_follow_up ? trial_->arguments(last) : stream_.pair().source,
                            .broke = sight == Sight::broke,
                            .size = compared ? trial_->size() : 0,
                            .gap = compared ? trial_->relative_gap() : 1};
    unwritten_ += observation.broke && is_own_follow_up && left_output_unwritten() ? 1U : 0U;
    if (observation.broke && is_isolated(observation.pair)) {
      ++isolated_;
    } else {
      observations_.push_back(std::move(observation));
    }
  }
}

std::size_t Observer::broken() const {
  return static_cast<std::size_t>(std::ranges::count(observations_, true, &Observation::broke));
}

bool Observer::left_output_unwritten() const {
  const VariableId output = trial_->law().target.of;
  const Variable& variable = trial_->caller().signature().variables[output];
  const std::size_t last = trial_->law().steps.size() - 1;
  // Some element of a narrow type may equal the junk by chance.
  if (variable.is_read() || (size_of(variable.type) <= 2 && variable.shape != Shape::scalar)) {
    return false;
  }
  return keeps_an_element(trial_->arguments(last)[output], trial_->result(last));
}

bool Observer::is_isolated(Pair pair) {
  const Signature& signature = trial_->caller().signature();
  engine::Random random(pair.arrangement);
  bool moved = false;
  for (const VariableId id : signature.data_inputs()) {
    const Variable& variable = signature.variables[id];
    const bool is_whole = !is_floating(variable.type);
    if (!variable.domain.choices.empty() ||
        (is_whole && (variable.shape == Shape::scalar || size_of(variable.type) <= 2))) {
      continue;
    }
    for (Number& element : pair.source[id].elements) {
      const int steps = static_cast<int>(random.between(1, 24)) * (random.one_in(2) ? 1 : -1);
      element = round_to(variable.type,
                         is_whole ? (element * integer_spread) + random.below(integer_spread)
                                  : element + (steps * engine::least_ordinary));
    }
    moved = true;
  }
  return moved && engine::is_valid_input(signature, pair.source) &&
         read(trial_->run(pair)) == Sight::passed;
}

} // namespace metarel::analysis
