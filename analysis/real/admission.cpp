#include "analysis/real/admission.h"

#include "core/lists.h"
#include "engine/draw/arguments.h"
#include "engine/evaluate/gap.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace metarel::analysis {
namespace {

/// A recording is taken as the signature's type would hold it, as the function may have changed.
bool take_recorded(const Signature& signature, const RecordedInput& recorded, Values& input) {
  std::vector<VariableId> arrays;
  std::size_t taken = 0;
  for (VariableId id = 0; id < input.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (const auto found = recorded.find(variable.name);
        found != recorded.end() && engine::is_input(variable)) {
      input[id] = found->second;
      for (Number& element : input[id].elements) {
        element = round_to(variable.type, element);
      }
      ++taken;
      if (variable.shape != Shape::scalar) {
        arrays.push_back(id);
      } else if (input[id].elements.size() != 1) {
        return false;
      }
    }
  }
  if (!engine::has_consistent_sizes(signature, input)) {
    for (const VariableId id : arrays) {
      engine::follow_size(signature, id, input);
    }
  }
  return taken > 0 && engine::has_consistent_sizes(signature, input);
}

/// What is drawn must not decide whether the recording fits.
Signature unconstrained(Signature signature, const RecordedInput& recorded) {
  for (Variable& variable : signature.variables) {
    variable.domain = recorded.contains(variable.name) ? Domain{} : std::move(variable.domain);
  }
  return signature;
}

} // namespace

std::vector<RealSource> real_sources(const Function& function, std::span<const RealCall> calls,
                                     Hash seed) {
  std::vector<RealSource> sources;
  engine::Random random(seed);
  for (const RealCall& call : calls) {
    const Signature open = unconstrained(function.signature, *call.input);
    if (Values input; engine::InputMaker(open, function.constants)
                          .draw(random, engine::Variety::generic, input) &&
                      take_recorded(function.signature, *call.input, input)) {
      sources.push_back({std::move(input), call.in_state});
    }
  }
  std::ranges::stable_sort(sources, std::greater(),
                           [](const RealSource& one) { return count_numbers(one.input); });
  return sources;
}

std::vector<Values> samples_among(std::span<const RealSource> sources, const Signature& signature,
                                  bool for_export) {
  constexpr std::size_t most_samples = 64;
  const std::size_t most_numbers = for_export ? 20'000 : 150'000;
  std::set<int> orders;
  std::vector<const Values*> valid;
  std::vector<const Values*> others;
  for (const RealSource& source : std::views::reverse(sources)) {
    if (engine::is_valid_input(signature, source.input)) {
      const bool is_new = orders.insert(std::countl_zero(count_numbers(source.input))).second;
      (is_new ? valid : others).push_back(&source.input);
    }
  }
  append(valid, others);
  std::vector<Values> samples;
  std::size_t numbers = 0;
  for (const Values* const input : valid) {
    if (samples.size() < most_samples && (numbers + count_numbers(*input) <= most_numbers ||
                                          (samples.empty() && signature.keeps_to_samples))) {
      numbers += count_numbers(samples.emplace_back(*input));
    }
  }
  return samples;
}

std::uint64_t steps_for_samples(const Subject& subject) {
  const std::vector<Values>& samples = subject.function->signature.samples;
  return samples.empty() ? 0
                         : FirstCall(*std::ranges::max_element(samples, {}, count_numbers), subject)
                               .step_limit();
}

bool admit(std::span<const RealSource> sources, const Signature& declared, Signature& surveyed) {
  // A lower bound is no matter of time, but hides a precondition.
  constexpr Number least_slow_length = 16;
  for (VariableId id = 0; id < surveyed.variables.size(); ++id) {
    Domain& domain = surveyed.variables[id].domain;
    const auto is_longer = [&](const RealSource& source) {
      return engine::number_of(source.input[id]) > domain.allowed.highest;
    };
    if (surveyed.variables[id].role == Role::length && engine::is_input(surveyed.variables[id]) &&
        domain.allowed.highest >= least_slow_length && std::ranges::any_of(sources, is_longer)) {
      domain.preferred = overlap(domain.preferred, domain.allowed);
      domain.allowed.highest = declared.variables[id].domain.allowed.highest;
    }
  }
  const auto count_valid = [&](const Signature& signature) {
    return std::ranges::count_if(sources, [&](const RealSource& source) {
      return engine::is_valid_input(signature, source.input);
    });
  };
  return 2 * count_valid(surveyed) >= count_valid(declared);
}

FirstCall::FirstCall(const Values& input, const Subject& subject) {
  // Enough for work that grows with the square of a few thousand numbers.
  const std::uint64_t numbers = count_numbers(input);
  const std::uint64_t limit =
      std::clamp<std::uint64_t>(16 * numbers * numbers, 5'000'000, 400'000'000);
  engine::Budget budget(limit, 0);
  Values arguments = input;
  engine::Reply reply;
  subject.caller(budget, limit).call(arguments, 0, reply);
  outcome = std::move(reply.outcome);
  cost = budget.spent();
}

bool depends_on_state(const RealSource& source, const Subject& alone) {
  // The program is optimised, and may round otherwise.
  constexpr Number roundings = 1024;
  if (source.in_state == nullptr) {
    return false;
  }
  const Outcome there = FirstCall(source.input, {alone.function, source.in_state}).outcome;
  if (!there.returned()) {
    return false;
  }
  const Outcome here = FirstCall(source.input, alone).outcome;
  const Signature& signature = alone.function->signature;
  return !here.returned() || std::ranges::any_of(signature.data_outputs(), [&](VariableId id) {
    return engine::distance_between(here.values[id], there.values[id]) >
           roundings * epsilon_of(signature.variables[id].type) *
               engine::magnitude_of(there.values[id]);
  });
}

} // namespace metarel::analysis
