#include "analysis/domains/conditions.h"

#include "engine/draw/arguments.h"
#include "engine/draw/numbers.h"

#include <algorithm>
#include <cmath>

namespace metarel::analysis {
namespace {

/// A bound that was found one step from a landmark is stated as a strict one at the landmark.
Condition bound_on(const Function& function, VariableId id, Number bound, int side) {
  using enum Condition::Kind;
  std::vector<Number> marks = function.constants;
  marks.push_back(std::rint(bound) + 0);
  for (const Number mark : marks) {
    const Number beyond = (mark - bound) * side;
    if (is_floating(function.signature.variables[id].type) && beyond > 0 &&
        beyond <= engine::least_ordinary) {
      return {side < 0 ? above : below, id, mark};
    }
  }
  return {side < 0 ? at_least : at_most, id, bound};
}

} // namespace

std::vector<Condition> conditions_of(const Function& function) {
  using enum Condition::Kind;
  const Signature& signature = function.signature;
  std::vector<Condition> conditions;
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    const Variable& variable = signature.variables[id];
    const Domain& domain = variable.domain;
    if (variable.starts_at_zero) {
      conditions.push_back({zeroed, id});
    }
    if (!engine::is_input(variable) || variable.role == Role::mode) {
      continue;
    }
    const auto [lowest, highest] = overlap(domain.allowed, domain.preferred);
    if (std::isfinite(lowest) && (variable.role == Role::data || lowest > 1)) {
      conditions.push_back(bound_on(function, id, lowest, -1));
    }
    if (std::isfinite(highest)) {
      conditions.push_back(bound_on(function, id, highest, 1));
    }
    if (!domain.choices.empty()) {
      conditions.push_back({among_choices, id});
    }
    if (domain.form != Form::any) {
      conditions.push_back({formed, id});
    }
    if (domain.order != Order::any) {
      conditions.push_back({domain.order == Order::ascending ? sorted : sorted_without_ties, id});
    }
  }
  for (const auto& [lower, upper] : signature.orderings) {
    const bool are_equal = std::ranges::count(signature.orderings, Ordering{upper, lower}) > 0;
    if (!are_equal || lower < upper) {
      conditions.push_back({are_equal ? matches : within, lower, 0, Extent::of(upper)});
    }
  }
  return conditions;
}

} // namespace metarel::analysis
