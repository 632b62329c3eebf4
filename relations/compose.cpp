#include "relations/compose.h"

#include "relations/syntax.h"

#include <algorithm>

namespace metarel::relations {
namespace {

/// Whether it reads `f(change(x)) == something(f(x))`.
bool is_single_step(const BoundRelation& relation) {
  const Comparison& claim = relation.claim;
  bool only_source_result = true;
  for_each_node(claim.right, [&](const Expression& node) {
    only_source_result = only_source_result && (node.kind != Kind::result || node.index == 0);
  });
  return relation.calls.size() == 2 && relation.calls[0].changes.empty() &&
         relation.calls[1].callee.empty() && claim.comparator == Comparator::equal &&
         claim.left == make_leaf(Kind::result, 1) && only_source_result &&
         !uses(relation, Kind::second) && !changes_use(relation, Kind::result);
}

/// Puts the first relation's follow-up where `expression` has the source.
Expression after(const BoundRelation& first, Expression expression) {
  if (expression.kind == Kind::result) {
    return first.claim.right;
  }
  if (expression.kind == Kind::source) {
    const std::vector<PlannedCall::Change>& changes = first.calls[1].changes;
    const auto change =
        std::ranges::find(changes, expression.index, &PlannedCall::Change::variable);
    return change == changes.end() ? expression : change->value;
  }
  for (Expression& operand : expression.operands) {
    operand = after(first, std::move(operand));
  }
  return expression;
}

} // namespace

std::optional<BoundRelation> compose(const BoundRelation& first, const BoundRelation& second) {
  if (!is_single_step(first) || !is_single_step(second) || first.target.on != second.target.on ||
      first.target.of != second.target.of || second.target_range != Range{} ||
      !second.given.empty() || second.positive_shift) {
    return std::nullopt;
  }
  BoundRelation both = first;
  both.id = first.id + "+" + second.id;
  both.claim.right = after(first, second.claim.right);
  std::vector<PlannedCall::Change>& changes = both.calls[1].changes;
  for (const PlannedCall::Change& change : second.calls[1].changes) {
    std::erase_if(changes,
                  [&](const PlannedCall::Change& old) { return old.variable == change.variable; });
    changes.push_back({change.variable, after(first, change.value)});
  }
  return both;
}

} // namespace metarel::relations
