#pragma once

#include "cli/exit_code.h"
#include "cli/pipeline/session.h"

/// One function for each command. Each throws `UserError` where it cannot go on.
namespace metarel::cli {

/// `predict`, `check` and `mutate`.
[[nodiscard]] ExitCode run_analysis(const Session& session);
[[nodiscard]] ExitCode run_export(const Session& session);
[[nodiscard]] ExitCode run_label(const Session& session);
[[nodiscard]] ExitCode run_train(const Session& session);
[[nodiscard]] ExitCode run_evaluate(const Session& session);
[[nodiscard]] ExitCode run_graph(const Session& session);
[[nodiscard]] ExitCode run_relations(const Session& session);
[[nodiscard]] ExitCode run_merge(const Session& session);

} // namespace metarel::cli
