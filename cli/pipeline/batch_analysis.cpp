#include "cli/pipeline/batch_analysis.h"

#include "cli/pipeline/messages.h"
#include "cli/pipeline/prediction.h"
#include "cli/pipeline/preparation.h"
#include "cli/storage/serialise.h"
#include "extractor/graph/build_graph.h"
#include "report/gtest/rehearsal/rehearsal.h"
#include "runner/program.h"
#include "runner/sandbox.h"

#include <fmt/core.h>

#include <algorithm>

namespace metarel::cli {
namespace {

using std::chrono::seconds;

/// The examination keeps to far tighter budgets. These catch only what escapes them.
constexpr runner::JobLimits brief_limits{seconds(20), seconds(200)};
constexpr runner::JobLimits long_limits{seconds(300), seconds(3000)};

/// One function on its way through a batch.
struct Task {
  std::size_t position = 0;
  PreparedFunction prepared;
  std::vector<analysis::Candidate> candidates;
  std::optional<ProgramGraph> graph;
  std::optional<ResultCache::Slot> slot;
  FunctionResult result;
  /// The latest result from the process that runs it.
  std::string reported;
};

void give_up(FunctionResult& result, Status status, std::string cause, std::string remedy) {
  result.function.status = status;
  result.function.obstacle = {std::move(cause), std::move(remedy)};
}

std::string skipping_lines(const Function& function) {
  return fmt::format("To leave it out, add to metarel.toml:\n  [function.\"{}\"]\n  skip = true",
                     function.name);
}

class BatchAnalysis {
public:
  BatchAnalysis(const AnalysisContext& context, const Batch& batch)
      : context_(context), plan_(context.plan), batch_(batch), keys_(context.cache, batch.unit) {}

  void run() {
    for (std::size_t position = 0; position < batch_.functions.size(); ++position) {
      start(position);
    }
    if (!to_run_.empty()) {
      run_tasks();
    }
  }

private:
  enum class Source : std::uint8_t { fresh, cache, unfit_for_cache };

  void start(std::size_t position) {
    Task task{position, prepare(batch_.unit, batch_.functions[position], context_.session.config)};
    task.result.function = task.prepared.function;
    if (task.prepared.function.status == Status::skipped) {
      finish(task, Source::unfit_for_cache);
      return;
    }
    task.candidates = candidates_for(task.prepared, context_.session.catalogue);
    task.slot = keys_.slot_for(task.prepared);
    std::optional<FunctionResult> cached =
        task.slot ? context_.cache.find(*task.slot, task.prepared.function) : std::nullopt;
    std::string graph_problem;
    if (plan_.keep_graphs || (!cached && !plan_.model.empty())) {
      try {
        task.graph = extractor::build_graph(batch_.unit.module(), task.prepared.function);
      } catch (const UserError& error) {
        graph_problem = error.what();
      }
    }
    if (cached) {
      task.result = std::move(*cached);
      finish(task, Source::cache);
      return;
    }

    predict(task);
    if (plan_.runs_code() && task.result.function.status == Status::ok) {
      to_run_.push_back(std::move(task));
      return;
    }
    if (!graph_problem.empty() && !plan_.model.empty()) {
      give_up(task.result, Status::skipped, "its graph cannot be built", graph_problem);
      task.result.relations.clear();
    }
    finish(task, Source::fresh);
  }

  void predict(Task& task) {
    const Function& function = task.prepared.function;
    const relations::Catalogue& catalogue = context_.session.catalogue;
    if (!task.graph || plan_.model.empty()) {
      task.result = analysis::outline(function, task.candidates, catalogue);
      return;
    }
    const auto opinions = plan_.runs_code() ? model::Opinions::all : model::Opinions::probability;
    task.result = Predictor{plan_.model, catalogue, opinions, plan_.explain}.predict(
        function, *task.graph, task.candidates);
    if (plan_.explain) {
      quote_explained_lines(task.result, sources_);
    }
  }

  void run_tasks() {
    std::vector<Function> functions;
    functions.reserve(to_run_.size());
    for (const Task& task : to_run_) {
      functions.push_back(task.prepared.function);
    }
    const analysis::Options& options = plan_.examination;
    const runner::Program program(
        batch_.unit, functions,
        {options.mutate, {context_.libraries.begin(), context_.libraries.end()}});

    const bool is_long = options.mutate || options.for_export || options.discover;
    runner::Jobs jobs{.count = to_run_.size(), .limits = is_long ? long_limits : brief_limits};
    jobs.work = [&](std::size_t job, const runner::Channel& channel) {
      examine(to_run_[job], program, channel);
    };
    jobs.on_message = [&](std::size_t job, std::string message) {
      to_run_[job].reported = std::move(message);
    };
    jobs.on_exit = [&](std::size_t job, const runner::JobExit& exit) {
      Task task = std::move(to_run_[job]);
      collect(task, exit);
    };
    context_.pool.run(jobs);
  }

  /// In the function's own process.
  void examine(Task& task, const runner::Program& program, const runner::Channel& channel) const {
    runner::Sandbox sandbox(program, channel);
    const Function& function = task.prepared.function;
    analysis::Harness harness;
    harness.callable = &sandbox.open(function);
    for (const Function& peer : task.prepared.peers) {
      if (peer.status == Status::ok) {
        harness.peers.push_back({&peer, &sandbox.open(peer)});
      }
    }
    harness.open_with_repairs = [&] { return sandbox.open_with_repairs(function); };
    analysis::Options options = plan_.examination;
    options.on_progress = [&](const FunctionResult& result) { channel.send(to_bytes(result)); };
    analysis::examine(task.result, std::move(task.candidates), context_.session.catalogue, harness,
                      options);
    if (options.for_export) {
      std::vector<gtest::Performer> peers;
      peers.reserve(harness.peers.size());
      for (const analysis::Peer& peer : harness.peers) {
        peers.push_back({peer.function, peer.callable});
      }
      gtest::rehearse_tests(task.result, *harness.callable, peers, options.seed);
    }
    channel.send(to_bytes(task.result));
  }

  void collect(Task& task, const runner::JobExit& exit) const {
    const Function& function = task.prepared.function;
    const bool finished = exit.ending == runner::JobEnding::finished && !task.reported.empty();
    if (!task.reported.empty()) {
      task.result = from_bytes<FunctionResult>(task.reported);
      if (!finished) {
        task.result.incidents.push_back(
            {fmt::format("has no mutation score, as the process that ran its mutants {}",
                         exit.ending == runner::JobEnding::threw ? "failed: " + exit.detail
                                                                 : exit.detail),
             false,
             {function.name, {}, {}}});
      }
    } else if (exit.ending == runner::JobEnding::threw) {
      give_up(task.result, Status::not_run, "it cannot be loaded", exit.detail);
    } else {
      give_up(task.result, Status::not_run, "it ends the process that runs it",
              fmt::format("The process that ran it {}. {}",
                          finished ? "gave no result" : exit.detail, skipping_lines(function)));
    }
    finish(task, finished ? Source::fresh : Source::unfit_for_cache);
  }

  void finish(Task& task, Source source) const {
    if (source == Source::fresh && task.slot) {
      context_.cache.store(*task.slot, task.result);
    }
    FunctionResult& result = task.result;
    std::vector<InputError>& errors = task.prepared.errors;
    const config::FunctionSettings& settings = task.prepared.settings;
    settings.mark(result);
    if (result.function.status != Status::skipped) {
      for (std::string& message : settings.unmet_requirements(result)) {
        errors.push_back({result.function.location.file, std::move(message)});
      }
    }
    if (plan_.keep_graphs) {
      result.graph = std::move(task.graph);
    }
    batch_.answer(task.position,
                  to_bytes(FunctionOutcome{result.function, to_bytes(result), std::move(errors),
                                           source == Source::cache}));
  }

  const AnalysisContext& context_;
  const Plan& plan_;
  const Batch& batch_;
  ResultKeys keys_;
  report::Sources sources_;
  std::vector<Task> to_run_;
};

} // namespace

void analyse_batch(const AnalysisContext& context, const Batch& batch) {
  BatchAnalysis(context, batch).run();
}

std::string outcome_of_lost(const Function& function, const std::string& cause) {
  FunctionResult result{.function = function};
  give_up(result, Status::skipped, "metarel failed on it",
          fmt::format("Its analysis failed: {}. This is a fault in metarel: please report it. {}",
                      cause, skipping_lines(function)));
  return to_bytes(FunctionOutcome{function, to_bytes(result)});
}

} // namespace metarel::cli
