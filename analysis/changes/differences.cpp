#include "analysis/changes/differences.h"

#include "core/lists.h"
#include "engine/draw/arguments.h"
#include "engine/judge/shrink.h"
#include "laws/notation/describe.h"

#include <fmt/core.h>

namespace metarel::analysis {
namespace {

using engine::Response;

constexpr std::size_t sources_for_differences = 2000;
constexpr std::size_t most_inputs_kept = 12;
constexpr std::uint64_t comparing_steps = 10'000'000;
constexpr double comparing_seconds = 3;
/// A rewrite may be slower. Only one that takes this many times the usual limit is taken to hang.
constexpr std::uint64_t patience = 20;

/// The earlier function is the bench's own, and today's is its peer.
class DifferenceFinder {
public:
  DifferenceFinder(const Examination& earlier, const Crossing& today)
      : old_(today.as_named()), new_(today.as_named()),
        subjects_{{{&old_, earlier.harness.callable}, {&new_, today.subject().callable}}},
        bench_(subjects_[0], std::span(subjects_).subspan(1),
               earlier.limits(comparing_steps, comparing_seconds),
               combine(earlier.seed, hash_text("differences"))),
        today_(subjects_[1].caller(bench_.budget(), patience * earlier.steps_for_a_call)) {
    new_.symbol = "today";
  }

  Differences run() {
    for (std::size_t index = 0;
         index < sources_for_differences && !found_.lost_answer && !bench_.budget().is_spent();
         ++index) {
      const engine::SourcePool::Source& source = bench_.sources().pool().at(index);
      if (source.is_valid) {
        compare({source.input, {}, source.junk}, source.reply);
      }
    }
    return std::move(found_);
  }

private:
  static engine::Reply reply_of(engine::Caller& caller, const Pair& pair) {
    engine::Reply reply;
    Values arguments = pair.source;
    caller.call(arguments, pair.arrangement, reply);
    return reply;
  }

  /// To abort, throw or exit is to refuse an input, which may be what the change is for.
  static bool is_lost(const engine::Reply& before, const engine::Reply& now, VariableId output) {
    const Ending ending = now.outcome.ending;
    return before.response(output) == Response::answered && !now.outcome.by_clock &&
           (now.response(output) == Response::not_finite || ending == Ending::crashed ||
            ending == Ending::out_of_bounds || ending == Ending::timed_out);
  }

  void compare(const Pair& pair, const engine::Reply& before) {
    const engine::Reply now = reply_of(today_, pair);
    if (!before.outcome.returned() || engine::are_identical(before, now, old_.signature)) {
      return;
    }
    for (const VariableId output : old_.signature.data_outputs()) {
      const Law law = agreement_on(output);
      engine::Trial trial(law, {&bench_.caller(), &today_});
      if (is_lost(before, now, output)) {
        note_loss(law, engine::shrink_while(trial, pair, [&](const Pair& smaller) {
                    return is_lost(reply_of(bench_.caller(), smaller), reply_of(today_, smaller),
                                   output);
                  }));
        return;
      }
      if (found_.inputs.size() == most_inputs_kept ||
          before.response(output) != Response::answered) {
        continue;
      }
      if (now.response(output) == Response::failed || now.response(output) == Response::declined) {
        found_.example = found_.example ? found_.example : both_calls(pair);
      } else if (engine::judge(trial, pair) == engine::Judgement::broke) {
        found_.example =
            found_.inputs.empty() ? both_calls(engine::shrink(trial, pair)) : found_.example;
        found_.inputs.push_back(pair.source);
        return;
      }
    }
  }

  [[nodiscard]] Law agreement_on(VariableId output) const {
    Step again{1, {}};
    const std::vector<Variable>& variables = old_.signature.variables;
    for (VariableId id = 0; id < variables.size(); ++id) {
      if (engine::is_input(variables[id]) && variables[id].role == Role::data) {
        again.arguments.push_back({id, Term::input(id)});
      }
    }
    return {.id = "agreement.answers",
            .target = {old_.signature.data_inputs(), output},
            .peers = {{new_.name, new_.symbol}},
            .steps = {{}, std::move(again)},
            .claim = {Term::result(1, output), Comparator::equal, Term::result(0, output)}};
  }

  Counterexample both_calls(const Pair& pair) {
    Counterexample example{
        {subjects_[1].record(pair.source, reply_of(today_, pair).outcome),
         subjects_[0].record(pair.source, reply_of(bench_.caller(), pair).outcome)}};
    example.calls.back().is_earlier = true;
    return example;
  }

  void note_loss(const Law& law, const Pair& pair) {
    const std::vector<Variable>& variables = old_.signature.variables;
    RelationResult& lost = found_.lost_answer.emplace(RelationResult{
        .id = law.id,
        .on = mapped(law.target.on, [&](VariableId id) { return variables[id].name; }),
        .of = variables[law.target.of].name,
        .origin = Origin::proposed,
        .statement =
            fmt::format("{} gives a finite result wherever it did", laws::short_name(new_.name)),
        .description = {"", "the earlier version gave a finite result", "so does this one"},
        .check = {
            .verdict = Verdict::violated, .pairs_judged = 1, .counterexample = both_calls(pair)}});
    if (const Outcome outcome = reply_of(today_, pair).outcome; !outcome.returned()) {
      lost.check.reason = Failure::of(outcome);
    }
  }

  Function old_;
  Function new_;
  std::array<Subject, 2> subjects_;
  Bench bench_;
  engine::Caller today_;
  Differences found_;
};

} // namespace

Differences find_differences(const Examination& earlier, const Crossing& today) {
  return DifferenceFinder(earlier, today).run();
}

} // namespace metarel::analysis
