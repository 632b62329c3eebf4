#include "runner/call/compiled_function.h"

#include "runner/guard/guarded_call.h"

#include <algorithm>

namespace metarel::runner {

CompiledFunction::CompiledFunction(const Function& function, const Image& image, Buffers& buffers,
                                   ProgramMemory& memory)
    : image_(image), entry_(image.entries.at(function.symbol)), memory_(memory),
      frame_(function.signature, buffers) {
  for (const std::uint32_t index : entry_.mutants) {
    mutants_.push_back(image.mutants[index]);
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
  frame_.write(arguments);
  call_state.mutant = switch_;
  call_state.shares_heap = entry_.shares_heap;
  call_guarded(
      options, [&] { entry_.adapter(entry_.code, frame_.machine_arguments(), frame_.result()); },
      [&] { frame_.read(arguments, outcome.values); });

  last_call_ = call_state.serial;
  outcome.ending = call_state.stop.ending;
  outcome.steps = call_state.step_budget -
                  static_cast<std::uint64_t>(std::max<std::int64_t>(call_state.steps_left, 0));
  outcome.integer_overflow = call_state.integer_overflow != 0;
  outcome.range_error = call_state.range_error;
  outcome.by_clock = !outcome.returned() && call_state.stop.by_clock;
  outcome.detail.clear();
  if (!outcome.returned()) {
    explain_stop(outcome);
  }
  memory_.tidy_after_call(outcome.returned());
}

void CompiledFunction::explain_stop(Outcome& outcome) {
  const Stop& stop = call_state.stop;
  slow_stops_ += stop.by_clock ? 1 : 0;
  outcome.detail = stop.phrase;
  if (stop.ending == Ending::out_of_bounds) {
    outcome.detail = frame_.describe_stray(stop);
  } else if (stop.ending == Ending::unresolved) {
    outcome.detail = image_.unresolved_at(stop.address);
  }
}

void CompiledFunction::switch_to(std::optional<MutantId> mutant) {
  switch_ = mutant ? entry_.mutants.at(*mutant) + 1 : 0;
  slow_stops_ = 0;
  memory_.reset();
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
