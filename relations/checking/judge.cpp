#include "relations/checking/judge.h"

#include "relations/checking/gap.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace metarel::relations {
namespace {

constexpr Number endless = std::numeric_limits<Number>::infinity();
/// One measurement of rounding noise may fall this far short of another run's error.
constexpr Number rounding_margin = 32;
constexpr Number jitter_margin = 4;
constexpr int few_jitters = 2;
constexpr int many_jitters = 20;
constexpr int nearby_inputs = 8;
/// A larger gap leaves a pair unjudged even where noise explains it.
constexpr Number largest_rounded_gap = 1e-3;

/// Measures how far the two sides of a claim move when a pair is disturbed.
class NoiseMeter {
public:
  NoiseMeter(Trial& trial, const Pair& pair, Progress progress)
      : trial_(trial), pair_(pair), progress_(progress), left_(trial.left()), right_(trial.right()),
        // Well above the rounding of a float, which a function of doubles may use inside.
        jitter_(trial.epsilon() > 1e-4    ? 0x1p-6
                : trial.epsilon() > 1e-10 ? 0x1p-10
                                          : 0x1p-19) {}

  /// Stops as soon as it reaches `enough`.
  Number under_directed_rounding(Number enough) {
    Number noise = 0;
    for (const Rounding rounding : {Rounding::upward, Rounding::downward, Rounding::toward_zero}) {
      noise = noise >= enough ? noise : std::max(noise, movement({.rounding = rounding}));
    }
    return noise;
  }

  Number under_jitter(int sample) {
    return movement({.jitter = jitter_,
                     .seed = combine(pair_.arrangement, static_cast<Hash>(sample)),
                     .keeps_ties = sample % 2 == 1});
  }

  /// The same at inputs nearby, as rounding errors can cancel by chance at any one input.
  Number under_rounding_nearby(Number enough) {
    Number noise = 0;
    for (int sample = 0; sample < nearby_inputs && noise < enough; ++sample) {
      Disturbance disturbance{.jitter = jitter_ * jitter_,
                              .seed = combine(pair_.arrangement, static_cast<Hash>(sample)),
                              .keeps_ties = true};
      if (trial_.run(pair_, nullptr, disturbance) != Progress::compared) {
        continue;
      }
      const Value left = trial_.left();
      const Value right = trial_.right();
      disturbance.rounding = sample % 2 == 0 ? Rounding::upward : Rounding::downward;
      if (trial_.run(pair_, nullptr, disturbance) == Progress::compared) {
        noise = std::max(noise, distance_between(trial_.left(), left) +
                                    distance_between(trial_.right(), right));
      }
    }
    return noise;
  }

  [[nodiscard]] Number jitter() const { return jitter_; }

private:
  /// Endless where the disturbance decides whether there is a finite result at all.
  Number movement(const Disturbance& disturbance) {
    const Progress progress = trial_.run(pair_, nullptr, disturbance);
    if (progress != progress_) {
      return progress == Progress::invalid || progress == Progress::follow_up_rejected ? 0
                                                                                       : endless;
    }
    return progress == Progress::compared
               ? distance_between(trial_.left(), left_) + distance_between(trial_.right(), right_)
               : 0;
  }

  Trial& trial_;
  const Pair& pair_;
  Progress progress_;
  Value left_;
  Value right_;
  Number jitter_;
};

bool has_floating_input(const Signature& signature) {
  return std::ranges::any_of(signature.variables, [](const Variable& variable) {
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
  const Number last_digits = rounding_margin * trial.epsilon() / meter.jitter();
  const bool is_doubtful = rounding_explains || rounded_input;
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
    const Number share = is_doubtful     ? jitter_margin
                         : has_cancelled ? 0.125L
                                         : std::min(last_digits, 0.125L);
    if (noise * share >= gap || (!rounding_explains && noise * jitter_margin >= gap &&
                                 meter.under_rounding_nearby(gap / 2) >= gap / 2)) {
      return true;
    }
  }
  return rounding_explains && progress != Progress::compared;
}

} // namespace

Judgement judge(Trial& trial, const Pair& pair, const Reply* known) {
  const Progress progress = trial.run(pair, known);
  if (progress == Progress::invalid) {
    return Judgement::invalid;
  }
  if (progress != Progress::compared && progress != Progress::follow_up_not_finite) {
    return Judgement::unjudged;
  }
  const bool compared = progress == Progress::compared;
  if (compared && trial.is_within_tolerance()) {
    return Judgement::passed;
  }
  if (trial.left_floating_range(pair)) {
    return Judgement::unjudged;
  }
  const bool is_slight = compared && trial.relative_gap() < largest_rounded_gap;
  if (trial.epsilon() == 0 || !is_noise(trial, pair, progress)) {
    return Judgement::broke;
  }
  return is_slight ? Judgement::rounded : Judgement::unjudged;
}

} // namespace metarel::relations
