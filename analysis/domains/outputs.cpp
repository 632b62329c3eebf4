#include "analysis/domains/outputs.h"

#include "core/lists.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <ranges>

namespace metarel::analysis {
namespace {

constexpr int generous_rows = 6000;
constexpr std::size_t most_fitted_variables = 4;

/// How many items of one output a probe wrote, up to the last that changed.
struct Writing {
  const Probe* probe = nullptr;
  std::size_t items = 0;
  std::size_t room = 0;
};

bool is_pure_output(const Variable& variable) {
  return variable.direction == Direction::out && variable.role == Role::data &&
         !variable.sized_by_callee && !variable.written_length && !variable.is_returned() &&
         variable.type != NumberType::boolean;
}

bool is_resizable(const Variable& variable) {
  return is_pure_output(variable) && variable.shape == Shape::array && !variable.extents_stated;
}

std::size_t written_items(const Probe& probe, VariableId output) {
  const Value& before = probe.input[output];
  const std::vector<Number>& after = probe.reply.outcome.values[output].elements;
  std::size_t end = std::min(after.size(), before.elements.size());
  while (end > 0 && after[end - 1] == before.elements[end - 1]) {
    --end;
  }
  return (end + before.columns - 1) / before.columns;
}

std::vector<Writing> writings_of(Prober& prober, const Probes& probes, VariableId output) {
  // A narrow type's result may equal the junk by chance.
  const int second_looks = size_of(prober.signature().variables[output].type) <= 2 ? 3 : 0;
  std::vector<Writing> writings;
  for (const Probe& probe : probes) {
    if (probe.fate != Fate::good) {
      continue;
    }
    Writing writing{&probe, written_items(probe, output), probe.input[output].rows()};
    for (int look = 0; look < second_looks && writing.items < writing.room && !prober.is_spent();
         ++look) {
      if (const Probe again = prober.call(probe.input); again.fate == Fate::good) {
        writing.items = std::max(writing.items, written_items(again, output));
      }
    }
    writings.push_back(writing);
  }
  return writings;
}

std::vector<VariableId> sizing_inputs(const Signature& signature) {
  std::vector<VariableId> inputs;
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    const Role role = signature.variables[id].role;
    if (is_input(signature.variables[id]) && inputs.size() < most_fitted_variables &&
        (role == Role::length || role == Role::window || role == Role::position)) {
      inputs.push_back(id);
    }
  }
  return inputs;
}

/// The simplest extent that gives what every probe wrote.
std::optional<Extent> fit_extent(const std::vector<Writing>& writings, const Signature& signature) {
  constexpr std::array factors = {0, 1, -1, 2};
  const std::vector<VariableId> inputs = sizing_inputs(signature);
  const auto fullest = std::ranges::max_element(writings, {}, &Writing::items);
  if (writings.size() < 6 || fullest->items == 0) {
    return std::nullopt;
  }
  for (int divisor = 1; divisor <= 4; ++divisor) {
    for (std::size_t code = 0; code < std::size_t{1} << (2 * inputs.size()); ++code) {
      Extent extent{.divisor = divisor};
      Number sum = 0;
      for (std::size_t place = 0; place < inputs.size(); ++place) {
        if (const int factor = factors.at((code >> (2 * place)) & 3U); factor != 0) {
          extent.terms.push_back({inputs[place], factor});
          sum += factor * fullest->probe->number(inputs[place]);
        }
      }
      for (int remainder = 0; remainder < divisor; ++remainder) {
        extent.constant =
            (static_cast<int>(fullest->items) * divisor) + remainder - static_cast<int>(sum);
        if (std::ranges::all_of(writings, [&](const Writing& writing) {
              return extent.evaluate(writing.probe->input) == writing.items;
            })) {
          return extent;
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<VariableId> find_count(const std::vector<Writing>& writings,
                                     const Signature& signature) {
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (variable.is_written() && variable.shape == Shape::scalar && !is_floating(variable.type) &&
        std::ranges::all_of(writings, [id](const Writing& writing) {
          return number_of(writing.probe->reply.outcome.values[id]) ==
                 static_cast<Number>(writing.items);
        })) {
      return id;
    }
  }
  return std::nullopt;
}

bool depends_on_more_than_room(const std::vector<Writing>& writings) {
  std::map<std::size_t, std::size_t> items_by_room;
  return std::ranges::any_of(writings, [&](const Writing& writing) {
    return items_by_room.emplace(writing.room, writing.items).first->second != writing.items;
  });
}

/// A function that stops one short ignores the last item. One that takes differences does not.
bool uses_last_items(Prober& prober, const std::vector<Writing>& writings) {
  const Signature& signature = prober.signature();
  return std::ranges::any_of(writings, [&](const Writing& writing) {
    Probe changed = *writing.probe;
    for (const VariableId id : signature.data_inputs()) {
      if (signature.variables[id].shape != Shape::scalar) {
        Number& last = changed.input[id].elements.back();
        last = round_to(signature.variables[id].type, last + 1);
      }
    }
    return !prober.is_spent() &&
           !are_identical(prober.repeat(changed).reply, writing.probe->reply, signature);
  });
}

void learn_written_part(Prober& prober, const Probes& probes, VariableId output) {
  const std::vector<Writing> writings = writings_of(prober, probes, output);
  const auto count_where = [&](auto test) {
    return static_cast<std::size_t>(std::ranges::count_if(writings, test));
  };
  const std::size_t full =
      count_where([](const Writing& writing) { return writing.items == writing.room; });
  const std::size_t none =
      count_where([](const Writing& writing) { return writing.items == 0 && writing.room > 0; });
  if (full == writings.size()) {
    return;
  }
  Variable& variable = prober.signature().variables[output];
  const bool resizable = is_resizable(variable);
  const std::optional<Extent> extent =
      resizable ? fit_extent(writings, prober.signature()) : std::nullopt;
  if (const auto count = resizable ? find_count(writings, prober.signature()) : std::nullopt;
      count && !extent) {
    variable.written_length = count;
  } else if (extent &&
             (extent->divisor > 1 || extent->is_fixed() || uses_last_items(prober, writings))) {
    variable.rows = *extent;
  } else if (full + none == writings.size() && full > 0) {
    variable.may_stay_unwritten = true;
  } else if (resizable && depends_on_more_than_room(writings)) {
    variable.partly_written = true;
  }
}

/// Whether an element past the first stayed as it was, although a later one was written. An end
/// that is left out is likelier a fault.
bool leaves_hole(const Probe& probe, const Probe& again, VariableId output) {
  const std::size_t end = std::min(written_items(probe, output) * probe.input[output].columns,
                                   again.reply.outcome.values[output].elements.size());
  const auto is_kept = [output](const Probe& one, std::size_t place) {
    return one.reply.outcome.values[output].elements[place] == one.input[output].elements[place];
  };
  return std::ranges::any_of(
      std::views::iota(std::min<std::size_t>(1, end), end),
      [&](std::size_t at) { return is_kept(probe, at) && is_kept(again, at); });
}

/// Whether a number that the function wrote differs between two calls with one input.
bool writes_otherwise(const Probe& probe, const Probe& again, const Signature& signature) {
  return std::ranges::any_of(signature.data_outputs(), [&](VariableId id) {
    const std::vector<Number>& first = probe.reply.outcome.values[id].elements;
    const std::vector<Number>& second = again.reply.outcome.values[id].elements;
    const std::vector<Number>& before = probe.input[id].elements;
    return std::ranges::any_of(
        std::views::iota(std::size_t{0}, std::min({first.size(), second.size(), before.size()})),
        [&](std::size_t at) {
          return first[at] != second[at] && first[at] != before[at] && !std::isnan(first[at]);
        });
  });
}

/// Whether the probes with this status wrote their outputs, and not always the same.
bool looks_successful(const Probes& probes, VariableId status, Number code,
                      const Signature& signature) {
  std::size_t count = 0;
  std::size_t written = 0;
  const Probe* first = nullptr;
  bool varied = false;
  for (const Probe& probe : probes) {
    if (!probe.reply.outcome.returned() || number_of(probe.reply.outcome.values[status]) != code) {
      continue;
    }
    ++count;
    first = first == nullptr ? &probe : first;
    bool wrote = false;
    for (const VariableId id : signature.data_outputs()) {
      const Value& after = probe.reply.outcome.values[id];
      const bool is_answer =
          probe.reply.response(id) == Response::answered && after != probe.input[id];
      wrote = wrote || is_answer;
      varied = varied || (is_answer && after != first->reply.outcome.values[id]);
    }
    written += wrote ? 1 : 0;
  }
  return written * 2 > count && (varied || count < 3);
}

} // namespace

std::vector<VariableId> grow_outputs(Prober& prober) {
  Signature& signature = prober.signature();
  const Signature before = signature;
  std::vector<VariableId> outputs;
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    // A fixed size may be that of an object in the call, which cannot grow.
    if (is_resizable(signature.variables[id]) && !signature.variables[id].rows.is_fixed()) {
      signature.variables[id].rows = Extent::fixed(generous_rows);
      outputs.push_back(id);
    }
  }
  const Probes probes = outputs.empty() ? Probes{} : prober.sample(prober.function(), 24, 6);
  std::vector<VariableId> grown;
  for (const VariableId id : outputs) {
    const Extent& old = before.variables[id].rows;
    const std::vector<Writing> writings = writings_of(prober, probes, id);
    const auto exceeds = [&](std::size_t factor, std::size_t spare) {
      return std::ranges::any_of(writings, [&](const Writing& writing) {
        return writing.items > (factor * old.evaluate(writing.probe->input)) + spare;
      });
    };
    Variable& variable = signature.variables[id];
    const std::optional<Extent> extent = fit_extent(writings, signature);
    // A small overrun that follows no rule is a fault, and is left to be reported as one.
    if (!exceeds(1, 0) || (!extent && !exceeds(2, 16))) {
      variable.rows = old;
      continue;
    }
    variable.rows = extent.value_or(variable.rows);
    variable.partly_written = !extent;
    grown.push_back(id);
  }
  return grown;
}

bool learn_statuses(Prober& prober, const Probes& probes) {
  Signature& signature = prober.signature();
  bool learnt = false;
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    Variable& status = signature.variables[id];
    if (status.role != Role::status || !status.is_written() || !status.domain.choices.empty()) {
      continue;
    }
    std::vector<Number> codes;
    for (const Probe& probe : probes) {
      if (probe.reply.outcome.returned()) {
        codes.push_back(number_of(probe.reply.outcome.values[id]));
      }
    }
    std::ranges::sort(codes);
    codes.erase(std::ranges::unique(codes).begin(), codes.end());
    std::vector<Number> successes = codes;
    std::erase_if(successes,
                  [&](Number code) { return !looks_successful(probes, id, code, signature); });
    // With one code seen, any other that turns up later is a failure.
    if (!successes.empty() && (successes.size() < codes.size() || codes.size() == 1)) {
      learnt = learnt || successes.size() < codes.size();
      status.domain.choices = std::move(successes);
    }
  }
  return learnt;
}

bool learn_zeroed_outputs(Prober& prober, const Probes& probes) {
  constexpr std::size_t probes_to_repeat = 16;
  Probes known;
  std::ranges::copy_if(probes | std::views::take(probes_to_repeat), std::back_inserter(known),
                       [](const Probe& probe) { return probe.fate == Fate::good; });
  bool learnt = false;
  for (VariableId id = 0; id < prober.signature().variables.size() && !prober.is_spent(); ++id) {
    Variable& variable = prober.signature().variables[id];
    if (!is_pure_output(variable) || variable.shape == Shape::scalar || variable.partly_written) {
      continue;
    }
    variable.starts_at_zero = true;
    Probes zeroed = mapped(known, std::bind_front(&Prober::repeat, &prober));
    variable.starts_at_zero =
        !std::ranges::equal(known, zeroed, [&](const Probe& one, const Probe& again) {
          return one.fate != Fate::good || again.fate != Fate::good ||
                 !(writes_otherwise(one, again, prober.signature()) || leaves_hole(one, again, id));
        });
    if (variable.starts_at_zero) {
      known = std::move(zeroed);
      learnt = true;
    }
  }
  return learnt;
}

void learn_written_parts(Prober& prober, const Probes& probes) {
  for (VariableId id = 0; id < prober.signature().variables.size(); ++id) {
    const Variable& variable = prober.signature().variables[id];
    if (is_pure_output(variable) && !variable.partly_written && !variable.starts_at_zero) {
      learn_written_part(prober, probes, id);
    }
  }
}

} // namespace metarel::analysis
