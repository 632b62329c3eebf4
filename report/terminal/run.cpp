#include "report/terminal/run.h"
#include "report/common/reasons.h"
#include "report/common/wording.h"
#include "report/terminal/sections.h"

namespace metarel::report {

void write_terminal(const RunView& run, const TerminalOptions& options, const TextSink& sink) {
  constexpr std::size_t piece_bytes = 1U << 16U;
  Console console(options.colour);
  Console survivors(options.colour);
  Console fragile(options.colour);
  Console findings(options.colour);
  std::vector<Function> left_out;
  Sources sources;
  std::string pending;
  for (const FunctionResult& result : run.functions) {
    if (!options.quiet && result.function.status != Status::skipped) {
      print_function(console, result, run.command, options.all);
    }
    if (result.function.status != Status::ok) {
      left_out.emplace_back(result.function).obstacle = obstacle_of(result);
    }
    print_survivors(survivors, result, sources, options.all);
    print_fragile(fragile, result, options.all);
    print_findings(findings, result, sources, options.all);
    pending += console.take();
    if (pending.size() >= piece_bytes) {
      sink(pending);
      pending.clear();
    }
  }
  if (!options.quiet || run.summary.ok == 0 || run.summary.unjudged_requirements > 0) {
    print_obstacles(console, left_out, run.summary, options.all);
  }
  if (run.summary.survived > 0) {
    survivors.line(silencing_advice, Style::dim);
  }

  // What matters most comes last, where it stays on the screen.
  for (Console* section : {&survivors, &fragile, &findings}) {
    if (const std::string text = section->take(); !text.empty()) {
      console.gap();
      console.add_laid_out(text);
    }
  }
  print_summary(console, run);
  sink(pending + console.take());
}

void write_input_errors(std::span<const InputError> errors, const TerminalOptions& options,
                        const TextSink& sink) {
  Console console(options.colour);
  for (const InputError& error : errors) {
    console.put(error.file.empty() ? "metarel: " : error.file + ": ", Style::bold);
    console.put("error: ", Style::bad).lines(error.message, 4);
  }
  sink(console.take());
}

} // namespace metarel::report
