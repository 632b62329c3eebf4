#pragma once

#include "facts/unrolling/algebra.h"

#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <tuple>
#include <vector>

namespace metarel::facts {

/// Sets of paths through a function, as binary decision diagrams over its tests of data.
class Paths {
public:
  using Set = std::uint32_t;
  static constexpr Set none = 0;
  static constexpr Set all = 1;
  static constexpr std::size_t most_effort = 500'000;

  explicit Paths(Algebra& algebra) : algebra_(algebra) {}

  /// Those of the paths on which the truth has this value.
  [[nodiscard]] Set where(Set paths, TermId truth, bool holds);
  [[nodiscard]] Set either(Set first, Set second) { return apply(Rule::either, first, second); }
  /// A small set that has all of the first and none of the second.
  [[nodiscard]] Set parting(Set first, Set second) { return apply(Rule::parting, first, second); }
  /// The term that is `inside` on these paths, and `outside` on all others.
  [[nodiscard]] TermId choose(Set paths, TermId inside, TermId outside);

  /// Grows with the work that was done. Beyond `most_effort`, the answers mean nothing.
  [[nodiscard]] std::size_t effort() const { return results_.size(); }

private:
  enum class Rule : std::uint8_t { both, either, parting };
  struct Test {
    TermId truth = std::numeric_limits<TermId>::max();
    Set yes = none;
    Set no = none;
  };

  Set test(TermId truth, Set yes, Set no);
  Set apply(Rule rule, Set first, Set second);

  Algebra& algebra_;
  std::vector<Test> tests_ = {{}, {}};
  llvm::DenseMap<std::tuple<TermId, Set, Set>, Set> numbers_;
  llvm::DenseMap<std::tuple<Rule, Set, Set>, Set> results_;
};

} // namespace metarel::facts
