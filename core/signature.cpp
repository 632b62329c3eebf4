#include "core/signature.h"

#include <algorithm>

namespace metarel {

std::size_t Extent::evaluate(const Values& values) const {
  std::int64_t total = constant;
  for (const Term& term : terms) {
    // Through `double`, which converts to an integer far faster than `long double` does.
    const auto count = static_cast<double>(values[term.variable].elements.front());
    total += term.factor * static_cast<std::int64_t>(count);
  }
  total = std::max<std::int64_t>(total, 0);
  return static_cast<std::size_t>(divisor == 1 ? total : total / divisor);
}

int Extent::factor_of(VariableId length) const {
  for (const Term& term : terms) {
    if (term.variable == length) {
      return term.factor;
    }
  }
  return 0;
}

std::optional<VariableId> Signature::find(const std::string& name) const {
  for (VariableId id = 0; id < variables.size(); ++id) {
    if (variables[id].name == name) {
      return id;
    }
  }
  return {};
}

std::vector<VariableId> Signature::data_inputs() const {
  std::vector<VariableId> inputs;
  for (VariableId id = 0; id < variables.size(); ++id) {
    const Variable& variable = variables[id];
    if (variable.role == Role::data && variable.is_read() && variable.domain.choices.size() != 1) {
      inputs.push_back(id);
    }
  }
  return inputs;
}

std::vector<VariableId> Signature::data_outputs() const {
  std::vector<VariableId> outputs;
  for (VariableId id = 0; id < variables.size(); ++id) {
    if (variables[id].role == Role::data && variables[id].is_written()) {
      outputs.push_back(id);
    }
  }
  return outputs;
}

} // namespace metarel
