#pragma once

#include "cli/arguments/arguments.h"
#include "cli/console/exit_code.h"
#include "driver/session/session.h"

/// One function for each command. Each throws `UserError` where it cannot go on.
namespace metarel::cli {

/// `predict`, `check` and `mutate`.
[[nodiscard]] ExitCode run_analysis(const Arguments& arguments, const driver::Session& session);
[[nodiscard]] ExitCode run_export(const Arguments& arguments, const driver::Session& session);
[[nodiscard]] ExitCode run_monitor(const Arguments& arguments, const driver::Session& session);
[[nodiscard]] ExitCode run_label(const Arguments& arguments, const driver::Session& session);
[[nodiscard]] ExitCode run_train(const Arguments& arguments, const driver::Session& session);
[[nodiscard]] ExitCode run_evaluate(const Arguments& arguments, const driver::Session& session);
[[nodiscard]] ExitCode run_graph(const Arguments& arguments, const driver::Session& session);
[[nodiscard]] ExitCode run_relations(const Arguments& arguments, const driver::Session& session);
[[nodiscard]] ExitCode run_merge(const Arguments& arguments, const driver::Session& session);

} // namespace metarel::cli
