#pragma once

#include "core/verdict.h"
#include "engine/judge/pair_stream.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

namespace metarel::engine {

/// When to stop looking for a violation.
struct Effort {
  std::size_t pairs = 0;
  std::uint64_t steps = 0;
  std::size_t hazards = std::numeric_limits<std::size_t>::max();
};

/// What the pairs of one law have shown.
struct Check {
  Verdict verdict = Verdict::inconclusive;
  Doubt doubt = Doubt::none;
  std::size_t pairs_drawn = 0;
  std::size_t pairs_judged = 0;
  /// The numbers of the pairs with a call that was a hazard.
  std::vector<std::size_t> hazards;
  /// The first step gave an output that it also reads, and changed it.
  bool rewrote_input = false;
  /// The first pair that broke it.
  std::optional<Pair> broken_by;
  /// The first follow-up that crashed, overran or hung, and its function.
  std::optional<FailedCall> breakdown;
  FunctionId broken_down = 0;
  /// The places of the law that got no witness.
  std::vector<int> unwitnessed;
  /// For random code: that of the pair which broke it, or else the widest.
  std::optional<Contrast> contrast;
};

/// Notices whether a result ever differs from the first one by more than rounding.
class Variation {
public:
  void see(const Value& result, Number epsilon);
  [[nodiscard]] bool varied() const { return varied_; }

private:
  std::optional<Value> first_;
  bool varied_ = false;
};

/// Gathers the evidence on one law, from pairs in any order.
class Inquiry {
public:
  Inquiry(Trial& trial, Sources& sources)
      : trial_(&trial), sources_(&sources), stream_(trial, sources) {}

  /// Judges the pair of this number. False if that settles the verdict.
  bool add(std::size_t number);
  /// With the verdict that the pairs so far give.
  [[nodiscard]] const Check& conclude();
  [[nodiscard]] const Check& so_far() const { return check_; }
  [[nodiscard]] bool has_varied() const { return variation_.varied(); }
  [[nodiscard]] const PairStream& stream() const { return stream_; }

private:
  void see_results();
  [[nodiscard]] bool is_flat_on_purpose();

  Trial* trial_;
  Sources* sources_;
  PairStream stream_;
  Check check_;
  Variation variation_;
  std::size_t invalid_ = 0;
  bool is_settled_ = false;
};

/// Judges the pairs in order, from the first.
[[nodiscard]] Check check_law(Trial& trial, Sources& sources, const Effort& effort);

} // namespace metarel::engine
