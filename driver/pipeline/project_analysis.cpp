#include "driver/pipeline/project_analysis.h"

#include "core/lists.h"
#include "core/source_text.h"
#include "driver/pipeline/batch_analysis.h"
#include "driver/pipeline/preparation.h"
#include "driver/session/selection.h"
#include "driver/storage/messages.h"
#include "driver/storage/serialise.h"
#include "extractor/graph/build_graph.h"
#include "runner/libraries.h"

#include <fmt/format.h>

#include <algorithm>

namespace metarel::driver {
namespace {

constexpr std::size_t largest_part_to_run = 256;
constexpr std::size_t board_slots = 2048;

/// All that bears on a function's result, apart from its code and its own settings.
Hash hash_of_plan(const Session& session, const Plan& plan) {
  const analysis::Options& options = plan.examination;
  return hash_text(fmt::format(
      "{} {} {} {} {} {} {} {} {} {} {} {} {} {} {}", METAREL_VERSION, extractor::graph_version,
      static_cast<int>(plan.command), plan.runs_code() ? session.seed() : 0,
      plan.model.fingerprint(), plan.explain, options.findings, options.discover, options.mutate,
      options.for_export, options.templates != nullptr, options.labels_laws,
      options.least_confidence, options.lists_held, options.evolve));
}

/// What bears on a function's answer beyond its result.
Hash hash_of_request(const Session& session, const Plan& plan) {
  const Request& request = session.request;
  return hash_text(fmt::format("{} {} {} {} {} {} {} {}", fmt::join(request.function_globs, "\n"),
                               request.shard.index, request.shard.count, plan.keep_graphs,
                               request.config.value_or("").string(), session.config.hash(),
                               source_text_of(request.config.value_or("")),
                               plan.baseline == nullptr ? 0 : plan.baseline->hash_of_held()));
}

/// The same on every machine that runs a shard, wherever its checkout lies.
std::string fingerprint_of(const Session& session, const Plan& plan,
                           const extractor::Project& project, Hash recorded) {
  const Request& request = session.request;
  const std::string flags =
      fmt::format("{} {} {} {}{}", session.seed(), fmt::join(request.function_globs, "\n"),
                  fmt::join(request.build.libraries, "\n"), request.min_score.value_or(-1),
                  request.since.value_or(""));
  Hash hash = hash_of_plan(session, plan) + recorded;
  for (const Hash part : {hash_text(flags), project.fingerprint(), session.config.hash()}) {
    hash = combine(hash, part);
  }
  return fmt::format("{:016x}", hash);
}

/// Every function has a graph, also one to which no relation applies.
void draw_batch(const Session& session, const Batch& batch) {
  for (std::size_t position = 0; position < batch.functions.size(); ++position) {
    PreparedFunction prepared = prepare(batch.unit, batch.functions[position], session.config);
    FunctionResult result{.function = prepared.function};
    try {
      result.graph = extractor::build_graph(batch.unit.module(), prepared.function);
    } catch (const UserError& error) {
      result.function.obstacle.remedy = error.what();
    }
    batch.answer(
        position,
        to_bytes(FunctionOutcome{result.function, to_bytes(result), std::move(prepared.errors)}),
        false);
  }
}

/// Says so where there is no function, or a glob matches none. Returns whether any is wanted.
bool explain_selection(const Session& session, std::span<const Function> listed, bool had_errors) {
  const std::vector<std::string>& globs = session.request.function_globs;
  const bool found = std::ranges::any_of(
      listed, [&](const Function& function) { return is_wanted(function, globs); });
  session.listener.tell_each(found ? Severity::warning : Severity::error,
                             unmatched_globs(listed, globs));
  if (listed.empty() && !had_errors) {
    session.listener.tell(
        Severity::error,
        "the input defines no function. Name the files that hold the definitions; a "
        "template needs --instantiate.");
  }
  return found;
}

/// Completes a sweep whose work answers with a `FunctionOutcome`, and adds the answers to `run`.
ProjectAnalysis gather_outcomes(const Session& session, const extractor::Project& project,
                                Sweep sweep, const runner::ProcessPool& pool, RunResult run,
                                const ResultObserver& observe, const Revision* revision = nullptr) {
  const Request& request = session.request;
  ProjectAnalysis analysis{StoredRun(std::move(run))};
  sweep.choose = [&](std::size_t, std::span<const Function> listed) {
    return share_of(listed, request.function_globs, request.shard);
  };
  sweep.answer_for_lost = [](std::size_t, const Function& function, const std::string& cause) {
    return outcome_of_lost(function, cause);
  };
  sweep.receive = [&](std::size_t unit, std::string_view answer, bool is_recalled) {
    const auto outcome = from_bytes<FunctionOutcome>(answer);
    if (outcome.is_left_out) {
      return;
    }
    if (observe) {
      observe(unit, from_bytes<FunctionResult>(outcome.result));
    }
    analysis.from_cache += outcome.from_cache || is_recalled ? 1 : 0;
    analysis.run.add_errors(outcome.errors);
    analysis.run.add(outcome.function, outcome.result);
  };
  analysis.swept = run_sweep(session, project, sweep, pool);
  std::vector<InputError>& errors = analysis.swept.errors;
  std::erase_if(errors, [&](const InputError& error) {
    return revision != nullptr && revision->is_old(error);
  });
  analysis.run.add_errors(errors);
  session.listener.tell_each(revision == nullptr ? Severity::note : Severity::detail,
                             project.notes());
  analysis.found_functions =
      explain_selection(session,
                        revision == nullptr ? analysis.swept.all_functions()
                                            : mapped(revision->functions(),
                                                     [](const auto& one) { return *one.function; }),
                        !errors.empty());
  return analysis;
}

} // namespace

ProjectAnalysis analyse_project(const Session& session, const Plan& plan,
                                const extractor::Project& project, const ResultObserver& observe) {
  const Request& request = session.request;
  Sweep sweep{.activity = plan.activity};
  std::vector<std::filesystem::path> libraries;
  if (plan.runs_code()) {
    sweep.largest_part = largest_part_to_run;
    libraries = runner::find_libraries(request.build.libraries, request.build.library_folders);
  }
  // A program's state is in no key.
  const std::optional<Cache> store =
      plan.command == Command::monitor ? std::nullopt : session.cache;
  const ResultCache cache(store, hash_of_plan(session, plan), libraries);
  if (plan.revision != nullptr) {
    sweep.admits = std::bind_front(&Revision::concerns, plan.revision);
  } else if (store) {
    sweep.cache = store->on(Cache::Shelf::answer);
  }
  const Hash recorded =
      plan.real_calls == nullptr || plan.examination.monitors ? 0 : plan.real_calls->hash();
  sweep.key = combine(cache.run_key() + recorded, hash_of_request(session, plan));
  const runner::ProcessPool pool(request.jobs);
  const Cache board = Cache::in_memory(board_slots);
  const bool has_kin_apart = plan.examination.templates != nullptr && project.unit_count() > 1;
  sweep.work = [&](const Batch& batch) {
    analyse_batch({session, plan, pool, libraries, cache, has_kin_apart ? &board : nullptr}, batch);
  };
  ProjectAnalysis analysis = gather_outcomes(session, project, sweep, pool,
                                             {plan.command, session.seed(), request.shard,
                                              fingerprint_of(session, plan, project, recorded),
                                              request.min_score, request.since.value_or("")},
                                             observe, plan.revision);

  if (analysis.swept.errors.empty() && request.function_globs.empty() && request.shard.count == 1 &&
      !request.since) {
    session.listener.tell_each(Severity::warning,
                               session.config.unmatched(analysis.swept.all_functions()));
  }
  if (!request.no_cache) {
    session.listener.tell(Severity::detail, fmt::format("{} of {} results came from the cache.",
                                                        analysis.from_cache, analysis.run.size()));
  }
  return analysis;
}

RunResult draw_graphs(const Session& session) {
  const extractor::Project project = compile(session, project_options(session, false));
  const Sweep sweep{.activity = "drawing", .work = std::bind_front(draw_batch, std::cref(session))};
  return gather_outcomes(session, project, sweep, runner::ProcessPool(session.request.jobs), {}, {})
      .run.load([](const RelationResult&) { return false; });
}

} // namespace metarel::driver
