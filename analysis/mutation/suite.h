#pragma once

#include "analysis/bench/examination.h"

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <vector>

namespace metarel::analysis {

/// What a test shows of a mutant, from the least to the most.
enum class Effect : std::uint8_t { none, changed, killed, crashed };

/// Pairs of one relation that pass on the original. Make it while no mutant is switched on.
class RelationSuite {
public:
  RelationSuite(const Law& relation, Bench& bench, std::size_t pairs);

  /// Runs the pairs on whichever mutant is switched on, until one breaks or crashes. `replies`,
  /// from `run_sources` with twice as many as the pairs, save the source calls.
  [[nodiscard]] Effect run(std::span<const engine::Reply> replies = {});

private:
  struct Case {
    Pair pair;
    Value left;
    Value right;
    /// Its source's place among the replies, which may lie beyond them.
    std::size_t source = 0;
  };

  [[nodiscard]] bool lacks_witness();
  /// A test would pass over a pair whose source gives no result.
  [[nodiscard]] bool answers(const Case& test, std::span<const engine::Reply> replies);

  engine::Trial trial_;
  Hash seed_;
  std::vector<Case> cases_;
};

/// Runs plain source inputs on whichever mutant is switched on, and compares with the original's
/// replies, which the bench's pool must hold already. It never kills. A mutant that never gives a
/// finite result has crashed, as no pair of it can be judged.
[[nodiscard]] Effect run_sources(Bench& bench, std::span<engine::Reply> replies);

/// Those in which such replies differ from the original's.
[[nodiscard]] std::set<VariableId> changed_outputs(Bench& bench,
                                                   std::span<const engine::Reply> replies);

} // namespace metarel::analysis
