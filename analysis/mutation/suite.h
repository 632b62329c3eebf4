#pragma once

#include "analysis/bench/examination.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <vector>

namespace metarel::analysis {

/// What a test shows of a mutant, from the least to the most.
enum class Effect : std::uint8_t { none, changed, killed, crashed };

/// The mutants whose places some calls of the original pass. No other can change those calls.
class Reach {
public:
  Reach() = default;
  Reach(const Bench& bench, const std::function<void()>& calls)
      : reached_(bench.subject().callable->mutants_reached_by(calls)) {}

  /// Whether it has the mutant that is switched on.
  [[nodiscard]] bool concerns(const Bench& bench) const {
    return !bench.mutant() || reached_[*bench.mutant()];
  }

private:
  std::vector<bool> reached_;
};

/// Pairs of one relation that pass on the original. Make it while no mutant is switched on.
class RelationSuite {
public:
  RelationSuite(const Law& relation, Bench& bench, std::size_t pairs);

  /// Runs the pairs on whichever mutant is switched on, until one breaks or crashes. `replies`,
  /// from a `SourceSuite` with twice as many as the pairs, save the source calls.
  [[nodiscard]] Effect run(std::span<const engine::Reply> replies = {});

private:
  struct Case {
    Pair pair;
    Value left;
    Value right;
    /// Its source's place among the replies, which may lie beyond them.
    std::size_t source = 0;
    Reach reach;
  };

  [[nodiscard]] bool lacks_witness();
  /// A test would pass over a pair whose source gives no result.
  [[nodiscard]] bool answers(const Case& test, std::span<const engine::Reply> replies);

  Bench* bench_;
  engine::Trial trial_;
  Reach witnesses_;
  std::vector<Case> cases_;
};

/// The first source inputs of a bench's pool. Make it while no mutant is switched on.
class SourceSuite {
public:
  SourceSuite(Bench& bench, std::size_t count);

  /// Runs them on whichever mutant is switched on, and compares with the original's replies. It
  /// never kills. A mutant that never gives a finite result has crashed, as no pair can be judged.
  [[nodiscard]] Effect run();

  [[nodiscard]] std::span<const engine::Reply> replies() const { return replies_; }
  /// Those in which the replies differ from the original's.
  [[nodiscard]] std::set<VariableId> changed_outputs() const;

private:
  void call(std::size_t index);

  Bench& bench_;
  Values input_;
  std::vector<engine::Reply> originals_;
  std::vector<engine::Reply> replies_;
  /// Absent for a source that the original does not take.
  std::vector<std::optional<Reach>> reaches_;
};

} // namespace metarel::analysis
