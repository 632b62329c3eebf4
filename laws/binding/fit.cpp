#include "laws/binding/fit.h"

#include "engine/evaluate/operations.h"

#include <algorithm>

namespace metarel::laws {
namespace {

using Change = Step::Argument;
using Sort = engine::Operation::Kind;

bool resizes(const Term& value) { return engine::uses(value, Sort::resizing); }

bool shares_length(const Extent& first, const Extent& second) {
  return std::ranges::any_of(first.terms, [&](const Extent::Term& term) {
    return std::ranges::count(second.terms, term.variable, &Extent::Term::variable) > 0;
  });
}

/// An input that the call leaves as it is, although `extent` sizes it too.
const Variable* left_behind(const Step& step, const Extent& extent, const Signature& signature) {
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    const Variable& other = signature.variables[id];
    if (other.is_read() && other.role == Role::data &&
        (shares_length(other.rows, extent) || shares_length(other.columns, extent)) &&
        step.argument_for(id) == nullptr) {
      return &other;
    }
  }
  return nullptr;
}

std::optional<std::string> shape_misfit(const Step& step, const Change& change,
                                        const Signature& signature) {
  const Variable& variable = signature.variables[change.variable];
  const Term& value = change.value;
  if ((engine::uses(value, Sort::reordering) || resizes(value)) && variable.shape != Shape::array) {
    return variable.name + " is not an array";
  }
  if (engine::uses(value, Sort::of_matrix) && variable.shape != Shape::matrix) {
    return variable.name + " is not a matrix";
  }
  const bool turns = uses(value, Operator::transpose) && variable.rows != variable.columns;
  if (!resizes(value) && !turns) {
    return std::nullopt;
  }
  for (const Extent* extent : {&variable.rows, turns ? &variable.columns : &variable.rows}) {
    if (extent->terms.size() != 1) {
      return "the size of " + variable.name + " cannot change";
    }
    if (const Variable* other = left_behind(step, *extent, signature)) {
      return other->name + " has the length of " + variable.name + ", so it must change too";
    }
  }
  return std::nullopt;
}

std::optional<std::string> type_misfit(const Change& change, const Signature& signature) {
  const Variable& variable = signature.variables[change.variable];
  const Term& value = change.value;
  if (value.is(Operator::negate) && !is_signed(variable.type)) {
    return variable.name + " is unsigned, so it cannot be negated";
  }
  if (value.is(Operator::divide) && value.operands[0].kind == Term::Kind::number &&
      !is_floating(variable.type)) {
    return variable.name + " is an integer, so it has no reciprocal";
  }
  if (variable.type == NumberType::boolean &&
      (uses(value, Operator::add) || uses(value, Operator::multiply))) {
    return variable.name + " is a truth value, so it takes no arithmetic";
  }
  return std::nullopt;
}

/// Whether running might show that the output has as many items as `extent`.
bool may_match(const Variable& output, const Extent& own, const Extent& extent) {
  return own == extent || shares_length(own, extent) || output.sized_by_callee ||
         output.written_length.has_value();
}

bool output_can_follow(const Term& expected, const Variable& input, const Variable& output) {
  if (expected.kind != Term::Kind::operation) {
    return true;
  }
  switch (expected.operation) {
  case Operator::shuffle:
    return output.shape == Shape::array &&
           may_match(output, output.rows,
                     input.shape == Shape::matrix ? input.columns : input.rows);
  case Operator::permute_rows:
    return output.shape != Shape::scalar && may_match(output, output.rows, input.rows);
  case Operator::permute_columns:
    return output.shape == Shape::matrix && may_match(output, output.columns, input.columns);
  case Operator::transpose:
    return output.shape == Shape::matrix;
  default:
    return true;
  }
}

bool can_feed_back(const Variable& input, const Variable& output) {
  return input.shape == output.shape && output.type != NumberType::boolean &&
         may_match(output, output.rows, input.rows) &&
         may_match(output, output.columns, input.columns);
}

} // namespace

std::optional<std::string> misfit(const Law& law, const Signature& signature) {
  for (const Step& step : law.steps) {
    if (step.calls_peer()) {
      continue;
    }
    for (const Change& change : step.arguments) {
      if (auto reason = shape_misfit(step, change, signature)) {
        return reason;
      }
      if (auto reason = type_misfit(change, signature)) {
        return reason;
      }
    }
  }
  return std::nullopt;
}

bool suits_catalogue(const Law& law, const Signature& signature) {
  const std::vector<VariableId>& on = law.target.on;
  const Variable& output = signature.variables[law.target.of];
  const Term& change = law.steps.back().arguments.front().value;
  if (resizes(change) && output.shape != Shape::scalar) {
    return false;
  }
  if (change.kind == Term::Kind::result) {
    return on.size() == 1 && can_feed_back(signature.variables[on.front()], output);
  }
  return std::ranges::any_of(on, [&](VariableId id) {
    return output_can_follow(law.claim.right, signature.variables[id], output);
  });
}

} // namespace metarel::laws
