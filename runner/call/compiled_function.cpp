#include "runner/call/compiled_function.h"

#include "core/error.h"
#include "core/lists.h"
#include "runner/guard/guarded_call.h"
#include "runner/guard/mutant_flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace metarel::runner {

CompiledFunction::CompiledFunction(const Function& function, const Image& image, Buffers& buffers,
                                   ProgramMemory& memory)
    : image_(image), entry_(image.entries.at(function.called())), memory_(memory),
      buffers_(buffers), signature_(function.signature),
      // Without state, the whole heap is dropped after each call.
      call_(signature_, entry_.call, entry_.code, buffers,
            !entry_.keeps_state && !entry_.shares_heap) {
  if (call_.zone_names().size() > address_map::buffer_count) {
    throw UserError(fmt::format("it takes more than {} pointers. Check it through a wrapper that "
                                "takes fewer.",
                                address_map::buffer_count - 1));
  }
  for (const std::uint32_t index : entry_.mutants) {
    flags_.push_back(&flag_of(mutants_.emplace_back(image.mutants[index])));
  }
  memory.initialise(image, entry_);
}

void CompiledFunction::call(const Values& arguments, const CallOptions& options, Outcome& outcome) {
  // Each such stop takes up to a third of a second, and no function may cost much more than one.
  constexpr unsigned most_slow_stops = 3;
  if (slow_stops_ >= most_slow_stops) {
    outcome.ending = Ending::timed_out;
    outcome.steps = options.step_budget;
    outcome.by_clock = true;
    outcome.detail = "is no longer called, as it hung or blocked on several inputs";
    return;
  }
  outcome.values.resize(arguments.size());
  spread(arguments);
  call_state.shares_heap = entry_.shares_heap;
  const bool returned = move_numbers(&engine::Call::fill) && run(options, outcome) &&
                        move_numbers(&engine::Call::read);
  outcome.ending = call_state.stop.ending;
  outcome.by_clock = !returned && call_state.stop.by_clock;
  outcome.detail.clear();
  outcome.buffer.clear();
  if (returned) {
    call_.gather(arguments, outcome);
  } else {
    explain_stop(outcome);
  }
  memory_.tidy_after_call(outcome.returned());
}

std::vector<Number> CompiledFunction::memory_of(const Values& arguments, VariableId variable) {
  spread(arguments);
  return call_.memory_of(variable);
}

void CompiledFunction::spread(const Values& arguments) {
  try {
    call_.spread(arguments);
  } catch (const std::length_error&) {
    throw UserError("an argument would take more than 256 MB. Give its length a smaller range in "
                    "metarel.toml.");
  }
}

bool CompiledFunction::move_numbers(void (engine::Call::*part)()) {
  // A container's allocator may be the user's code, and have mutants.
  call_state.mutant = 0;
  call_mover([&] { (call_.*part)(); });
  call_state.expected = {};
  buffers_.throw_if_refused();
  return call_state.stop.ending == Ending::returned;
}

bool CompiledFunction::run(const CallOptions& options, Outcome& outcome) {
  call_state.mutant = switch_;
  call_guarded(options, [&] { call_.run(); });
  last_call_ = call_state.serial;
  outcome.steps = call_state.step_budget -
                  static_cast<std::uint64_t>(std::max<std::int64_t>(call_state.steps_left, 0));
  outcome.integer_overflow = call_state.integer_overflow != 0;
  outcome.range_error = call_state.range_error;
  if (call_state.stop.ending != Ending::returned) {
    return false;
  }
  const std::optional<std::size_t> zone = buffers_.overrun_zone();
  if (zone) {
    const Bounds& bounds = call_state.bounds[*zone];
    call_state.stop = {Ending::out_of_bounds, "", bounds.begin + bounds.size, true};
  }
  return !zone;
}

std::string CompiledFunction::describe_stray(const Stop& stop, std::string& buffer) const {
  const char* const verb = stop.writes ? "writes" : "reads";
  if (*stop.phrase != 0) {
    return fmt::format("{} {}", verb, stop.phrase);
  }
  const std::size_t zone = (stop.address - address_map::buffers) >> address_map::zone_bits;
  if (zone >= call_.zone_names().size()) {
    return fmt::format("{} far outside its arguments", verb);
  }
  const Bounds& bounds = call_state.bounds[zone];
  const char* place = stop.address < bounds.begin ? "before the start of" : "past the end of";
  if (const std::size_t offset = stop.address - bounds.begin; offset < bounds.size) {
    // The gap after a row also lies before the next.
    const bool nearer_the_next =
        (offset & bounds.row_mask) - bounds.row_size > (bounds.row_mask - bounds.row_size) / 2;
    place = nearer_the_next ? "before the start of a row of" : "past the end of a row of";
  }
  buffer = call_.zone_names()[zone];
  return fmt::format("{} {} {}", verb, place, buffer);
}

void CompiledFunction::explain_stop(Outcome& outcome) {
  const Stop& stop = call_state.stop;
  slow_stops_ += stop.by_clock ? 1 : 0;
  outcome.detail = stop.phrase;
  if (stop.ending == Ending::out_of_bounds) {
    outcome.detail = describe_stray(stop, outcome.buffer);
  } else if (stop.ending == Ending::unresolved) {
    outcome.detail = image_.unresolved_at(stop.address);
  }
}

void CompiledFunction::switch_to(std::optional<MutantId> mutant) {
  switch_ = mutant ? entry_.mutants.at(*mutant) + 1 : 0;
  slow_stops_ = 0;
  memory_.reset();
}

std::vector<bool> CompiledFunction::mutants_reached_by(const std::function<void()>& calls) {
  switch_to(std::nullopt);
  for (bool* const flag : flags_) {
    *flag = false;
  }
  call_state.watches_switches = true;
  calls();
  call_state.watches_switches = false;
  return mapped(flags_, [](const bool* flag) { return *flag; });
}

std::vector<Operands> CompiledFunction::take_comparisons() {
  auto* const all = reinterpret_cast<Operands*>(address_map::operands);
  return mapped(entry_.comparisons,
                [all](std::uint32_t place) { return std::exchange(all[place], {NAN, NAN}); });
}

std::vector<Location> CompiledFunction::reached_lines() const {
  const auto* const marks = reinterpret_cast<const std::uint32_t*>(address_map::marks);
  std::vector<Location> lines;
  for (const Image::MarkedLine& line : image_.lines) {
    if (marks[line.mark] == last_call_ && last_call_ != 0) {
      lines.push_back({image_.files[line.file], line.line, 0});
    }
  }
  std::ranges::sort(lines);
  lines.erase(std::ranges::unique(lines).begin(), lines.end());
  return lines;
}

} // namespace metarel::runner
