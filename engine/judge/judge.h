#pragma once

#include "engine/evaluate/trial.h"

#include <cstdint>

namespace metarel::engine {

enum class Judgement : std::uint8_t {
  invalid,  ///< The pair is no test of the relation. Another shift or scale might be.
  unjudged, ///< A call was outside the domain, or rounding swamps the result.
  rejected, ///< Unjudged too: a follow-up gave no answer, although the source did.
  passed,
  rounded, ///< It passed, but only as measured rounding errors explain its small gap.
  broke,
  varied, ///< A call gave something else when it was made again.
};

/// Runs the pair. A gap beyond the tolerance is set against the function's own rounding noise,
/// which is measured by running the pair again under directed rounding and with shaken inputs.
/// Random code is judged by chance instead.
/// The trial's accessors describe the pair only if it `passed` or was `rejected`.
[[nodiscard]] Judgement judge(Trial& trial, const Pair& pair);
/// The same for a pair that the trial has just run.
[[nodiscard]] Judgement judge(Trial& trial, const Pair& pair, Progress progress);

} // namespace metarel::engine
