#include "export/rehearsal/live_relation.h"

#include "relations/syntax.h"

namespace metarel::gtest {

mr::Claim LiveRelation::operator()(mr::Trial& trial) const {
  for (const Comparison& condition : relation_->given) {
    mr::Trial::require(claim_of(condition, trial));
  }
  for (std::size_t index = 0; index < callees_.size(); ++index) {
    const PlannedCall& call = relation_->calls[index];
    const mr::Subject& callee = *callees_[index];
    mr::Values changes;
    for (const PlannedCall::Change& change : call.changes) {
      changes.emplace(callee.variables[change.variable].name, value_of(change.value, trial));
    }
    const std::string& output = callee.variables[call.output].name;
    if (call.is_source) {
      trial.source(callee, output, changes);
    } else {
      trial.follow_up(callee, output, changes);
    }
  }
  return claim_of(relation_->claim, trial);
}

mr::Claim LiveRelation::claim_of(const Comparison& comparison, mr::Trial& trial) const {
  const mr::Value left = value_of(comparison.left, trial);
  const mr::Value right = value_of(comparison.right, trial);
  switch (comparison.comparator) {
  case Comparator::equal:
    return left == right;
  case Comparator::not_equal:
    return left != right;
  case Comparator::less:
    return left < right;
  case Comparator::less_equal:
    return left <= right;
  case Comparator::greater:
    return left > right;
  case Comparator::greater_equal:
    return left >= right;
  default:
    return mr::subset(left, right);
  }
}

mr::Value LiveRelation::value_of(const Expression& expression, mr::Trial& trial) const {
  using enum Expression::Kind;
  if (expression.operands.empty()) {
    return leaf_value(expression, trial);
  }
  const mr::Value first = value_of(expression.operands.front(), trial);
  const mr::Value other =
      expression.operands.size() > 1 ? value_of(expression.operands.back(), trial) : mr::Value();
  switch (expression.kind) {
  case negate:
    return -first;
  case add:
    return first + other;
  case subtract:
    return first - other;
  case multiply:
    return first * other;
  case divide:
    return first / other;
  case shuffle:
  case permute_rows:
    return trial.shuffle(first);
  case permute_columns:
    return trial.permute_columns(first);
  case remove_any_one:
    return trial.remove_any_one(first);
  case reverse:
    return mr::reverse(first);
  case transpose:
    return mr::transpose(first);
  case concat:
  case append:
  case fields:
    return mr::concat(first, other);
  default:
    const relations::MathFunction& math = *relations::find_math_function(expression.name);
    return math.unary != nullptr ? mr::each(math.unary, first)
                                 : mr::each(math.binary, first, other);
  }
}

mr::Value LiveRelation::leaf_value(const Expression& leaf, mr::Trial& trial) const {
  using enum Expression::Kind;
  switch (leaf.kind) {
  case number:
    return leaf.number;
  case shift:
    return relation_->positive_shift ? trial.positive_shift() : trial.shift();
  case scale:
    return trial.scale();
  case result:
    return trial.records[leaf.index].result;
  default:
    const char* variable = subject_->variables[leaf.index].name.c_str();
    return leaf.kind == source   ? trial.input(variable)
           : leaf.kind == second ? trial.second(variable)
                                 : trial.new_item(variable);
  }
}

} // namespace metarel::gtest
