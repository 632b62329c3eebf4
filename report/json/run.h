#pragma once

#include "core/files.h"
#include "core/results.h"
#include "report/common/run_view.h"

#include <filesystem>

namespace metarel::report {

/// Writes one function at a time, so memory does not grow with the run. Graphs are written only
/// for a shard (`run.shard.count > 1`), as `merge` needs them for the HTML page.
void write_json(const RunView& run, const TextSink& sink);

/// Reads what `write_json` wrote. Every report of the result equals that of the original. What
/// only running and exporting need, such as `RelationResult::test`, is not restored. Throws
/// `UserError` for a file that is unreadable, damaged, too deeply nested or from a newer release.
[[nodiscard]] RunResult read_json(const std::filesystem::path& path);

} // namespace metarel::report
