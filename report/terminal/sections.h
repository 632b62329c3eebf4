#pragma once

#include "core/results.h"
#include "report/common/sources.h"
#include "report/summary.h"
#include "report/terminal/console.h"

namespace metarel::report {

// The parts of the terminal's report, in their order. `all` is `TerminalOptions::all`.

void print_function(Console& console, const FunctionResult& result, Command command, bool all);
/// The functions that were skipped or not run, with the remedies.
void print_obstacles(Console& console, const RunResult& run, const Summary& summary, bool all);
void print_survivors(Console& console, const FunctionResult& result, Sources& sources, bool all);
void print_fragile(Console& console, const FunctionResult& result, bool all);
/// Broken requirements, suspects and incidents.
void print_findings(Console& console, const FunctionResult& result, Sources& sources, bool all);
void print_summary(Console& console, const RunResult& run, const Summary& summary);

} // namespace metarel::report
