#include "export/example.h"

#include "export/cpp_text.h"
#include "export/native_call.h"
#include "relations/describe.h"

#include <fmt/format.h>

#include <algorithm>

namespace metarel::gtest {
namespace {

using Change = PlannedCall::Change;

[[noreturn]] void lacks(std::string_view what) {
  throw Unexportable(fmt::format("its counterexample does not show {}", what));
}

/// The first call that passes the variable as it was drawn.
std::optional<std::size_t> call_that_keeps(const BoundRelation& relation, VariableId id) {
  const auto call = std::ranges::find_if(relation.calls, [id](const PlannedCall& planned) {
    return planned.callee.empty() &&
           std::ranges::count(planned.changes, id, &Change::variable) == 0;
  });
  return call == relation.calls.end()
             ? std::nullopt
             : std::optional(static_cast<std::size_t>(call - relation.calls.begin()));
}

const NamedValue& source_value(const Counterexample& example, const BoundRelation& relation,
                               const Signature& signature, VariableId id) {
  // A variable that every call changes needs no source value of its own.
  return recorded_argument(example, call_that_keeps(relation, id).value_or(0),
                           signature.variables[id].name);
}

} // namespace

const NamedValue& recorded_argument(const Counterexample& example, std::size_t call,
                                    const std::string& name) {
  if (call < example.calls.size()) {
    const std::vector<NamedValue>& arguments = example.calls[call].arguments;
    if (const auto found = std::ranges::find(arguments, name, &NamedValue::name);
        found != arguments.end()) {
      return *found;
    }
  }
  lacks(name);
}

std::vector<NamedValue> recorded_source(const Counterexample& example,
                                        const BoundRelation& relation, const Signature& signature) {
  std::vector<NamedValue> values;
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (variable.is_read() && variable.role != Role::scratch) {
      // The support code makes such a length follow its array.
      values.push_back(variable.implicit
                           ? NamedValue{.name = variable.name, .value = Value::scalar(0)}
                           : source_value(example, relation, signature, id));
    }
  }
  return values;
}

NamedValue recorded_draw(const Counterexample& example, const BoundRelation& relation,
                         const Signature& signature, const Expression& leaf) {
  if (leaf.kind == Expression::Kind::shift || leaf.kind == Expression::Kind::scale) {
    const std::string name = leaf.kind == Expression::Kind::shift
                                 ? relations::shift_name(signature)
                                 : relations::scale_name(signature);
    const auto found = std::ranges::find(example.constants, name, &NamedValue::name);
    if (found == example.constants.end()) {
      lacks(name);
    }
    return *found;
  }
  const std::string& name = signature.variables[leaf.index].name;
  for (std::size_t call = 0; call < relation.calls.size(); ++call) {
    for (const auto& [variable, value] : relation.calls[call].changes) {
      const bool is_appended =
          value.kind == Expression::Kind::append && value.operands.back() == leaf;
      if (relation.calls[call].callee.empty() && variable == leaf.index &&
          (value == leaf || is_appended)) {
        NamedValue drawn = recorded_argument(example, call, name);
        std::vector<Number>& elements = drawn.value.elements;
        if (is_appended) {
          elements.erase(elements.begin(),
                         elements.end() - static_cast<std::ptrdiff_t>(drawn.value.columns));
          drawn.shape = elements.size() == 1 ? Shape::scalar : drawn.shape;
        }
        return drawn;
      }
    }
  }
  lacks("the second value of " + name);
}

std::string value_literal(const NamedValue& value) {
  std::vector<std::string> numbers(value.value.elements.size());
  std::ranges::transform(value.value.elements, numbers.begin(), number_literal);
  return value.shape == Shape::scalar && numbers.size() == 1
             ? numbers.front()
             : fmt::format("mr::Value({{{}}}, {})", fmt::join(numbers, ", "), value.value.columns);
}

} // namespace metarel::gtest
