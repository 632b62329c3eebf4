#include "analysis/bench/unwritten.h"

#include "core/lists.h"

#include <algorithm>
#include <cmath>

namespace metarel::analysis {
namespace {

void mark_differences(NamedValue& named, const NamedValue& over_zeros) {
  const std::vector<Number>& own = named.value.elements;
  const std::vector<Number>& other = over_zeros.value.elements;
  for (std::size_t place = 0; place < std::min(own.size(), other.size()); ++place) {
    if (own[place] != other[place] && !std::isnan(own[place])) {
      named.unwritten.push_back(place);
    }
  }
}

} // namespace

bool keeps_an_element(const Value& before, const Value& after) {
  const auto [old, kept] =
      std::ranges::mismatch(before.elements, after.elements, std::not_equal_to<>());
  return old != before.elements.end() && kept != after.elements.end();
}

bool keeps_junk(const engine::Trial& trial) {
  for (std::size_t step = 0; step < trial.steps_taken(); ++step) {
    const Signature& signature = trial.caller(trial.law().steps[step].function).signature();
    const Outcome& outcome = trial.reply(step).outcome;
    const auto has_junk = [&](VariableId id) {
      return !signature.variables[id].is_read() &&
             keeps_an_element(trial.arguments(step)[id], outcome.values[id]);
    };
    if (outcome.returned() && std::ranges::any_of(signature.data_outputs(), has_junk)) {
      return true;
    }
  }
  return false;
}

void mark_unwritten(RecordedCall& call, const RecordedCall& over_other_junk) {
  for (std::size_t at = 0; at < std::min(call.results.size(), over_other_junk.results.size());
       ++at) {
    mark_differences(call.results[at], over_other_junk.results[at]);
  }
}

void mark_unwritten(Counterexample& example, const Law& law, const Pair& pair, const Bench& bench,
                    const Bench::Limits& limits) {
  std::vector<Subject> subjects = bench.subjects_of(law);
  std::vector<Function> zeroed = mapped(subjects, [](const Subject& one) { return *one.function; });
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    subjects[index].function = &zeroed[index];
    for (Variable& variable : zeroed[index].signature.variables) {
      variable.starts_at_zero = true;
      variable.partly_written = false;
    }
  }
  Bench over_zeros(subjects.front(), std::span(subjects).subspan(1), limits, 0);
  engine::Trial trial = over_zeros.trial(law);
  const Counterexample other = record_pair(trial, subjects, pair);
  mark_differences(example.left, other.left);
  mark_differences(example.right, other.right);
  for (std::size_t call = 0; call < std::min(example.calls.size(), other.calls.size()); ++call) {
    mark_unwritten(example.calls[call], other.calls[call]);
  }
}

} // namespace metarel::analysis
