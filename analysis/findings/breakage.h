#pragma once

#include "core/results.h"
#include "relations/checking/pair_stream.h"

#include <cstdint>
#include <string>
#include <vector>

// What the searches for fragile relations share.
namespace metarel::analysis {

enum class Cause : std::uint8_t { none, overflow, underflow, cancellation, threshold };

/// A pair of extreme magnitude that breaks a relation which held.
struct Breakage {
  Cause cause = Cause::none;
  relations::Pair pair;
};

/// An error of this share of the result is more than lost digits.
inline constexpr Number ruinous_share = 0.1L;

/// The largest e for which the type holds 2^e.
[[nodiscard]] int largest_exponent(NumberType type);
[[nodiscard]] NumberType coarsest_input(const relations::Trial& trial);

/// A few sources whose targets are small whole numbers, so that any power of two scales them
/// exactly.
[[nodiscard]] std::vector<const relations::SourcePool::Source*>
plain_sources(const relations::Trial& trial, relations::SourcePool& pool);
inline constexpr int plain_exponent = 3;

/// `subject` is what has to reach `magnitude` for the relation to break, such as "k" or "|x|".
void mark_fragile(RelationResult& result, relations::Trial& trial, const Breakage& breakage,
                  const std::string& subject, Number magnitude);

} // namespace metarel::analysis
