#include "cli/pipeline/project_analysis.h"

#include "cli/console/streams.h"
#include "cli/pipeline/batch_analysis.h"
#include "cli/pipeline/messages.h"
#include "cli/pipeline/selection.h"
#include "cli/pipeline/sweep.h"
#include "cli/storage/serialise.h"
#include "extractor/graph/build_graph.h"
#include "runner/libraries.h"

#include <fmt/format.h>

#include <algorithm>

namespace metarel::cli {
namespace {

constexpr std::size_t largest_part_to_run = 256;

/// All that bears on a function's result, apart from its code and its own settings.
Hash hash_of_plan(const Session& session, const Plan& plan) {
  const analysis::Options& options = plan.examination;
  return hash_text(fmt::format("{} {} {} {} {} {} {} {} {} {}", METAREL_VERSION,
                               extractor::graph_version, static_cast<int>(plan.command),
                               plan.runs_code() ? session.seed() : 0, plan.model.fingerprint(),
                               plan.explain, options.findings, options.discover, options.mutate,
                               options.for_export));
}

/// The same on every machine that runs a shard, wherever its checkout lies.
std::string fingerprint_of(const Session& session, const Plan& plan,
                           const extractor::Project& project) {
  const Arguments& arguments = session.arguments;
  const std::string flags =
      fmt::format("{} {} {} {}", session.seed(), fmt::join(arguments.function_globs, "\n"),
                  fmt::join(arguments.build.libraries, "\n"), arguments.min_score.value_or(-1));
  Hash hash = hash_of_plan(session, plan);
  for (const Hash part : {hash_text(flags), project.fingerprint(), session.config.hash()}) {
    hash = combine(hash, part);
  }
  return fmt::format("{:016x}", hash);
}

void warn_of_settings(const Session& session, std::span<const Function> listed) {
  if (session.arguments.function_globs.empty() && session.arguments.shard.count == 1) {
    std::ranges::for_each(session.config.unmatched(listed), warn);
  }
}

} // namespace

bool explain_selection(const Session& session, std::span<const Function> listed, bool had_errors) {
  const std::vector<std::string>& globs = session.arguments.function_globs;
  const bool found = std::ranges::any_of(
      listed, [&](const Function& function) { return is_wanted(function, globs); });
  std::ranges::for_each(unmatched_globs(listed, globs), found ? warn : report_error);
  if (listed.empty() && !had_errors) {
    report_error("the input defines no function. Name the files that hold the definitions; a "
                 "template needs --instantiate.");
  }
  return found;
}

ProjectAnalysis analyse_project(const Session& session, const Plan& plan,
                                const extractor::Project& project, const ResultObserver& observe) {
  const Arguments& arguments = session.arguments;
  std::vector<std::filesystem::path> libraries;
  if (plan.runs_code()) {
    libraries = runner::find_libraries(arguments.build.libraries, arguments.build.library_folders);
  }
  const ResultCache cache =
      arguments.no_cache ? ResultCache() : ResultCache(hash_of_plan(session, plan), libraries);
  const runner::ProcessPool pool(arguments.jobs);
  const AnalysisContext context{session, plan, pool, libraries, cache};

  StoredRun run({plan.command, session.seed(), arguments.shard,
                 fingerprint_of(session, plan, project), arguments.min_score});
  std::size_t from_cache = 0;
  Sweep sweep{.activity = plan.activity};
  if (plan.runs_code()) {
    sweep.largest_part = largest_part_to_run;
  }
  sweep.choose = [&](std::size_t, std::span<const Function> listed) {
    return share_of(listed, arguments.function_globs, arguments.shard);
  };
  sweep.work = [&](const Batch& batch) { analyse_batch(context, batch); };
  sweep.answer_for_lost = [](std::size_t, const Function& function, const std::string& cause) {
    return outcome_of_lost(function, cause);
  };
  sweep.receive = [&](std::size_t unit, std::string_view answer) {
    const auto outcome = from_bytes<FunctionOutcome>(answer);
    if (observe) {
      observe(unit, from_bytes<FunctionResult>(outcome.result));
    }
    from_cache += outcome.from_cache ? 1 : 0;
    run.add_errors(outcome.errors);
    run.add(outcome.function, outcome.result);
  };
  SweptProject swept = run_sweep(project, sweep, pool, arguments.jobs);
  run.add_errors(swept.errors);

  std::ranges::for_each(project.notes(), note);
  const std::vector<Function> listed = swept.all_functions();
  const bool found = explain_selection(session, listed, !swept.errors.empty());
  if (swept.errors.empty()) {
    warn_of_settings(session, listed);
  }
  if (arguments.verbose && !arguments.no_cache) {
    note(fmt::format("{} of {} results came from the cache.", from_cache, run.size()));
  }
  return {std::move(run), std::move(swept.listed), found};
}

} // namespace metarel::cli
