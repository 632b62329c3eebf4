#include "engine/evaluate/caller.h"

#include "engine/draw/arguments.h"
#include "engine/evaluate/gap.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace metarel::engine {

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
  if (is_finite || is_finite_throughout(outcome.values[output])) {
    return Response::answered;
  }
  return outcome.range_error ? Response::overflowed : Response::not_finite;
}

bool Reply::is_hazard() const {
  const Ending ending = outcome.ending;
  return outcome.returned()
             ? outcome.integer_overflow
             : ending != Ending::aborted && ending != Ending::threw && ending != Ending::exited;
}

void Caller::call(Values& arguments, Hash junk, Reply& reply, Rounding rounding, Luck luck) {
  prepare_outputs(signature(), junk, arguments);
  if (luck.seed != 0) {
    set_seeds(signature(), luck.seed, arguments);
  }
  if (signature().chance.reseeds && !luck.runs_on) {
    std::srand(static_cast<unsigned>(scramble(luck.seed + 1)));
    srand48(static_cast<long>(scramble(luck.seed + 2) >> 32U));
  }
  Outcome& outcome = reply.outcome;
  function_->call(arguments, {step_limit_, rounding}, outcome);
  // Generators wrap round on purpose.
  outcome.integer_overflow = outcome.integer_overflow && !signature().is_random();
  budget_->charge(arguments, outcome, step_limit_);
  reply.junk = junk;
  reply.declined = false;
  hazards_ += reply.is_hazard() ? 1U : 0U;
  if (outcome.returned()) {
    longest_call_ = std::max(longest_call_, outcome.steps);
    overflows_ += outcome.integer_overflow ? 1 : 0;
    interpret(arguments, reply);
    return;
  }
  ++failures_;
  may_abort_ = may_abort_ || outcome.ending != Ending::threw;
  if (outcome.ending == Ending::out_of_bounds && !trespass_) {
    trespass_ = FailedCall{arguments, outcome};
  }
}

void Caller::interpret(const Values& arguments, Reply& reply) const {
  const std::vector<Variable>& variables = signature().variables;
  Values& values = reply.outcome.values;
  reply.is_finite = true;
  for (VariableId id = 0; id < variables.size(); ++id) {
    const Variable& variable = variables[id];
    if (!variable.is_written()) {
      continue;
    }
    std::vector<Number>& elements = values[id].elements;
    reply.is_finite = reply.is_finite && is_finite_throughout(values[id]);
    const std::vector<Number>& before = arguments[id].elements;
    if ((variable.role == Role::status && !is_allowed(variable, values[id])) ||
        (variable.may_stay_unwritten && elements == before)) {
      reply.declined = true;
    } else if (variable.written_length) {
      const Number count = number_of(values[*variable.written_length]);
      reply.declined = reply.declined || count < 0;
      const Number rows =
          std::min(std::max<Number>(count, 0), static_cast<Number>(values[id].rows()));
      elements.resize(static_cast<std::size_t>(rows) * values[id].columns);
    } else if (variable.partly_written && elements.size() == before.size()) {
      while (!elements.empty() && elements.back() == before[elements.size() - 1]) {
        elements.pop_back();
      }
    }
  }
}

bool are_identical(const Reply& first, const Reply& second, const Signature& signature) {
  if (!first.outcome.returned() || !second.outcome.returned()) {
    return first.outcome.ending == second.outcome.ending;
  }
  const auto is_same = [](Number a, Number b) {
    return a == b || (std::isnan(a) && std::isnan(b));
  };
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    const Variable& variable = signature.variables[id];
    const std::vector<Number>& one = first.outcome.values[id].elements;
    const std::vector<Number>& other = second.outcome.values[id].elements;
    if (variable.is_written() && variable.role != Role::scratch && variable.role != Role::seed &&
        !std::equal(one.begin(), one.end(), other.begin(), other.end(), is_same)) {
      return false;
    }
  }
  return true;
}

} // namespace metarel::engine
