#include "engine/judge/judge.h"

#include "core/ranges.h"
#include "engine/evaluate/gap.h"
#include "engine/judge/chance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace metarel::engine {
namespace {

constexpr Number endless = std::numeric_limits<Number>::infinity();
/// One measurement of rounding noise may fall this far short of another run's error.
constexpr Number rounding_margin = 32;
constexpr Number jitter_margin = 4;
constexpr int few_jitters = 2;
constexpr int many_jitters = 20;
constexpr int nearby_inputs = 12;
/// A larger gap leaves a pair unjudged even where noise explains it.
constexpr Number largest_rounded_gap = 1e-3;

/// Measures how far the two sides of a claim move when a pair is disturbed.
class NoiseMeter {
public:
  NoiseMeter(Trial& trial, const Pair& pair, Progress progress)
      : trial_(trial), pair_(pair), progress_(progress), left_(trial.left()), right_(trial.right()),
        // Well above the rounding of a float, which a function of doubles may use inside.
        jitter_(trial.epsilon() > 1e-4    ? two_to(-6)
                : trial.epsilon() > 1e-10 ? two_to(-10)
                                          : two_to(-19)) {}

  /// Stops as soon as it reaches `enough`.
  Number under_directed_rounding(Number enough) {
    Number noise = 0;
    for (const Rounding rounding : {Rounding::upward, Rounding::downward, Rounding::toward_zero}) {
      noise = noise >= enough ? noise : std::max(noise, movement({rounding}));
    }
    return noise;
  }

  Number under_jitter(int sample) {
    return movement({Rounding::nearest, jitter_, seed_of(sample), sample % 2 == 1});
  }

  /// Rounding errors can cancel by chance at any one input. Where they rule, the result jumps with
  /// the last digits of the input, and with the direction of rounding at inputs that near.
  bool is_erratic_nearby(Number enough) {
    const auto nearby = [&](int sample) {
      return Disturbance{Rounding::nearest, jitter_ * jitter_, seed_of(sample), true};
    };
    std::array<int, nearby_inputs> samples{};
    std::iota(samples.begin(), samples.end(), 0);
    return any_in(samples, [&](int at) { return movement(nearby(at)) >= enough; }) &&
           any_in(samples, [&](int at) {
             Disturbance disturbance = nearby(at);
             NoiseMeter there(trial_, pair_, trial_.run(pair_, nullptr, disturbance));
             disturbance.rounding = at % 2 == 0 ? Rounding::upward : Rounding::downward;
             return there.movement(disturbance) >= enough;
           });
  }

  /// What the rounding of a follow-up's input, such as `1 / x`, may have done.
  Number under_input_rounding(Number enough) {
    Number noise = 0;
    for (int sample = 0; sample < nearby_inputs && noise < enough; ++sample) {
      Disturbance disturbance{Rounding::nearest, jitter_margin * trial_.epsilon(), seed_of(sample)};
      disturbance.keeps_ties = disturbance.spares_exact_inputs = true;
      noise = std::max(noise, movement(disturbance));
    }
    return noise;
  }

  [[nodiscard]] Number jitter() const { return jitter_; }
  /// By the last disturbance. A side that has lost its digits may stand still.
  [[nodiscard]] bool moved_both_sides() const { return moved_both_sides_; }

private:
  [[nodiscard]] Hash seed_of(int sample) const {
    return combine(pair_.arrangement, static_cast<Hash>(sample));
  }

  /// Endless where the disturbance decides whether there is a finite result at all.
  Number movement(const Disturbance& disturbance) {
    if (trial_.caller().budget().is_late()) {
      return 0;
    }
    const Progress progress = trial_.run(pair_, nullptr, disturbance);
    if (progress != progress_) {
      return progress == Progress::invalid || progress == Progress::follow_up_rejected ? 0
                                                                                       : endless;
    }
    if (progress != Progress::compared) {
      return 0;
    }
    const Number left = distance_between(trial_.left(), left_);
    const Number right = distance_between(trial_.right(), right_);
    moved_both_sides_ = left > 0 && right > 0;
    return left + right;
  }

  Trial& trial_;
  const Pair& pair_;
  Progress progress_;
  Value left_;
  Value right_;
  Number jitter_;
  bool moved_both_sides_ = false;
};

bool has_floating_input(const Signature& signature) {
  return any_in(signature.variables, [](const Variable& variable) {
    return variable.is_read() && variable.role == Role::data && is_floating(variable.type);
  });
}

/// Each measure alone can be fooled. Directed rounding moves `rint`, and jitter crosses any step at
/// which the input lies, so a gap is noise if both show it. Jitter alone is trusted only for as
/// much as moving the input by its last digits would explain.
bool is_noise(Trial& trial, const Pair& pair, Progress progress) {
  const Number gap = progress == Progress::compared ? trial.gap() : endless;
  const Number size = trial.size();
  const bool rounded_input = trial.rounded_input();
  NoiseMeter meter(trial, pair, progress);
  const bool rounding_explains =
      meter.under_directed_rounding(gap / rounding_margin) * rounding_margin >= gap;
  if (gap == tie_gap || !has_floating_input(trial.caller().signature())) {
    return rounding_explains;
  }
  // No step of `rint` is this small.
  if ((rounding_explains && gap <= trial.epsilon()) ||
      (rounded_input && meter.under_input_rounding(gap / jitter_margin) * jitter_margin >= gap)) {
    return true;
  }
  const Number last_digits = rounding_margin * trial.epsilon() / meter.jitter();
  bool may_be_erratic = false;
  for (int sample = 0; sample < (rounding_explains ? many_jitters : few_jitters); ++sample) {
    const Number noise = meter.under_jitter(sample);
    if (progress != Progress::compared || noise == endless) {
      if (noise == endless && (rounding_explains || progress != Progress::compared)) {
        return true;
      }
      continue;
    }
    // Near a root's or an inverse cosine's singularity, errors grow faster than in proportion.
    const bool has_cancelled = noise * 64 > size;
    const Number share = rounding_explains ? jitter_margin
                         : has_cancelled   ? 0.125L
                                           : std::min(last_digits, 0.125L);
    if (noise * share >= gap) {
      return true;
    }
    may_be_erratic = may_be_erratic || !meter.moved_both_sides() || noise * rounding_margin >= gap;
  }
  if (may_be_erratic) {
    return meter.is_erratic_nearby(gap / jitter_margin);
  }
  return rounding_explains && progress != Progress::compared;
}

} // namespace

Judgement judge(Trial& trial, const Pair& pair) { return judge(trial, pair, trial.run(pair)); }

Judgement judge(Trial& trial, const Pair& pair, Progress progress) {
  if (progress == Progress::invalid) {
    return Judgement::invalid;
  }
  if (trial.is_random()) {
    return judge_by_chance(trial, pair);
  }
  if (progress == Progress::follow_up_rejected) {
    return Judgement::rejected;
  }
  if (progress != Progress::compared && progress != Progress::follow_up_not_finite) {
    return Judgement::unjudged;
  }
  const bool compared = progress == Progress::compared;
  if (compared && trial.is_within_tolerance()) {
    return Judgement::passed;
  }
  if (trial.law().claim.left.is(Operator::finite)) {
    return Judgement::broke;
  }
  if (trial.left_floating_range(pair)) {
    return Judgement::unjudged;
  }
  const bool is_slight =
      compared && trial.is_defined() && trial.relative_gap() < largest_rounded_gap;
  if (trial.epsilon() == 0) {
    return Judgement::broke;
  }
  if (!is_noise(trial, pair, progress)) {
    // The noise was not measured in full if time ran out.
    return trial.caller().budget().is_late() ? Judgement::unjudged : Judgement::broke;
  }
  return is_slight ? Judgement::rounded : Judgement::unjudged;
}

} // namespace metarel::engine
