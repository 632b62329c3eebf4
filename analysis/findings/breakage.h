#pragma once

#include "engine/judge/pair_stream.h"

#include <cstdint>
#include <string>
#include <vector>

// What the searches for fragile relations share.
namespace metarel::analysis {

enum class Cause : std::uint8_t { none, overflow, underflow, cancellation, threshold };

/// A pair of extreme magnitude that breaks a relation which held.
struct Breakage {
  Cause cause = Cause::none;
  Pair pair;
  /// What has to reach `magnitude` for it to break, such as "k" or "|x|".
  std::string subject;
  Number magnitude = 0;
};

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
