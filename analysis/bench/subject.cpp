#include "analysis/bench/subject.h"

#include "engine/draw/arguments.h"
#include "harness/replay.h"
#include "laws/notation/describe.h"

#include <algorithm>

namespace metarel::analysis {
namespace {

NamedValue named_side(const Term& side, Value value, const Law& law,
                      std::span<const Subject> subjects) {
  const bool is_result = side.kind == Term::Kind::result;
  const Function& owner = *subjects[is_result ? law.steps[side.index].function : 0].function;
  const Variable& variable =
      owner.signature
          .variables[is_result || side.kind == Term::Kind::input ? side.variable : law.target.of];
  const bool is_struct = side.is(Operator::join);
  const NumberType type = is_struct ? NumberType::float64 : variable.type;
  // A side such as f(x) + c may lie beyond the type, or between an integer type's values.
  const bool fits_type = std::ranges::all_of(value.elements, [&](Number element) {
    const Number stored = round_to(type, element);
    return is_struct           ? stored == element
           : is_floating(type) ? std::isfinite(stored) == std::isfinite(element)
                               : is_result;
  });
  // An operation may make one number of many, or many of one.
  const Shape shape =
      value.elements.size() == 1 && side.kind != Term::Kind::result && law.is_proposed
          ? Shape::scalar
      : is_struct || (variable.shape == Shape::scalar && value.elements.size() > 1)
          ? Shape::array
          : variable.shape;
  return {laws::side_text(side, law, *subjects.front().function), shape,
          fits_type ? type : NumberType::long_double, std::move(value)};
}

} // namespace

RecordedCall Subject::record(const Values& arguments, const Outcome& outcome) const {
  RecordedCall call{.function = function->name, .code = harness::replay_of(*function, arguments)};
  const std::vector<Variable>& variables = function->signature.variables;
  for (VariableId id = 0; id < variables.size(); ++id) {
    const Variable& variable = variables[id];
    if (engine::is_input(variable) && !variable.implicit) {
      call.arguments.push_back({variable.name, variable.shape, variable.type, arguments[id]});
      if (variable.stride || variable.column_major) {
        if (auto memory = callable->memory_of(arguments, id); memory != arguments[id].elements) {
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

Incident Subject::incident(const engine::FailedCall& call) const {
  return {Failure::of(call.outcome), call.outcome.ending == Ending::out_of_bounds,
          record(call.arguments, call.outcome)};
}

Counterexample record_pair(engine::Trial& trial, std::span<const Subject> subjects,
                           const Pair& pair) {
  const Law& law = trial.law();
  const bool has_sides = trial.run_to_the_end(pair);
  Counterexample example{
      .left = named_side(law.claim.left, has_sides ? trial.left() : Value{}, law, subjects),
      .right = named_side(law.claim.right, has_sides ? trial.right() : Value{}, law, subjects)};
  for (std::size_t step = 0; step < trial.steps_taken(); ++step) {
    example.calls.push_back(subjects[law.steps[step].function].record(trial.arguments(step),
                                                                      trial.reply(step).outcome));
  }
  for (const Draw::Kind kind : {Draw::Kind::shift, Draw::Kind::scale}) {
    for (std::size_t index = 0; index < law.draws.size(); ++index) {
      if (law.draws[index].kind == kind) {
        example.constants.push_back({.name = law.draws[index].name, .value = pair.drawn[index]});
      }
    }
  }
  return example;
}

} // namespace metarel::analysis
