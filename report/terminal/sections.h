#pragma once

#include "core/results.h"
#include "report/common/run_view.h"
#include "report/common/sources.h"
#include "report/terminal/console.h"

#include <span>

namespace metarel::report {

// The parts of the terminal's report, in their order. `all` is `TerminalOptions::all`.

void print_function(Console& console, const FunctionResult& result, Command command, bool all);
/// The functions that were skipped or not run, cause by cause, with the remedies.
void print_obstacles(Console& console, std::span<const Function> left_out, const Summary& summary,
                     bool all);
void print_survivors(Console& console, const FunctionResult& result, Sources& sources, bool all);
void print_fragile(Console& console, const FunctionResult& result, bool all);
/// Broken requirements, suspects and incidents.
void print_findings(Console& console, const FunctionResult& result, Sources& sources, bool all);
void print_summary(Console& console, const RunView& run);

} // namespace metarel::report
