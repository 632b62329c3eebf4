#include "cli/console/publish.h"

#include "cli/console/destinations.h"
#include "cli/console/streams.h"
#include "report/documents.h"
#include "report/json/run.h"
#include "report/terminal/progress.h"
#include "report/terminal/run.h"

#include <fmt/core.h>
#include <unistd.h>

#include <memory>

namespace metarel::cli {
namespace {

bool misses_min_score(const report::RunView& run, const report::Summary& summary) {
  if (!run.min_score || run.shard.count > 1) {
    return false;
  }
  if (!summary.score() && !run.since.empty()) {
    return false;
  }
  if (!summary.score() && *run.min_score > 0) {
    report_error("no mutant was killed or survived, so there is no score to meet --min-score.");
    return true;
  }
  constexpr double rounding = 1e-12;
  return summary.score().value_or(0) + rounding < *run.min_score;
}

} // namespace

driver::Listener console_listener(bool verbose) {
  const auto tell = [verbose](driver::Severity severity, std::string_view message) {
    if (verbose || severity != driver::Severity::detail) {
      say(severity, message);
    }
  };
  const auto begin = [](const std::string& activity, const std::string& unit) {
    return std::bind_front(
        &report::Progress::update,
        std::make_shared<report::Progress>(activity, unit, report::Progress::Options{}));
  };
  return {tell, show_input_errors, begin};
}

void show_input_errors(std::span<const InputError> errors) {
  report::write_input_errors(errors, {.colour = report::wants_colour(STDERR_FILENO)}, print_aside);
}

void write_reports(const Arguments& arguments, const report::RunView& run) {
  const OutputArguments& outputs = arguments.outputs;
  const auto write = [&](const std::filesystem::path& destination, const auto& writer) {
    deliver(destination, [&](const TextSink& sink) { writer(run, sink); });
  };
  write(outputs.json, report::write_json);
  write(outputs.html, report::write_html);
  write(outputs.markdown, report::write_markdown);
  write(outputs.sarif, report::write_sarif);
  write(outputs.mutation_report, report::write_mutation_report);
}

void show_results(const Arguments& arguments, const report::RunView& run) {
  // A monitored program has standard output to itself.
  const bool is_aside = arguments.command == Subcommand::monitor;
  if ((is_aside || output_is_free(arguments)) && run.summary.functions > 0) {
    report::write_terminal(
        run,
        {.colour = report::wants_colour(is_aside ? STDERR_FILENO : STDOUT_FILENO),
         .all = arguments.show_all,
         .quiet = arguments.quiet},
        is_aside ? print_aside : print);
  }
  if (run.summary.functions == 0 && run.errors.empty() && !run.since.empty()) {
    announce(arguments, fmt::format("No function has changed since {}.", run.since));
  }
  show_input_errors(run.errors);
}

ExitCode conclude(const report::RunView& run, bool found_functions) {
  if (!run.errors.empty()) {
    return ExitCode::bad_input;
  }
  const report::Summary& summary = run.summary;
  const bool only_predicts = run.command == Command::predict;
  const bool is_partial = run.shard.count > 1 || !run.since.empty();
  if (summary.ok + summary.regressions + (only_predicts ? summary.not_run : 0) == 0 &&
      (!is_partial || !found_functions)) {
    if (!summary.causes.empty()) {
      report_error(fmt::format("no function could be {}. The commonest cause: {}.",
                               only_predicts ? "analysed" : "run", summary.causes.front().cause));
    }
    return ExitCode::nothing_analysed;
  }
  return misses_min_score(run, summary) || summary.regressions + summary.suspects +
                                                   summary.broken_requirements +
                                                   summary.unjudged_requirements >
                                               0
             ? ExitCode::needs_action
             : ExitCode::done;
}

} // namespace metarel::cli
