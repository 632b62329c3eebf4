#pragma once

#include "report/gtest/support/call.h"

#include <cfenv>
#include <cstdio>
#include <stdexcept>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mr {

struct Outcome {
  Values values;
  std::string problem;       // Empty if the call returned as it should.
  bool out_of_range = false; // Something overflowed or underflowed on the way.
  bool trespassed = false;
};

inline Outcome invoke_here(const Subject& subject, const Values& values, Random random,
                           int rounding) {
  Outcome outcome{values, "", false};
  Call call(subject, outcome.values, random);
  std::feclearexcept(FE_ALL_EXCEPT);
  std::fesetround(rounding);
  try {
    subject.call(call);
  } catch (...) {
    outcome.problem = "throws";
  }
  std::fesetround(FE_TONEAREST);
  outcome.out_of_range = std::fetestexcept(FE_OVERFLOW | FE_UNDERFLOW) != 0;
  outcome.trespassed = !call.finish();
  outcome.problem = outcome.trespassed ? "writes outside its output" : outcome.problem;
  return outcome;
}

// Makes the call in a child process, which may abort, and which has a second to finish.
inline Outcome invoke_apart(const Subject& subject, const Values& values, Random random,
                            int rounding) {
  Outcome outcome{values, "does not return", false};
  int ends[2];
  std::fflush(nullptr);
  const pid_t child = pipe(ends) == 0 ? fork() : -1;
  if (child < 0) {
    throw std::runtime_error("cannot start a process to call " + subject.name);
  }
  std::FILE* const stream = fdopen(ends[child == 0 ? 1 : 0], child == 0 ? "w" : "r");
  close(ends[child == 0 ? 0 : 1]);
  const auto transfer = [&](void* data, std::size_t bytes) {
    return bytes == 0 || (child == 0 ? std::fwrite(data, bytes, 1, stream)
                                     : std::fread(data, bytes, 1, stream)) == 1;
  };
  if (child == 0) {
    const itimerval limit = {{0, 0}, {1, 0}};
    const rlimit no_core = {0, 0};
    setitimer(ITIMER_VIRTUAL, &limit, nullptr);
    setrlimit(RLIMIT_CORE, &no_core);
    close(STDERR_FILENO);
    outcome = invoke_here(subject, values, random, rounding);
  }
  bool complete =
      (child != 0 || outcome.problem.empty()) && transfer(&outcome.out_of_range, sizeof(bool));
  for (auto& entry : outcome.values) {
    std::size_t shape[2] = {entry.second.size(), entry.second.columns};
    complete = complete && transfer(shape, sizeof shape);
    entry.second.elements.resize(shape[0]);
    entry.second.columns = shape[1];
    complete = complete && transfer(entry.second.elements.data(), shape[0] * sizeof(Number));
  }
  std::fclose(stream);
  if (child == 0) {
    _exit(0);
  }
  waitpid(child, nullptr, 0);
  outcome.problem = complete ? "" : outcome.problem;
  return outcome;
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
  // A loop that ends when a term no longer counts may never end under another rounding.
  const bool apart = subject.may_abort || rounding != FE_TONEAREST;
  return (apart ? invoke_apart : invoke_here)(subject, values, random.split(random.next()),
                                              rounding);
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
  //@ if .counted_by
  if (!output.written_length.empty() && outcome.problem.empty()) {
    const Number count = outcome.values.at(output.written_length).at(0);
    outcome.problem = count < 0 ? "reports a negative count" : "";
    const Number rows = Range{0, Number(result.rows())}.clamp(count);
    result.elements.resize(static_cast<std::size_t>(rows) * result.columns);
  }
  //@ end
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
