#include "export/rehearsal/live_subject.h"

#include "export/subject.h"

namespace metarel::gtest {
namespace {

constexpr std::uint64_t steps_for_a_call = 3'000'000;

mr::Type live_type(NumberType type) {
  using enum NumberType;
  switch (type) {
  case boolean:
    return mr::type_of<bool>();
  case int8:
    return mr::type_of<std::int8_t>();
  case uint8:
    return mr::type_of<std::uint8_t>();
  case int16:
    return mr::type_of<std::int16_t>();
  case uint16:
    return mr::type_of<std::uint16_t>();
  case int32:
    return mr::type_of<std::int32_t>();
  case uint32:
    return mr::type_of<std::uint32_t>();
  case int64:
  case int128:
    return mr::type_of<std::int64_t>();
  case uint64:
  case uint128:
    return mr::type_of<std::uint64_t>();
  case float16:
  case float32:
    return mr::type_of<float>();
  case float64:
    return mr::type_of<double>();
  default:
    return mr::type_of<long double>();
  }
}

mr::Extent live_extent(const Extent& extent, const Signature& signature) {
  mr::Extent::Terms terms;
  for (const Extent::Term& term : extent.terms) {
    terms.emplace_back(signature.variables[term.variable].name, term.factor);
  }
  return {std::move(terms), extent.constant, extent.divisor};
}

mr::Variable live_variable(VariableId id, const Signature& signature) {
  const Variable& variable = signature.variables[id];
  const Domain& domain = variable.domain;
  const auto name_of_other = [&](std::optional<VariableId> other) {
    return other ? signature.variables[*other].name : std::string();
  };
  const bool is_input = variable.is_read() && variable.role != Role::scratch;
  mr::Variable live(variable.name, live_type(variable.type), static_cast<mr::Role>(variable.role),
                    is_input, !is_input || variable.is_written());
  if (variable.shape != Shape::scalar) {
    live.array(live_extent(variable.rows, signature), live_extent(variable.columns, signature));
    live.rank = static_cast<int>(variable.shape);
  }
  live.within(domain.allowed.lowest, domain.allowed.highest).one_of(domain.choices);
  if (domain.preferred != domain.allowed) {
    live.drawn_in(domain.preferred.lowest, domain.preferred.highest);
  }
  live.order = static_cast<int>(domain.order);
  live.stride = name_of_other(variable.stride);
  live.written_length = name_of_other(variable.written_length);
  live.limit = name_of_other(is_input ? variable.limit : std::nullopt);
  for (const Ordering& ordering : signature.orderings) {
    if (ordering.lower == id) {
      live.ceilings.push_back(name_of_other(ordering.upper));
    }
  }
  live.is_by_columns = variable.column_major;
  live.starts_empty = variable.sized_by_callee;
  live.is_partly_written = variable.partly_written;
  live.is_optional = variable.may_stay_unwritten;
  return live;
}

Rounding rounding_from(int mode) {
  return mode == FE_UPWARD       ? Rounding::upward
         : mode == FE_DOWNWARD   ? Rounding::downward
         : mode == FE_TOWARDZERO ? Rounding::toward_zero
                                 : Rounding::nearest;
}

} // namespace

LiveSubject::LiveSubject(const Performer& its_performer, Stage& its_stage, std::uint64_t its_seed)
    : Subject(its_performer.function->name), performer(its_performer), stage(&its_stage) {
  const Signature& signature = performer.function->signature;
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    add(live_variable(id, signature));
  }
  seed = its_seed;
  constants = landmarks_of(*performer.function);
  tolerance = signature.tolerance;
}

} // namespace metarel::gtest

/// An exported file has its own, from support/process.h. Here, every subject is a live one.
mr::Outcome mr::make_call(const Subject& subject, const Values& values, Random /*random*/,
                          int rounding) {
  using metarel::Ending;
  const auto& live = static_cast<const metarel::gtest::LiveSubject&>(subject);
  metarel::Values arguments;
  arguments.reserve(subject.variables.size());
  for (const Variable& variable : subject.variables) {
    const Value& value = values.at(variable.name);
    arguments.push_back({value.elements, std::max<std::size_t>(value.columns, 1)});
  }
  const metarel::CallOptions options{metarel::gtest::steps_for_a_call,
                                     metarel::gtest::rounding_from(rounding)};
  metarel::Outcome reply;
  live.performer.callable->call(arguments, options, reply);

  metarel::gtest::Stage& stage = *live.stage;
  stage.budget.charge(arguments, reply, options.step_budget);
  const bool aborted = reply.ending == Ending::aborted || reply.ending == Ending::exited ||
                       reply.ending == Ending::crashed;
  const bool is_defined =
      reply.returned() ? !reply.integer_overflow : aborted || reply.ending == Ending::threw;
  stage.aborted = stage.aborted || aborted;
  stage.misbehaved = stage.misbehaved || !is_defined;

  Outcome outcome{values, reply.returned() ? "" : "does not return", reply.range_error};
  for (std::size_t id = 0; reply.returned() && id < subject.variables.size(); ++id) {
    if (live.performer.function->signature.variables[id].is_written()) {
      Value& value = outcome.values.at(subject.variables[id].name);
      value.elements = std::move(reply.values[id].elements);
      value.columns = reply.values[id].columns;
    }
  }
  return outcome;
}
