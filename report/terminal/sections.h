#pragma once

#include "core/results.h"
#include "report/common/diagnostics.h"
#include "report/common/run_view.h"
#include "report/common/sources.h"
#include "report/terminal/console.h"

#include <span>

namespace metarel::report {

// The parts of the terminal's report, in their order. `all` is `TerminalOptions::all`.

/// Its regressions, or else how it differs from its past.
void print_change(Console& console, const FunctionResult& result, Concern concern, Sources& sources,
                  bool all);
/// Required relations that were violated or not judged.
void print_errors(Console& console, const FunctionResult& result, Sources& sources, bool all);
/// Its best explained suspect in full, and what else it breaks.
void print_fault(Console& console, const RunView& run, const Fault& fault, Sources& sources,
                 bool all);
/// Incidents, and accepted suspects.
void print_warnings(Console& console, const FunctionResult& result, Sources& sources, bool all);
/// False if it is fragile only at remote magnitudes, which are left to `all`.
bool print_fragile(Console& console, const FunctionResult& result, bool all);
void print_survivors(Console& console, const FunctionResult& result, Sources& sources, bool all);
/// The violations that another reading excuses.
void print_readings(Console& console, const FunctionResult& result, bool all);

/// How many of a function's relations are listed.
enum class Detail : std::uint8_t {
  asked_for, ///< Those that the user requires, wrote, or had discovered or explained.
  brief,     ///< And the two strongest.
  usual,
  all,
};
void print_function(Console& console, const FunctionResult& result, Command command, Detail detail);
/// The functions that were skipped or not run, cause by cause, with the remedies.
void print_obstacles(Console& console, std::span<const Function> left_out, const Summary& summary,
                     bool all);
void print_summary(Console& console, const RunView& run);

} // namespace metarel::report
