#include "driver/pipeline/analyse.h"

#include "config/baseline.h"
#include "config/function_settings.h"
#include "core/paths.h"
#include "core/user_text.h"
#include "driver/pipeline/baseline_audit.h"
#include "driver/session/shards.h"
#include "report/common/wording.h"
#include "report/json/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

namespace metarel::driver {
namespace {

Plan plan_for(const Session& session) {
  const Request& request = session.request;
  constexpr std::array activities{"predicting", "checking", "mutating", "checking"};
  Plan plan{.activity = activities.at(static_cast<std::size_t>(request.command)),
            .command = request.command,
            .model = chosen_model(session),
            .explain = request.explain,
            // Only `merge` will know whether a page is wanted.
            .keep_graphs = request.keep_graphs || request.shard.count > 1};
  plan.examination.seed = session.seed();
  plan.examination.templates = (plan.runs_code() || plan.model.knows_laws()) && !request.no_laws
                                   ? &session.templates
                                   : nullptr;
  plan.examination.least_confidence =
      request.min_confidence.value_or(plan.examination.least_confidence);
  plan.examination.discover = request.discover;
  plan.examination.mutate = request.command == Command::mutate;
  plan.examination.monitors = request.command == Command::monitor;
  plan.examination.evolve = request.evolve;
  plan.examination.for_export = request.for_export;
  plan.examination.lists_held = request.records_held;
  return plan;
}

/// The baseline that applies to the run, unless the run is to write that very one.
std::optional<config::Baseline> baseline_for(const Request& request) {
  if (!request.baseline || request.command == Command::predict ||
      (request.new_baseline &&
       real_path_of(*request.baseline) == real_path_of(*request.new_baseline))) {
    return std::nullopt;
  }
  return config::Baseline::read(*request.baseline);
}

/// Records the run's findings in a baseline file, and accepts them. Returns what it wrote.
config::Baseline accept_findings(const Session& session, StoredRun& run) {
  const std::filesystem::path& file = *session.request.new_baseline;
  const bool records_held = session.request.records_held;
  config::Baseline baseline = config::Baseline::read_or_start(file);
  baseline.record(run.load([](const RelationResult& relation) {
    return !config::finding_name(relation).empty();
  }),
                  records_held);
  baseline.write();
  run.accept(baseline);
  session.listener.tell(
      Severity::note,
      fmt::format("{0} now accepts {1}{2}. Use it with --baseline {0}.", file.string(),
                  report::counted(baseline.entries().size(), "finding"),
                  records_held
                      ? ", and guards " + report::counted(baseline.held_count(), "relation")
                      : ""));
  return baseline;
}

ProjectAnalysis analyse_with_real_calls(const Session& session, const Plan& plan,
                                        const extractor::Project& project) {
  const RealCalls& calls = *plan.real_calls;
  std::vector<std::string> unused;
  ProjectAnalysis analysis =
      analyse_project(session, plan, project, [&](std::size_t, const FunctionResult& result) {
        if (calls.went_unused(result)) {
          unused.push_back(result.function.name);
        }
      });
  analysis.run.add_errors(calls.errors());
  session.listener.tell_each(session.request.since ? Severity::detail : Severity::note,
                             calls.notes(unused, analysis.swept.all_functions()));
  return analysis;
}

RunResult read_report(const std::filesystem::path& file) {
  // A pipe can be read only once.
  if (std::error_code ignored; is_regular_file(file, ignored)) {
    std::string start(2, ' ');
    std::ifstream(file).read(start.data(), std::ssize(start));
    refuse_utf16(file, start);
  }
  return within_memory(file, [&] { return report::read_json(file); });
}

/// A selected relation that got no test takes its kills with it.
void unselect(FunctionResult& result, std::size_t relation) {
  if (!result.mutation || !std::exchange(result.relations[relation].score.selected, false)) {
    return;
  }
  const auto is_selected = [&](std::size_t index) {
    return result.relations[index].score.selected;
  };
  std::size_t kills = 0;
  for (const MutantResult& mutant : result.mutation->mutants) {
    kills += std::ranges::any_of(mutant.killed_by, is_selected) ? 1U : 0U;
  }
  result.mutation->kills.selected = std::min(result.mutation->kills.selected, kills);
}

} // namespace

ProjectAnalysis analyse_inputs(const Session& session) {
  const Request& request = session.request;
  const Listener& listener = session.listener;
  if (request.new_baseline && request.shard.count > 1) {
    throw UserError("a shard cannot write a baseline. Pass --write-baseline to `metarel merge`.");
  }
  if (request.records_held && !request.new_baseline) {
    throw UserError("--record-held needs a baseline to write. Add --write-baseline FILE.");
  }
  Plan plan = plan_for(session);
  if (plan.model.empty()) {
    listener.warn(
        "the model knows no relation, so nothing is predicted. Name another with --model.");
  }
  std::optional<config::Baseline> baseline = baseline_for(request);
  // A file that is no baseline is refused before the work.
  const std::optional<config::Baseline> rewritten =
      request.new_baseline ? std::optional(config::Baseline::read_or_start(*request.new_baseline))
                           : std::nullopt;
  // Its regressions have to be found if they are to be accepted.
  plan.baseline = baseline                             ? &*baseline
                  : rewritten && !request.records_held ? &*rewritten
                                                       : nullptr;
  std::optional<RealCalls> real_calls;
  if (!request.recorded_inputs.empty()) {
    plan.real_calls = &real_calls.emplace(request);
  }
  extractor::EarlierFiles earlier =
      request.since ? read_revision(session) : extractor::EarlierFiles();

  const KinReach kin = plan.examination.templates == nullptr ? KinReach::none
                       : plan.runs_code()                    ? KinReach::all
                                                             : KinReach::near;
  extractor::ProjectOptions options = project_options(session, plan.runs_code(), kin);
  if (request.since && !options.cache) {
    // The two revisions share most of their files.
    options.cache = Cache::in_memory(std::size_t{1} << 18U);
  }
  extractor::Project project = compile(session, options);
  std::optional<Revision> revision;
  if (request.since) {
    options.earlier = std::move(earlier);
    plan.revision = &revision.emplace(session, project, options);
  }
  options.cache.reset();
  if (request.command == Command::monitor) {
    if (!project.errors().empty()) {
      return {StoredRun(
          {.command = request.command, .seed = session.seed(), .errors = project.errors()})};
    }
    plan.real_calls = &real_calls.emplace(session, project);
  }
  ProjectAnalysis analysis = real_calls ? analyse_with_real_calls(session, plan, project)
                                        : analyse_project(session, plan, project);
  const auto audit = [&](const config::Baseline& used) {
    if (!request.since) {
      warn_of_unmatched_entries(used, project, analysis, listener);
    }
  };
  if (baseline) {
    audit(*baseline);
    analysis.run.accept(std::move(*baseline));
  }
  if (request.new_baseline && analysis.found_functions) {
    audit(accept_findings(session, analysis.run));
  }
  if (request.for_export) {
    analysis.project.emplace(std::move(project));
  }
  return analysis;
}

StoredRun merge_reports(const Session& session) {
  const Request& request = session.request;
  std::optional<StoredRun> whole;
  std::vector<ShardStamp> stamps;
  for (const auto& file : request.inputs) {
    RunResult part = read_report(file);
    stamps.push_back({file.string(), std::exchange(part.shard, {}), part.fingerprint});
    if (whole) {
      whole->add_part(part);
    } else {
      part.min_score = request.min_score ? request.min_score : part.min_score;
      whole.emplace(std::move(part));
    }
  }
  require_one_whole_run(stamps);
  if (request.new_baseline) {
    accept_findings(session, *whole);
  }
  return std::move(*whole);
}

void unselect_left_out(RunResult& run, const ExportedTests& exported) {
  for (const auto& [function, relation] : exported.left_out) {
    unselect(run.functions[function], relation);
  }
}

} // namespace metarel::driver
