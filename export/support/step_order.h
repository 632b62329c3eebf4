#pragma once

#include "core/law.h"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace metarel::engine {

inline void add_steps_of(const Term& term, const Law& law, std::vector<std::size_t>& order) {
  for (const Term& operand : term.operands) {
    add_steps_of(operand, law, order);
  }
  if (term.kind == Term::Kind::result && std::count(order.begin(), order.end(), term.index) == 0) {
    for (const Step::Argument& argument : law.steps[term.index].arguments) {
      add_steps_of(argument.value, law, order);
    }
    order.push_back(term.index);
  }
}

/// C++ evaluates the calls within a claim in any order. This is the one that they are then given:
/// the source's, those on the right, and those on the left.
inline std::vector<std::size_t> usual_order_of_steps(const Law& law) {
  std::vector<std::size_t> order;
  for (const Term* term : {&law.claim.right, &law.claim.left, &law.margin}) {
    add_steps_of(*term, law, order);
  }
  const auto source = std::find_if(order.begin(), order.end(), [&](std::size_t step) {
    return !law.steps[step].calls_peer() && law.steps[step].arguments.empty();
  });
  if (source != order.end()) {
    std::rotate(order.begin(), source, source + 1);
  }
  return order;
}

} // namespace metarel::engine
