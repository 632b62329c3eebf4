#pragma once

#include "core/expression.h"
#include "core/value.h"
#include "relations/checking/pair.h"

#include <cstddef>
#include <span>
#include <vector>

namespace metarel::relations {

/// Computes bound expressions. It keeps its storage from one use to the next.
class Evaluator {
public:
  /// `results` holds those of the calls made so far. False if the operands' sizes do not match.
  [[nodiscard]] bool evaluate(const Expression& expression, const Pair& pair,
                              std::span<const Value* const> results, Value& value);

private:
  bool compute(const Expression& expression, Value& value, std::size_t depth);
  void rearrange(Expression::Kind kind, Value& value);
  /// Never the identity, for two items or more.
  void draw_permutation(std::size_t count);

  const Pair* pair_ = nullptr;
  std::span<const Value* const> results_;
  /// The right operand at each depth.
  std::vector<Value> operands_;
  std::vector<Number> copy_;
  std::vector<std::size_t> order_;
};

} // namespace metarel::relations
