#include "report/common/wording.h"
#include "report/terminal.h"
#include "report/terminal/sections.h"

#include <fmt/core.h>

namespace metarel::report {

void write_terminal(const RunResult& run, const TerminalOptions& options, const TextSink& sink) {
  constexpr std::size_t piece_bytes = 1U << 16U;
  const Summary summary = summarise(run);
  Console console(options.colour);
  Sources sources;
  std::string pending;
  const auto section = [&](const auto& print) {
    console.gap();
    for (const FunctionResult& result : run.functions) {
      print(result);
      pending += console.take();
      if (pending.size() >= piece_bytes) {
        sink(pending);
        pending.clear();
      }
    }
  };

  // What matters most comes last, where it stays on the screen.
  section([&](const FunctionResult& result) {
    if (!options.quiet && result.function.status != Status::skipped) {
      print_function(console, result, run.command, options.all);
    }
  });
  if (!options.quiet || summary.ok == 0) {
    print_obstacles(console, run, summary, options.all);
  }
  section([&](const FunctionResult& result) {
    print_survivors(console, result, sources, options.all);
  });
  if (summary.survived > 0) {
    console.gap();
    console.line(fmt::format("No relation notices these changes. {}", silencing_advice), Style::dim);
  }
  section([&](const FunctionResult& result) { print_fragile(console, result, options.all); });
  section(
      [&](const FunctionResult& result) { print_findings(console, result, sources, options.all); });
  print_summary(console, run, summary);
  sink(pending + console.take());
}

void write_input_errors(const RunResult& run, const TerminalOptions& options,
                        const TextSink& sink) {
  Console console(options.colour);
  for (const InputError& error : run.errors) {
    console.put(error.file.empty() ? "metarel: " : error.file + ": ", Style::bold);
    console.put("error: ", Style::bad).lines(error.message, 4);
  }
  sink(console.take());
}

} // namespace metarel::report
