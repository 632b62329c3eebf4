#pragma once

#include "cli/arguments/arguments.h"
#include "cli/console/exit_code.h"
#include "driver/session/listener.h"
#include "report/common/run_view.h"

#include <span>

namespace metarel::cli {

/// Shows on standard error what the driver has to say.
[[nodiscard]] driver::Listener console_listener(bool verbose);

void show_input_errors(std::span<const InputError> errors);

/// Writes each report file that the user asked for.
void write_reports(const Arguments& arguments, const report::RunView& run);

/// Shows the results where standard output is free, and the input errors in any case.
void show_results(const Arguments& arguments, const report::RunView& run);

/// What a run's results mean to a script. It says so where nothing was analysed. A shard leaves
/// that, and the mutation score, to `merge`, unless no shard has found any function.
[[nodiscard]] ExitCode conclude(const report::RunView& run, bool found_functions);

} // namespace metarel::cli
