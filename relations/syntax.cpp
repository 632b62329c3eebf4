#include "relations/syntax.h"

#include <algorithm>
#include <cmath>

namespace metarel::relations {
namespace {

constexpr std::array<MathFunction, 25> math_functions = {{
    {"fabs", fabsl},
    {"sqrt", sqrtl},
    {"cbrt", cbrtl},
    {"exp", expl},
    {"log", logl},
    {"log2", log2l},
    {"log10", log10l},
    {"sin", sinl},
    {"cos", cosl},
    {"tan", tanl},
    {"asin", asinl},
    {"acos", acosl},
    {"atan", atanl},
    {"sinh", sinhl},
    {"cosh", coshl},
    {"tanh", tanhl},
    {"floor", floorl},
    {"ceil", ceill},
    {"round", roundl},
    {"pow", nullptr, powl},
    {"fmin", nullptr, fminl},
    {"fmax", nullptr, fmaxl},
    {"fmod", nullptr, fmodl},
    {"hypot", nullptr, hypotl},
    {"atan2", nullptr, atan2l},
}};

} // namespace

const MathFunction* find_math_function(std::string_view name) {
  const bool is_short_form = name == "abs" || name == "min" || name == "max";
  const auto* found = std::ranges::find_if(math_functions, [&](const MathFunction& function) {
    return is_short_form ? function.name.substr(1) == name : function.name == name;
  });
  return found == math_functions.end() ? nullptr : found;
}

void for_each_node(const Expression& root, const std::function<void(const Expression&)>& visit) {
  visit(root);
  for (const Expression& operand : root.operands) {
    for_each_node(operand, visit);
  }
}

bool uses(const Expression& root, Kind kind) {
  return root.kind == kind || std::ranges::any_of(root.operands, [kind](const Expression& operand) {
           return uses(operand, kind);
         });
}

bool changes_use(const BoundRelation& relation, Kind kind) {
  return std::ranges::any_of(relation.calls, [kind](const PlannedCall& call) {
    return std::ranges::any_of(call.changes, [kind](const PlannedCall::Change& change) {
      return uses(change.value, kind);
    });
  });
}

bool uses(const BoundRelation& relation, Kind kind) {
  const auto in_comparison = [kind](const Comparison& comparison) {
    return uses(comparison.left, kind) || uses(comparison.right, kind);
  };
  return changes_use(relation, kind) || in_comparison(relation.claim) ||
         std::ranges::any_of(relation.given, in_comparison);
}

} // namespace metarel::relations
