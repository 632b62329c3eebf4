#include "analysis/domains/sizes.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace metarel::analysis {
namespace {

constexpr unsigned longest_array = 70;
constexpr unsigned longest_side = 12;
constexpr int tries_for_a_size = 10;
/// One more than the gap between the powers of two that are tried.
constexpr unsigned most_failures_in_a_row = 33;
constexpr int longest_placeholder = 3;

Function with_value(Function function, VariableId id, Number value) {
  function.signature.variables[id].domain.choices = {value};
  return function;
}

enum class Acceptance : std::uint8_t { works, fails, too_slow };

Acceptance try_value(Prober& prober, const Probes& known, VariableId id, Number value) {
  if (std::ranges::any_of(known, [&](const Probe& probe) {
        return !probe.is_bad() && probe.number(id) == value;
      })) {
    return Acceptance::works;
  }
  const Function fixed = with_value(prober.function(), id, value);
  int failures = 0;
  int time_outs = 0;
  for (int tries = 0; tries < tries_for_a_size; ++tries) {
    for (const Probe& probe : prober.sample(fixed, 1, tries % 2 == 0 ? 1 : 0)) {
      if (!probe.is_bad()) {
        return Acceptance::works;
      }
      ++failures;
      if (probe.ending() == Ending::timed_out && ++time_outs == 2) {
        return Acceptance::too_slow;
      }
    }
  }
  return failures > 2 ? Acceptance::fails : Acceptance::works;
}

/// Whether exactly the sizes with some common property work, between the first and the last.
bool follows_pattern(const std::vector<Number>& working) {
  const auto is_described_by = [&](const std::function<bool(unsigned)>& property) {
    // A single item often passes on its own account.
    for (auto size = std::max(static_cast<unsigned>(working.front()), 2U); size <= working.back();
         ++size) {
      if (property(size) != std::ranges::binary_search(working, size)) {
        return false;
      }
    }
    return true;
  };
  return is_described_by([](unsigned size) { return std::has_single_bit(size); }) ||
         is_described_by([](unsigned size) { return size % 2 == 1; }) ||
         std::ranges::any_of(std::array{2U, 3U, 4U, 8U, 16U}, [&](unsigned block) {
           return is_described_by([block](unsigned size) { return size % block == 0; });
         });
}

void learn_sizes_of(Prober& prober, const Probes& probes, VariableId id) {
  Domain& domain = prober.signature().variables[id].domain;
  const bool is_length = prober.signature().variables[id].role == Role::length;
  const unsigned longest =
      is_length && !engine::sizes_a_matrix(prober.signature(), id) ? longest_array : longest_side;
  std::vector<Number> working;
  unsigned failures_in_a_row = 0;
  for (unsigned size = 1; size <= longest && failures_in_a_row < most_failures_in_a_row; ++size) {
    if (!domain.allowed.contains(size)) {
      continue;
    }
    const Acceptance acceptance = try_value(prober, probes, id, size);
    failures_in_a_row = acceptance == Acceptance::works ? 0 : failures_in_a_row + 1;
    if (acceptance == Acceptance::works) {
      working.push_back(size);
    } else if (acceptance == Acceptance::too_slow && !working.empty()) {
      failures_in_a_row = most_failures_in_a_row;
    }
  }
  if (working.empty()) {
    return;
  }
  const bool has_holes = static_cast<Number>(working.size()) < working.back() - working.front() + 1;
  if (has_holes && follows_pattern(working)) {
    domain.choices = std::move(working);
    return;
  }
  if (working.front() > std::max<Number>(domain.allowed.lowest, 1)) {
    domain.allowed.lowest = working.front();
  }
  if (failures_in_a_row >= 3) {
    domain.allowed.highest = working.back();
  }
}

void learn_choices_of(Prober& prober, const Probes& probes, VariableId id) {
  std::vector<Number> working = prober.signature().variables[id].domain.choices;
  std::erase_if(working, [&](Number choice) {
    return try_value(prober, probes, id, choice) != Acceptance::works;
  });
  if (!working.empty()) {
    prober.signature().variables[id].domain.choices = std::move(working);
  }
}

bool gives_placeholder(Prober& prober, VariableId id, Number length) {
  const Function fixed = with_value(prober.function(), id, length);
  const Probes first = prober.sample(fixed, 1, 0);
  for (int tries = 0; tries < tries_for_a_size; ++tries) {
    const Probes next = prober.sample(fixed, 1, 0);
    if (first.empty() || next.empty() || next.front().fate != Fate::good ||
        !are_identical(first.front().reply, next.front().reply, prober.signature())) {
      return false;
    }
  }
  return true;
}

} // namespace

void learn_size_domain(Prober& prober, const Probes& probes) {
  for (VariableId id = 0; id < prober.signature().variables.size(); ++id) {
    const Variable& variable = prober.signature().variables[id];
    if (!is_input(variable) || variable.role == Role::data) {
      continue;
    }
    if (variable.domain.choices.size() > 1 && variable.role == Role::mode) {
      learn_choices_of(prober, probes, id);
    } else if (variable.domain.choices.empty() &&
               (variable.role == Role::length || variable.role == Role::window)) {
      learn_sizes_of(prober, probes, id);
    }
  }
}

void exclude_placeholder_lengths(Prober& prober) {
  Signature& signature = prober.signature();
  // A count or a truth value is often the same for all short inputs by right.
  if (std::ranges::none_of(signature.data_outputs(), [&](VariableId id) {
        return is_floating(signature.variables[id].type);
      })) {
    return;
  }
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    Domain& domain = signature.variables[id].domain;
    if (!is_input(signature.variables[id]) || signature.variables[id].role != Role::length ||
        !domain.choices.empty()) {
      continue;
    }
    const Number least = std::max<Number>(domain.allowed.lowest, 1);
    Number length = least;
    while (length <= longest_placeholder + 1 && length < domain.allowed.highest &&
           gives_placeholder(prober, id, length)) {
      ++length;
    }
    if (length > least && length <= longest_placeholder + 1) {
      domain.allowed.lowest = length;
    }
  }
}

} // namespace metarel::analysis
