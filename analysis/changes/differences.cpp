#include "analysis/changes/differences.h"

#include "analysis/bench/unwritten.h"
#include "core/lists.h"
#include "engine/draw/arguments.h"
#include "engine/judge/shrink.h"
#include "laws/notation/describe.h"

#include <fmt/core.h>

#include <cmath>

namespace metarel::analysis {
namespace {

using engine::Response;

constexpr std::size_t sources_for_differences = 2000;
constexpr std::size_t most_inputs_kept = 12;
constexpr std::uint64_t comparing_steps = 10'000'000;
constexpr double comparing_seconds = 3;
/// A rewrite may be slower. Only one that takes this many times the usual limit is taken to hang.
constexpr std::uint64_t patience = 20;

/// Half of the data get another magnitude and perhaps sign. That reaches branches for large and
/// tiny numbers, and the inputs that have no finite result.
Values moved_afar(Values input, const Signature& signature, engine::Random& random) {
  for (const VariableId id : signature.data_inputs()) {
    const Variable& variable = signature.variables[id];
    if (!variable.domain.choices.empty() || random.one_in(2)) {
      continue;
    }
    const auto exponent =
        static_cast<int>(random.below(static_cast<std::size_t>(digits_of(variable.type)) * 3 / 4));
    const bool shrinks = is_floating(variable.type) && random.one_in(3);
    const Number size = std::ldexp(1 + random.fraction(), shrinks ? -exponent : exponent);
    const Number factor = is_signed(variable.type) && random.one_in(4) ? -size : size;
    for (Number& element : input[id].elements) {
      element = round_to(variable.type, element * factor);
    }
  }
  return input;
}

/// Whether some number is NaN or infinite in one, and not so in the other.
bool differ_in_kind(const Value& first, const Value& second) {
  return !std::ranges::equal(first.elements, second.elements, [](Number one, Number other) {
    return one == other || (std::isfinite(one) && std::isfinite(other)) ||
           (std::isnan(one) && std::isnan(other));
  });
}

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
    engine::Random random(bench_.sources().seed());
    for (std::size_t index = 0;
         index < sources_for_differences && !found_.lost_answer && !bench_.budget().is_spent();
         ++index) {
      const engine::SourcePool::Source& source = bench_.sources().pool().at(index);
      if (source.is_valid) {
        compare({source.input, {}, source.junk}, source.reply);
        const Pair remote{moved_afar(source.input, old_.signature, random), {}, source.junk};
        if (index % 2 == 0 && !found_.lost_answer &&
            engine::is_valid_input(old_.signature, remote.source)) {
          compare(remote, reply_of(bench_.caller(), remote));
        }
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

  static Pair with_other_junk(Pair pair) {
    pair.arrangement = scramble(pair.arrangement + 1);
    return pair;
  }

  static bool shows_junk(engine::Caller& caller, const Pair& pair, const engine::Reply& reply,
                         VariableId output) {
    const engine::Reply again = reply_of(caller, with_other_junk(pair));
    return again.response(output) == Response::answered &&
           again.outcome.values[output] != reply.outcome.values[output];
  }

  /// To abort, throw or exit is to refuse an input, which may be what the change is for.
  bool is_lost(const Pair& pair, const engine::Reply& before, const engine::Reply& now,
               VariableId output) {
    if (before.response(output) != Response::answered || now.outcome.by_clock) {
      return false;
    }
    if (now.response(output) == Response::answered) {
      return now.outcome.values[output] != before.outcome.values[output] &&
             shows_junk(today_, pair, now, output) &&
             !shows_junk(bench_.caller(), pair, before, output);
    }
    const Ending ending = now.outcome.ending;
    return now.response(output) == Response::not_finite || ending == Ending::crashed ||
           ending == Ending::out_of_bounds || ending == Ending::timed_out;
  }

  void compare(const Pair& pair, const engine::Reply& before) {
    if (!before.outcome.returned()) {
      return;
    }
    const engine::Reply now = reply_of(today_, pair);
    if (engine::are_identical(before, now, old_.signature)) {
      return;
    }
    for (const VariableId output : old_.signature.data_outputs()) {
      const Law law = agreement_on(output);
      engine::Trial trial(law, {&bench_.caller(), &today_});
      if (is_lost(pair, before, now, output)) {
        note_loss(law, engine::shrink_while(trial, pair, [&](const Pair& smaller) {
                    return is_lost(smaller, reply_of(bench_.caller(), smaller),
                                   reply_of(today_, smaller), output);
                  }));
        return;
      }
      const Response then = before.response(output);
      const Response response = now.response(output);
      const bool is_refused = response == Response::failed || response == Response::declined;
      if (then == Response::answered && response == Response::answered) {
        if (found_.inputs.size() < most_inputs_kept &&
            engine::judge(trial, pair) == engine::Judgement::broke) {
          found_.example =
              found_.inputs.empty() ? both_calls(engine::shrink(trial, pair)) : found_.example;
          found_.inputs.push_back(pair.source);
          return;
        }
      } else if (!found_.example &&
                 (is_refused ? then == Response::answered
                             : then != Response::declined && !before.outcome.integer_overflow &&
                                   differ_in_kind(before.outcome.values[output],
                                                  now.outcome.values[output]))) {
        found_.example = both_calls(pair);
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
    } else {
      mark_unwritten(lost.check.counterexample->calls.front(),
                     both_calls(with_other_junk(pair)).calls.front());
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
