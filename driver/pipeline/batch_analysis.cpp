#include "driver/pipeline/batch_analysis.h"

#include "core/lists.h"
#include "driver/pipeline/forecast.h"
#include "driver/pipeline/prediction.h"
#include "driver/pipeline/preparation.h"
#include "driver/storage/messages.h"
#include "driver/storage/serialise.h"
#include "extractor/graph/build_graph.h"
#include "extractor/project/input/inputs.h"
#include "extractor/signature/surroundings.h"
#include "runner/program.h"
#include "runner/sandbox.h"

#include <fmt/core.h>

#include <algorithm>

namespace metarel::driver {
namespace {

/// One function on its way through a batch.
struct Task {
  std::size_t position = 0;
  PreparedFunction prepared;
  std::vector<analysis::Candidate> candidates;
  Forecast forecast;
  std::optional<ProgramGraph> graph;
  std::optional<ResultCache::Slot> slot;
  FunctionResult result;
  /// The latest result from the process that runs it.
  std::string reported;
};

/// The other functions that its examination may call.
std::vector<Function> others_of(const PreparedFunction& prepared) {
  std::vector<Function> others = prepared.peers;
  append(others, mapped(prepared.kin, &laws::Kin::function));
  return others;
}

void give_up(FunctionResult& result, Status status, std::string cause, std::string remedy) {
  result.function.status = status;
  result.function.obstacle = {std::move(cause), std::move(remedy)};
}

/// The examination keeps to far tighter budgets. These catch only what escapes them.
runner::JobLimits limits_for(const analysis::Options& options, std::span<const Task> tasks) {
  using std::chrono::seconds;
  constexpr seconds for_a_requirement(60);
  seconds longest(0);
  for (const Task& task : tasks) {
    longest = std::max(longest,
                       for_a_requirement *
                           std::ranges::count_if(task.candidates, &analysis::Candidate::required));
  }
  longest += seconds(options.mutate || options.for_export || options.discover ? 600 : 120);
  return {longest, 10 * longest};
}

/// Its cause is no property of the function, so it is an error of the run.
InputError own_failure(const Function& function, const std::string& cause) {
  return {function.location.file, fmt::format("metarel failed on {}: {}", function.name, cause)};
}

void note_cut(FunctionResult& result, Curtailment::Kind kind) {
  result.cut_short = true;
  result.incidents.push_back({Curtailment{kind}, false, {result.function.name, {}, {}}});
}

/// A function that failed for want of memory is not to blame.
void require_memory(const runner::Sandbox& sandbox) {
  if (sandbox.lacked_memory()) {
    throw MachineError(
        "it was refused memory. Raise the limits that `ulimit -v` and `ulimit -d` show.");
  }
}

/// Says in the result what it owes to the machine and to the moment.
void note_conditions(FunctionResult& result, const runner::Sandbox& sandbox) {
  if (result.cut_short) {
    note_cut(result, Curtailment::Kind::slow_check);
  }
  if (result.function.status != Status::ok) {
    require_memory(sandbox);
  }
  if (sandbox.lacked_memory()) {
    note_cut(result, Curtailment::Kind::no_memory);
  }
  result.reads_surroundings = sandbox.read_surroundings();
}

class BatchAnalysis {
public:
  BatchAnalysis(const AnalysisContext& context, const Batch& batch)
      : context_(context), plan_(context.plan), batch_(batch), keys_(context.cache, batch.unit),
        kin_(batch.unit, context.session.config), subjects_(batch.unit.module()) {}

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
    if (plan_.runs_code() && plan_.examination.findings &&
        task.prepared.function.status == Status::ok) {
      // What a header includes, such as an `.inl` file, is no source either.
      const auto kind = extractor::kind_by_extension(task.prepared.function.location.file);
      extractor::find_preconditions(batch_.unit.module(), task.prepared.function,
                                    !kind || is_header(*kind));
    }
    task.candidates = candidates_for(task.prepared, context_.session.catalogue);
    Hash settings = task.prepared.settings.hash();
    if (plan_.examination.templates != nullptr && task.prepared.function.status == Status::ok) {
      task.prepared.kin = kin_.kin_of(task.prepared.function, *plan_.examination.templates);
    }
    for (const laws::Kin& kin : task.prepared.kin) {
      settings =
          combine(settings, hash_text(kin.kinship.role) + static_cast<Hash>(kin.kinship.bond));
    }
    task.slot = keys_.slot_for(settings, task.prepared.function, others_of(task.prepared));
    std::optional<FunctionResult> cached =
        task.slot ? context_.cache.find(*task.slot, task.prepared.function) : std::nullopt;
    if (plan_.keep_graphs) {
      task.graph = cached ? extractor::build_graph(batch_.unit.module(), task.prepared.function)
                          : subjects_.graph_of(task.prepared.function);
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
    finish(task, Source::fresh);
  }

  void predict(Task& task) {
    const Function& function = task.prepared.function;
    const laws::Catalogue& catalogue = context_.session.catalogue;
    if (plan_.model.empty()) {
      task.result = analysis::outline(function, task.candidates, catalogue);
      return;
    }
    const auto opinions = plan_.runs_code() ? model::Opinions::all : model::Opinions::probability;
    task.result = Predictor{plan_.model, catalogue, subjects_, opinions, plan_.explain}.predict(
        function, task.candidates);
    if (plan_.examination.templates != nullptr && plan_.model.knows_laws()) {
      task.forecast = Forecast(task.prepared, *plan_.examination.templates, plan_.model, subjects_);
    }
    if (!plan_.runs_code()) {
      task.forecast.list_in(task.result);
    }
    if (plan_.explain) {
      quote_explained_lines(task.result, sources_);
    }
  }

  void run_tasks() {
    std::vector<Function> functions;
    for (const Task& task : to_run_) {
      functions.push_back(task.prepared.function);
      append(functions, others_of(task.prepared));
    }
    const analysis::Options& options = plan_.examination;
    const runner::Program program(
        batch_.unit, functions,
        {options.mutate, {context_.libraries.begin(), context_.libraries.end()}});

    runner::Jobs jobs{.count = to_run_.size(), .limits = limits_for(options, to_run_)};
    jobs.work = [&](std::size_t job, const runner::Channel& channel) {
      runner::Sandbox sandbox(program, channel);
      try {
        examine(to_run_[job], sandbox, channel);
      } catch (const UserError&) {
        require_memory(sandbox);
        throw;
      }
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
  void examine(Task& task, runner::Sandbox& sandbox, const runner::Channel& channel) const {
    const Function& function = task.prepared.function;
    analysis::Harness harness;
    harness.callable = &sandbox.open(function);
    for (const Function& peer : task.prepared.peers) {
      if (peer.status == Status::ok) {
        harness.peers.push_back({&peer, &sandbox.open(peer)});
      }
    }
    std::optional<Callable*> repairable;
    harness.open_with_repairs = [&] {
      return repairable ? *repairable : repairable.emplace(sandbox.open_with_repairs(function));
    };
    harness.kin = task.prepared.kin;
    harness.open_kin = [&](const Function& kin) -> Callable* {
      try {
        return &sandbox.open(kin);
      } catch (const UserError&) {
        return nullptr; // Its own entry says why.
      }
    };
    harness.demand_for = std::bind_front(demand_for, std::cref(task.prepared));
    harness.probability_of = std::bind_front(&Forecast::probability_of, &task.forecast);
    analysis::Options options = plan_.examination;
    options.on_progress = [&](const FunctionResult& result) { channel.send(to_bytes(result)); };
    analysis::examine(task.result, std::move(task.candidates), context_.session.catalogue, harness,
                      options);
    note_conditions(task.result, sandbox);
    channel.send(to_bytes(task.result));
  }

  void collect(Task& task, const runner::JobExit& exit) const {
    using runner::JobEnding;
    FunctionResult& result = task.result;
    // What comes before a job's end is the result without its mutants.
    const bool has_verdicts = !task.reported.empty();
    if (has_verdicts) {
      result = from_bytes<FunctionResult>(task.reported);
    }
    if (has_verdicts && exit.ending == JobEnding::timed_out) {
      note_cut(result, Curtailment::Kind::slow_mutants);
    } else if (!has_verdicts && exit.ending == JobEnding::refused) {
      give_up(result, Status::not_run, "it cannot be loaded", exit.detail);
    } else if (exit.ending != JobEnding::finished) {
      const bool may_be_overrun = exit.ending == JobEnding::died && !context_.libraries.empty();
      const InputError& error = task.prepared.errors.emplace_back(own_failure(
          result.function,
          may_be_overrun
              ? fmt::format(
                    "a worker process {}. It may have written outside a block that a "
                    "library allocated. Give metarel that library's sources in place of -l.",
                    exit.detail)
              : exit.failure()));
      if (!has_verdicts) {
        give_up(result, Status::not_run, "metarel failed on it", error.message);
      }
    }
    const bool is_repeatable =
        exit.ending == JobEnding::finished && !result.cut_short && !result.reads_surroundings;
    finish(task, is_repeatable ? Source::fresh : Source::unfit_for_cache);
  }

  void finish(Task& task, Source source) const {
    if (source == Source::fresh && task.slot) {
      context_.cache.store(*task.slot, task.result);
    }
    FunctionResult& result = task.result;
    std::vector<InputError>& errors = task.prepared.errors;
    const config::FunctionSettings& settings = task.prepared.settings;
    settings.mark(result);
    if (plan_.runs_code() && result.function.status != Status::ok) {
      settings.note_unjudged(result);
    }
    if (result.function.status != Status::skipped) {
      for (std::string& message : settings.unmet_requirements(
               result, plan_.runs_code() && plan_.examination.templates != nullptr &&
                           result.function.status == Status::ok)) {
        errors.push_back({result.function.location.file, std::move(message)});
      }
    }
    if (std::ranges::any_of(result.relations, [](const RelationResult& relation) {
          return relation.finding.kind == Finding::suspect;
        })) {
      result.callees = extractor::callees_of(batch_.unit.module(), result.function);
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
  KinPreparer kin_;
  Subjects subjects_;
  report::Sources sources_;
  std::vector<Task> to_run_;
};

} // namespace

void analyse_batch(const AnalysisContext& context, const Batch& batch) {
  BatchAnalysis(context, batch).run();
}

std::string outcome_of_lost(const Function& function, const std::string& cause) {
  FunctionResult result{.function = function};
  const InputError error = own_failure(function, cause);
  give_up(result, Status::skipped, "metarel failed on it", error.message);
  return to_bytes(FunctionOutcome{function, to_bytes(result), {error}});
}

} // namespace metarel::driver
