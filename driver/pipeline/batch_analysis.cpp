#include "driver/pipeline/batch_analysis.h"

#include "core/lists.h"
#include "driver/pipeline/forecast.h"
#include "driver/pipeline/harnessing.h"
#include "driver/pipeline/predecessors.h"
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
  std::optional<Predecessor> predecessor;
  /// What the baseline says held.
  std::vector<HeldRelation> held;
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
  longest += seconds(
      options.mutate || options.for_export || options.discover || options.monitors ? 600 : 120);
  return {longest, 10 * longest};
}

/// Its cause is no property of the function, so it is an error of the run.
InputError own_failure(const Function& function, const std::string& cause) {
  return {function.location.file, fmt::format("metarel failed on {}: {}", function.name, cause)};
}

class BatchAnalysis {
public:
  BatchAnalysis(const AnalysisContext& context, const Batch& batch)
      : context_(context), plan_(context.plan), batch_(batch), keys_(context.cache, batch.unit),
        kin_(batch.unit, context.session.config), subjects_(batch.unit.module(), context.board) {
    if (plan_.revision != nullptr) {
      predecessors_.emplace(context.session, *plan_.revision, batch.unit_index, batch.functions);
    }
  }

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
    if (plan_.examination.monitors && task.result.function.status == Status::ok) {
      if (auto obstacle = plan_.real_calls->obstacle_for(task.result.function)) {
        give_up(task.result, Status::skipped, obstacle->cause, obstacle->remedy);
        finish(task, Source::fresh);
        return;
      }
    }
    find_change(task);
    if (task.prepared.function.status == Status::skipped ||
        (task.result.is_only_kin() && !task.predecessor)) {
      finish(task, Source::fresh);
      return;
    }
    if (plan_.runs_code() && plan_.examination.findings &&
        task.prepared.function.status == Status::ok) {
      // What a header includes, such as an `.inl` file, is no source either.
      const auto kind = extractor::kind_by_extension(task.prepared.function.location.file);
      extractor::find_preconditions(batch_.unit.module(), task.prepared.function,
                                    !kind || is_header(*kind));
    }
    if (!task.result.is_only_kin()) {
      task.candidates = candidates_for(task.prepared, context_.session.catalogue);
    }
    Hash settings = combine(task.prepared.settings.hash(), hash_of_past(task));
    if (plan_.real_calls != nullptr && !plan_.examination.monitors) {
      settings += plan_.real_calls->hash_for(task.prepared.function);
    }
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

  void find_change(Task& task) {
    const Function& function = task.prepared.function;
    if (plan_.baseline != nullptr) {
      task.held = plan_.baseline->held_by(function);
      task.result.change = task.held.empty() ? std::nullopt : std::optional(Change{});
    }
    if (plan_.revision != nullptr) {
      const Revision::Entry& entry = plan_.revision->entry_of(batch_.unit_index, function);
      task.predecessor = predecessors_->of(entry, plan_.examination.templates);
      task.result.change = {
          entry.kind, *context_.session.request.since,
          plan_.revision->lines_within(batch_.unit_index, spans_of(task.prepared, entry.kind))};
    }
  }

  /// Where the code lies whose change concerns the function.
  [[nodiscard]] std::vector<extractor::SourceSpan> spans_of(const PreparedFunction& prepared,
                                                            Change::Kind kind) const {
    auto spans = extractor::spans_reached(batch_.unit.module(), prepared.function);
    if (kind == Change::Kind::kin) {
      std::vector<Function> others =
          mapped(batch_.unit.kin_of(prepared.function), &laws::Kin::function);
      append(others, prepared.peers);
      for (const Function& other : others) {
        append(spans, extractor::spans_reached(batch_.unit.module(), other));
      }
    }
    return spans;
  }

  /// Of all that its result is set against.
  static Hash hash_of_past(const Task& task) {
    if (!task.result.change) {
      return 0;
    }
    std::vector<Function> earlier;
    if (task.predecessor) {
      earlier = others_of(task.predecessor->prepared);
      earlier.push_back(task.predecessor->prepared.function);
    }
    return hash_text(to_bytes(FunctionResult{.change = task.result.change, .held = task.held}) +
                     to_bytes(earlier));
  }

  void predict(Task& task) {
    const std::optional<Change> change = task.result.change;
    outline(task);
    task.result.change = change;
  }

  void outline(Task& task) {
    const Function& function = task.prepared.function;
    const laws::Catalogue& catalogue = context_.session.catalogue;
    if (plan_.model.empty() || task.result.is_only_kin()) {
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
    if (predecessors_) {
      predecessors_->compile({false, {context_.libraries.begin(), context_.libraries.end()}});
    }

    runner::Jobs jobs{.count = to_run_.size(), .limits = limits_for(options, to_run_)};
    jobs.work = [&](std::size_t job, const runner::Channel& channel) {
      const RealCalls::Opened real = plan_.real_calls == nullptr
                                         ? RealCalls::Opened()
                                         : plan_.real_calls->open(to_run_[job].prepared.function);
      runner::Sandbox sandbox(program, channel, real.descriptors);
      try {
        examine(to_run_[job], real.calls, program, sandbox, channel);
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
  void examine(Task& task, std::span<const analysis::RealCall> real_calls,
               const runner::Program& program, runner::Sandbox& sandbox,
               const runner::Channel& channel) const {
    const Function& function = task.prepared.function;
    analysis::Harness harness = harness_for(task.prepared, program, sandbox);
    harness.real_calls = real_calls;
    std::optional<Callable*> repairable;
    harness.open_with_repairs = [&] {
      return repairable ? *repairable : repairable.emplace(sandbox.open_with_repairs(function));
    };
    harness.probability_of = std::bind_front(&Forecast::probability_of, &task.forecast);
    analysis::Options options = plan_.examination;
    options.on_progress = [&](const FunctionResult& result) { channel.send(to_bytes(result)); };
    analysis::Past past{.held = task.held};
    if (std::optional<Predecessor>& old = task.predecessor) {
      try {
        past.version = {old->prepared.function, std::move(old->candidates),
                        harness_for(old->prepared, predecessors_->program_of(*old), sandbox)};
      } catch (const UserError&) {
        task.result.change->kind = Change::Kind::incomparable;
      }
    }
    analysis::examine(task.result, std::move(task.candidates), context_.session.catalogue, harness,
                      options, std::move(past));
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
    const bool is_only_kin = result.is_only_kin();
    if (is_only_kin && result.relations.empty()) {
      batch_.answer(task.position, to_bytes(FunctionOutcome{.is_left_out = true}), false);
      return;
    }
    settings.mark(result);
    // A requirement is on real calls, so it is met where the monitor has seen none.
    const bool is_uncalled =
        plan_.examination.monitors && result.function.status == Status::skipped;
    if (plan_.runs_code() && result.function.status != Status::ok && !is_uncalled) {
      settings.note_unjudged(result);
    }
    if (result.function.status != Status::skipped && !is_only_kin) {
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
                                           source == Source::cache}),
                  source != Source::unfit_for_cache);
  }

  const AnalysisContext& context_;
  const Plan& plan_;
  const Batch& batch_;
  ResultKeys keys_;
  KinPreparer kin_;
  Subjects subjects_;
  report::Sources sources_;
  std::optional<Predecessors> predecessors_;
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
