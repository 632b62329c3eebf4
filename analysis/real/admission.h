#pragma once

#include "analysis/bench/examination.h"

// How the inputs of real calls come to be sources.
namespace metarel::analysis {

struct RealSource {
  Values input;
  /// The function in the state that the program had then, or null.
  Callable* in_state = nullptr;
};

/// The real calls that fit the signature, the largest first. What one does not show is drawn.
[[nodiscard]] std::vector<RealSource> real_sources(const Function& function,
                                                   std::span<const RealCall> calls, Hash seed);

/// As many valid ones as suit a signature's samples: first one of each order of size, and the small
/// before the large. A test file has room for fewer.
[[nodiscard]] std::vector<Values> samples_among(std::span<const RealSource> sources,
                                                const Signature& signature, bool for_export);

/// The steps that a call with the largest of its samples may take.
[[nodiscard]] std::uint64_t steps_for_samples(const Subject& subject);

/// Lets lengths be as great as those of the sources, where only a survey has bounded them. Returns
/// whether the domains now take most of the sources.
bool admit(std::span<const RealSource> sources, const Signature& declared, Signature& surveyed);

/// A first call of a source, which may take far longer than a drawn one.
struct FirstCall {
  Outcome outcome;
  std::uint64_t cost = 0;

  FirstCall(const Values& input, const Subject& subject);
  /// The steps that a call like it may take.
  [[nodiscard]] std::uint64_t step_limit() const { return 150'000 + (8 * cost); }
};

/// Whether the function gave something else in the program than it does by itself.
[[nodiscard]] bool depends_on_state(const RealSource& source, const Subject& alone);

} // namespace metarel::analysis
