#pragma once

#include "core/law.h"
#include "engine/evaluate/operations.h"

#include <cstddef>
#include <deque>
#include <vector>

namespace metarel::engine {

/// Computes terms. It keeps its storage from one use to the next.
class Evaluator {
public:
  /// `outputs` holds those of the steps taken so far. False if the operands' sizes do not match.
  [[nodiscard]] bool evaluate(const Term& term, const Pair& pair,
                              const std::vector<const Values*>& outputs, Value& value,
                              std::size_t depth = 0);

private:
  /// The second operand at each depth.
  std::deque<Value> operands_;
  Workspace workspace_;
};

} // namespace metarel::engine
