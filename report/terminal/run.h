#pragma once

#include "core/files.h"
#include "core/results.h"
#include "report/common/run_view.h"

#include <span>

namespace metarel::report {

struct TerminalOptions {
  /// See `wants_colour`.
  bool colour = false;
  /// List every relation, also those that are implied, inconclusive or violated as expected.
  bool all = false;
  /// Leave out the list of functions: only what needs action, and the summary.
  bool quiet = false;
};

/// Whether the file descriptor is a terminal that shows colour, and `NO_COLOR` is not set.
[[nodiscard]] bool wants_colour(int descriptor);

/// For standard output: what needs action, then the functions, then the summary. A relation's
/// `explanation` is shown wherever it has one. Input errors are only counted here.
void write_terminal(const RunView& run, const TerminalOptions& options, const TextSink& sink);

/// For standard error: each error, with its cause and remedy.
void write_input_errors(std::span<const InputError> errors, const TerminalOptions& options,
                        const TextSink& sink);

} // namespace metarel::report
