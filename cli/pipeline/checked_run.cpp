#include "cli/pipeline/checked_run.h"

#include "cli/console/streams.h"
#include "cli/pipeline/baseline_audit.h"
#include "config/baseline.h"
#include "config/function_settings.h"
#include "extractor/project/paths.h"

#include <fmt/core.h>

namespace metarel::cli {
namespace {

Plan plan_for(const Session& session) {
  const Arguments& arguments = session.arguments;
  Plan plan{.activity = "predicting", .model = chosen_model(session), .explain = arguments.explain};
  if (arguments.command == Subcommand::mutate || arguments.minimal) {
    plan.activity = "mutating";
    plan.command = Command::mutate;
  } else if (arguments.command != Subcommand::predict) {
    plan.activity = "checking";
    plan.command = Command::check;
  }
  plan.examination.seed = session.seed();
  // Tests should catch as much as they can, unless the set that `mutate` selects is wanted.
  plan.examination.discover =
      !arguments.no_discover &&
      (arguments.discover || (arguments.command == Subcommand::export_tests && !arguments.minimal));
  plan.examination.mutate = plan.command == Command::mutate;
  plan.examination.for_export = arguments.command == Subcommand::export_tests;
  // Only `merge` will know whether a page is wanted.
  plan.keep_graphs = !arguments.outputs.html.empty() || arguments.shard.count > 1;
  return plan;
}

/// The baseline that applies to the run, unless the run is to write that very one.
std::optional<config::Baseline> baseline_for(const Arguments& arguments) {
  if (!arguments.baseline || arguments.command == Subcommand::predict) {
    return std::nullopt;
  }
  const bool is_rewritten = !arguments.outputs.baseline.empty() &&
                            extractor::real_path_of(*arguments.baseline) ==
                                extractor::real_path_of(arguments.outputs.baseline);
  return is_rewritten ? std::nullopt : std::optional(config::Baseline::read(*arguments.baseline));
}

} // namespace

ProjectAnalysis analyse_inputs(const Session& session) {
  const Arguments& arguments = session.arguments;
  if (!arguments.outputs.baseline.empty() && arguments.shard.count > 1) {
    throw UserError("a shard cannot write a baseline. Pass --write-baseline to `metarel merge`.");
  }
  const Plan plan = plan_for(session);
  if (plan.model.empty()) {
    warn("the model knows no relation, so nothing is predicted. Name another with --model.");
  }
  std::optional<config::Baseline> baseline = baseline_for(arguments);
  if (!arguments.outputs.baseline.empty()) {
    // A file that is no baseline is refused before the work.
    std::ignore = config::Baseline::read_or_start(arguments.outputs.baseline);
  }

  const extractor::Project project = compile_inputs(session);
  ProjectAnalysis analysis = analyse_project(session, plan, project);
  if (baseline) {
    warn_of_unmatched_entries(*baseline, project, analysis);
    analysis.run.accept(std::move(*baseline));
  }
  if (!arguments.outputs.baseline.empty() && analysis.found_functions) {
    warn_of_unmatched_entries(accept_findings(arguments.outputs.baseline, analysis.run), project,
                              analysis);
  }
  return analysis;
}

config::Baseline accept_findings(const std::filesystem::path& file, StoredRun& run) {
  config::Baseline baseline = config::Baseline::read_or_start(file);
  baseline.record(run.load(
      [](const RelationResult& relation) { return !config::finding_name(relation).empty(); }));
  baseline.write();
  run.accept(baseline);
  note(fmt::format("{0} now accepts {1}. Use it with --baseline {0}.", file.string(),
                   counted(baseline.entries().size(), "finding")));
  return baseline;
}

} // namespace metarel::cli
