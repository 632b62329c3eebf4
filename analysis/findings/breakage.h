#pragma once

#include "core/reasons.h"
#include "engine/judge/pair_stream.h"

#include <optional>
#include <vector>

// What the searches for fragile relations share.
namespace metarel::analysis {

using Cause = Evidence::Kind;

/// A pair of extreme magnitude that breaks a relation which held.
struct Breakage {
  /// None where nothing broke.
  std::optional<Cause> cause;
  Pair pair;
  Condition condition;
};

/// The law's shift or scale is as extreme as this value.
[[nodiscard]] inline Condition draw_reaches(const Law& law, Number value) {
  return {.kind = Condition::Kind::extreme_draw, .number = value, .draw = law.draws.front().name};
}

/// An error of this share of the result is more than lost digits.
inline constexpr Number ruinous_share = 0.1L;

/// The largest e for which the type holds 2^e.
[[nodiscard]] int largest_exponent(NumberType type);
[[nodiscard]] NumberType coarsest_input(const engine::Trial& trial);

/// A few sources whose targets are small whole numbers, so that any power of two scales them
/// exactly.
[[nodiscard]] std::vector<const engine::SourcePool::Source*>
plain_sources(const engine::Trial& trial, engine::SourcePool& pool);
inline constexpr int plain_exponent = 3;

} // namespace metarel::analysis
