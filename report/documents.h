#pragma once

#include "core/files.h"
#include "core/results.h"
#include "report/common/run_view.h"

namespace metarel::report {

// Each of these quotes the user's source files, where they can still be read. To write a file:
//   write_file(path, [&](const TextSink& sink) { write_html(run, sink); });

/// One self-contained page. It draws the graph of each function that has one.
void write_html(const RunView& run, const TextSink& sink);

/// The findings, and each function's relations in Segura's template.
void write_markdown(const RunView& run, const TextSink& sink);

/// SARIF 2.1.0: findings, broken requirements, incidents and surviving mutants.
void write_sarif(const RunView& run, const TextSink& sink);

/// The mutants, in the format of mutation-testing-report-schema.
void write_mutation_report(const RunView& run, const TextSink& sink);

} // namespace metarel::report
