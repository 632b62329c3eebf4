#include "facts/unrolling/paths.h"

#include <algorithm>

namespace metarel::facts {

Paths::Set Paths::where(Set paths, TermId truth, bool holds) {
  // A test and its opposite are one.
  if (const Op op = algebra_[truth].op; op == Op::less_equal || op == Op::subtract) {
    truth = algebra_.opposite(truth);
    holds = !holds;
  }
  return apply(Rule::both, paths, test(truth, holds ? all : none, holds ? none : all));
}

TermId Paths::choose(Set paths, TermId inside, TermId outside) {
  llvm::SmallDenseMap<Set, TermId> chosen = {{all, inside}, {none, outside}};
  const auto on = [&](const auto& self, Set part) -> TermId {
    if (const auto known = chosen.find(part); known != chosen.end()) {
      return known->second;
    }
    const Test own = tests_[part];
    const TermId yes = self(self, own.yes);
    const TermId term = algebra_.choose(own.truth, yes, self(self, own.no));
    return chosen[part] = term;
  };
  return on(on, paths);
}

Paths::Set Paths::test(TermId truth, Set yes, Set no) {
  if (yes == no) {
    return yes;
  }
  const auto [entry, is_new] = numbers_.try_emplace({truth, yes, no}, tests_.size());
  if (is_new) {
    tests_.push_back({truth, yes, no});
  }
  return entry->second;
}

Paths::Set Paths::apply(Rule rule, Set first, Set second) {
  if (rule == Rule::parting && (first <= all || second <= all)) {
    return first == all || (second == none && first != none) ? all : none;
  }
  if (const Set least = std::min(first, second); least <= all) {
    return (least == all) == (rule == Rule::both) ? std::max(first, second) : least;
  }
  if (results_.size() > most_effort) {
    return all;
  }
  if (const auto known = results_.find({rule, first, second}); known != results_.end()) {
    return known->second;
  }
  const TermId truth = std::min(tests_[first].truth, tests_[second].truth);
  const auto sides_of = [&](Set set) {
    return tests_[set].truth == truth ? tests_[set] : Test{truth, set, set};
  };
  const Test one = sides_of(first);
  const Test other = sides_of(second);
  Set yes = apply(rule, one.yes, other.yes);
  Set no = apply(rule, one.no, other.no);
  // A side that neither set takes needs no test.
  if (rule == Rule::parting) {
    yes = one.yes == none && other.yes == none ? no : yes;
    no = one.no == none && other.no == none ? yes : no;
  }
  const Set result = test(truth, yes, no);
  return results_[{rule, first, second}] = result;
}

} // namespace metarel::facts
