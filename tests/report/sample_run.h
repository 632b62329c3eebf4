#pragma once

#include "core/evaluation.h"
#include "core/files.h"
#include "core/results.h"
#include "tests/support/scratch_folder.h"

#include <functional>
#include <string>

namespace metarel::testing {

/// A run of `mutate` that has something of everything, on a `stats.c` that it writes: `mean` with
/// mutants, `median` with a suspect, `peak` with an incident, and two functions that were not run.
[[nodiscard]] RunResult sample_run(ScratchFolder& folder);

/// The same, with markup, terminal escapes and stray bytes wherever a user's text can be.
[[nodiscard]] RunResult hostile_run(ScratchFolder& folder);
[[nodiscard]] std::string hostile_text();

[[nodiscard]] Evaluation sample_evaluation();

/// All that a report's writer writes.
[[nodiscard]] std::string
text_of(const RunResult& run, const std::function<void(const RunResult&, const TextSink&)>& write);

} // namespace metarel::testing
