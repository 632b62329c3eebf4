#include "cli/pipeline/checked_run.h"

#include "cli/console/streams.h"
#include "config/baseline.h"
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

std::optional<config::Baseline> baseline_for(const Arguments& arguments) {
  if (!arguments.baseline || arguments.command == Subcommand::predict) {
    return std::nullopt;
  }
  std::error_code ignored;
  const bool is_about_to_be_made = !arguments.outputs.baseline.empty() &&
                                   !std::filesystem::exists(*arguments.baseline, ignored) &&
                                   extractor::real_path_of(*arguments.baseline) ==
                                       extractor::real_path_of(arguments.outputs.baseline);
  return is_about_to_be_made ? std::nullopt
                             : std::optional(config::Baseline::read(*arguments.baseline));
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
  const std::optional<config::Baseline> baseline = baseline_for(arguments);

  ProjectAnalysis analysis = analyse_project(session, plan, compile_inputs(session));
  if (baseline) {
    analysis.run.accept(*baseline);
  }
  if (!arguments.outputs.baseline.empty() && analysis.found_functions) {
    accept_findings(arguments.outputs.baseline, analysis.run);
  }
  return analysis;
}

void accept_findings(const std::filesystem::path& baseline, StoredRun& run) {
  const std::size_t count =
      config::update_baseline(baseline, run.load([](const RelationResult& relation) {
        return !config::finding_name(relation).empty();
      }));
  run.accept(config::Baseline::read(baseline));
  note(fmt::format("{0} now accepts {1}. Use it with --baseline {0}.", baseline.string(),
                   counted(count, "finding")));
}

} // namespace metarel::cli
