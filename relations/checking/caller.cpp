#include "relations/checking/caller.h"

#include "relations/inputs/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace metarel::relations {

Response Reply::response(VariableId output) const {
  if (!outcome.returned()) {
    return Response::failed;
  }
  if (declined) {
    return Response::declined;
  }
  if (outcome.integer_overflow) {
    return Response::overflowed;
  }
  for (const Number element : outcome.values[output].elements) {
    if (!std::isfinite(element)) {
      return outcome.range_error ? Response::overflowed : Response::not_finite;
    }
  }
  return Response::answered;
}

void Caller::call(Values& arguments, Hash junk, Reply& reply, Rounding rounding) {
  prepare_outputs(signature(), junk, arguments);
  Outcome& outcome = reply.outcome;
  callable_->call(arguments, {step_limit_, rounding}, outcome);
  budget_->charge(arguments, outcome, step_limit_);
  reply.junk = junk;
  reply.declined = false;
  if (outcome.returned()) {
    longest_call_ = std::max(longest_call_, outcome.steps);
    overflows_ += outcome.integer_overflow ? 1 : 0;
    interpret(arguments, reply);
    return;
  }
  ++failures_;
  if (outcome.ending == Ending::out_of_bounds && !trespass_) {
    trespass_ = incident(arguments, outcome);
  }
}

void Caller::interpret(const Values& arguments, Reply& reply) const {
  const std::vector<Variable>& variables = signature().variables;
  Values& values = reply.outcome.values;
  for (VariableId id = 0; id < variables.size(); ++id) {
    const Variable& variable = variables[id];
    if (!variable.is_written()) {
      continue;
    }
    std::vector<Number>& elements = values[id].elements;
    const std::vector<Number>& before = arguments[id].elements;
    if ((variable.role == Role::status && !is_allowed(variable, values[id])) ||
        (variable.may_stay_unwritten && elements == before)) {
      reply.declined = true;
    } else if (variable.written_length) {
      const Number count = number_of(values[*variable.written_length]);
      reply.declined = reply.declined || count < 0;
      const Number rows = std::clamp<Number>(count, 0, static_cast<Number>(values[id].rows()));
      elements.resize(static_cast<std::size_t>(rows) * values[id].columns);
    } else if (variable.partly_written && elements.size() == before.size()) {
      while (!elements.empty() && elements.back() == before[elements.size() - 1]) {
        elements.pop_back();
      }
    }
  }
}

std::string failure_text(const Outcome& outcome) {
  if (outcome.ending == Ending::unresolved && outcome.detail.find(' ') == std::string::npos) {
    return fmt::format("reaches {}, which nothing defines", outcome.detail);
  }
  return outcome.detail;
}

bool are_identical(const Reply& first, const Reply& second, const Signature& signature) {
  if (!first.outcome.returned() || !second.outcome.returned()) {
    return first.outcome.ending == second.outcome.ending;
  }
  const auto is_same = [](Number one, Number other) {
    return one == other || (std::isnan(one) && std::isnan(other));
  };
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (variable.is_written() && variable.role != Role::scratch &&
        !std::ranges::equal(first.outcome.values[id].elements, second.outcome.values[id].elements,
                            is_same)) {
      return false;
    }
  }
  return true;
}

RecordedCall Caller::record(const Values& arguments, const Outcome& outcome) const {
  RecordedCall call{.function = function_->name};
  const std::vector<Variable>& variables = signature().variables;
  for (VariableId id = 0; id < variables.size(); ++id) {
    const Variable& variable = variables[id];
    if (is_input(variable) && !variable.implicit) {
      call.arguments.push_back({variable.name, variable.shape, variable.type, arguments[id]});
      if (variable.stride || variable.column_major) {
        if (auto memory = callable_->memory_of(arguments, id); memory != arguments[id].elements) {
          call.arguments.back().memory = std::move(memory);
        }
      }
    }
    if (outcome.returned() && variable.is_written() && variable.role == Role::data) {
      call.results.push_back({variable.name, variable.shape, variable.type, outcome.values[id]});
    }
  }
  return call;
}

Incident Caller::incident(const Values& arguments, const Outcome& outcome) const {
  return {failure_text(outcome), outcome.ending == Ending::out_of_bounds,
          record(arguments, outcome)};
}

} // namespace metarel::relations
