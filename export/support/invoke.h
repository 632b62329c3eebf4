#pragma once

#include "export/support/random.h"
#include "export/support/variable.h"

#include <cfenv>

namespace mr {

struct Outcome {
  Values values;
  std::string problem;       // Empty if the call returned as it should.
  bool out_of_range = false; // Something overflowed or underflowed on the way.
  bool misbehaved = false;   // It wrote beside an output, or hung.
};

// `values` holds every variable, outputs too. `random` gives the junk around them.
Outcome make_call(const Subject& subject, const Values& values, Random random, int rounding);

inline Number junk(const Type& type, Random& random) {
  const int sign = random.one_in(2) ? 1 : -1;
  const Number number = sign * random.between(1001, 9999);
  return type.range.contains(number) ? number : random.between(0, type.range.highest > 1 ? 127 : 1);
}

// Calls the function with junk in its outputs, so that an element that it never writes shows.
inline Outcome invoke(const Subject& subject, Values& values, Random& random, int rounding) {
  // The extent of an array may name an output that comes after it.
  for (const Variable& variable : subject.variables) {
    values.emplace(variable.name, 0);
  }
  for (const Variable& variable : subject.variables) {
    if (!variable.is_read) {
      Value& value = values[variable.name] = Value({}, variable.columns.in(values));
      value.is_scalar = variable.rank == 0;
      value.elements.resize(variable.starts_empty ? 0 : variable.rows.in(values)*value.columns);
      for (Number& element : value.elements) {
        element = variable.role == Role::data ? junk(variable.type, random) : 0;
      }
    }
  }
  return make_call(subject, values, random.split(random.next()), rounding);
}

// Calls the function, and cuts `output` down to what it wrote.
inline Outcome observe(const Subject& subject, Values values, const Variable& output,
                       Random& random, int rounding) {
  Outcome outcome = invoke(subject, values, random, rounding);
  Value& result = outcome.values.at(output.name);
  //@ if mr::Role::status
  for (const Variable& status : subject.variables) {
    const std::vector<Number>& fine = status.choices;
    if (status.role == Role::status && !fine.empty() && outcome.problem.empty() &&
        std::count(fine.begin(), fine.end(), outcome.values.at(status.name).at(0)) == 0) {
      outcome.problem = "reports a failure in " + status.name;
    }
  }
  //@ end
  if (!output.written_length.empty() && outcome.problem.empty()) {
    const Number count = outcome.values.at(output.written_length).at(0);
    outcome.problem = count < 0 ? "reports a negative count" : "";
    const Number rows = Range{0, Number(result.rows())}.clamp(count);
    result.elements.resize(static_cast<std::size_t>(rows) * result.columns);
  }
  //@ if .partly_written .may_stay_unwritten
  if ((output.is_partly_written || output.is_optional) && outcome.problem.empty()) {
    // Junk can equal a result by chance, but not each time.
    std::size_t written = 0;
    for (int repeat = output.type.size == 1 ? 40 : 3; repeat > 0; --repeat) {
      const Value after = invoke(subject, values, random, rounding).values.at(output.name);
      const Value& before = values.at(output.name);
      for (std::size_t i = written; i < after.size(); ++i) {
        written = i < before.size() && after.at(i) == before.at(i) ? written : i + 1;
      }
    }
    if (output.is_optional && written == 0 && result.size() > 0) {
      outcome.problem = "does not write " + output.name;
    } else if (output.is_partly_written) {
      result.elements.resize(std::min(written, result.size()));
    }
  }
  //@ end
  return outcome;
}

} // namespace mr
