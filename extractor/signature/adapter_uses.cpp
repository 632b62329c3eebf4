// What an adapter says of its own parameters.

#include "extractor/signature/draft.h"

#include <llvm/ADT/STLExtras.h>

namespace metarel::extractor::signature {
namespace {

/// With the parameter that each is part of.
std::vector<std::pair<VariableId, const Parameter*>> used_variables(const Draft& draft) {
  std::vector<std::pair<VariableId, const Parameter*>> all;
  for (const VariableId id : draft.ids()) {
    const std::size_t index = draft.slots[id].parameter;
    if (index < draft.prototype.parameters.size() && !draft[id].implicit &&
        draft.prototype.parameters[index].use != Adapter::Use::data) {
      all.emplace_back(id, &draft.prototype.parameters[index]);
    }
  }
  return all;
}

/// Whether it has a role already that its values must suit.
bool is_taken(VariableId id, const Draft& draft) {
  return draft.slots[id].same_as || draft[id].role == Role::mode ||
         draft[id].role == Role::stride || draft[id].role == Role::leading_dimension ||
         llvm::any_of(draft.ids(), [&](VariableId other) {
           return draft.slots[other].same_as == id || draft[other].rows.factor_of(id) != 0 ||
                  draft[other].columns.factor_of(id) != 0;
         });
}

void make_mode(Variable& variable, std::vector<Number> choices) {
  variable.role = Role::mode;
  variable.limit.reset();
  variable.domain.choices = std::move(choices);
}

} // namespace

void apply_adapter_roles(Draft& draft) {
  for (const auto& [id, parameter] : used_variables(draft)) {
    if (parameter->use == Adapter::Use::reading) {
      draft[id].direction = Direction::out;
      draft[id].role = Role::data;
      draft[id].domain.choices.clear();
      draft.slots[id].is_stated = true;
    } else if (parameter->use == Adapter::Use::setting) {
      draft[id].direction = Direction::in;
      draft.slots[id].is_stated = true;
    } else if (parameter->use == Adapter::Use::count) {
      draft[id].role = Role::length;
      draft.slots[id].is_stated = true;
    }
  }
}

void apply_adapter_domains(Draft& draft) {
  using enum Adapter::Use;
  for (const auto& [id, parameter] : used_variables(draft)) {
    Variable& variable = draft[id];
    const Adapter::Use use = parameter->use;
    if (use == count) {
      variable.implicit = true;
    } else if (use == gain) {
      variable.stands_apart = true;
    } else if (draft.slots[id].is_stated) {
      continue;
    } else if (use == size && !is_taken(id, draft)) {
      make_mode(variable, {4, 2, 8, 3, 5, 11, 16, 1});
    } else if (use == index) {
      const auto indices = llvm::seq<std::size_t>(0, parameter->bound);
      make_mode(variable, {indices.begin(), indices.end()});
    } else if (use == again) {
      make_mode(variable, {0, 1});
      variable.domain.preferred = {0, 0};
    } else if (use == row || use == column) {
      const auto rows = draft.signature.find("this.rows");
      variable.role = Role::position;
      variable.domain.choices.clear();
      variable.limit = use == column ? draft.signature.find("this.columns")
                       : rows        ? rows
                                     : draft.signature.find("this.size");
    } else if (use == tolerance) {
      variable.domain.choices = {
          round_to(variable.type, variable.type == NumberType::float32 ? 1e-5 : 1e-11)};
      // A relation may scale that error.
      draft.signature.resolution = 100 * variable.domain.choices[0];
    } else if (use == iterations) {
      make_mode(variable, {100});
    }
  }
}

} // namespace metarel::extractor::signature
