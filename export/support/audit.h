#pragma once

#include "core/ranges.h"
#include "engine/judge/shrink.h"
#include "engine/judge/verdict.h"
#include "engine/judge/witnesses.h"
#include "export/support/explain.h"

#include <deque>
#include <limits>
#include <string>
#include <vector>

namespace metarel::engine {

/// The numbered pairs that `metarel export` judged, none of which broke the law.
struct Cases {
  Hash seed = 0;
  std::size_t count = 0;
  std::size_t judged = 0;
  /// Those on which the function overflowed an integer, crashed, left its buffers or hung.
  std::vector<std::size_t> left_out;
  /// The function works in place, and changed its input.
  bool rewrites_input = false;
};

/// Runs one law on the linked functions. Each method returns what is wrong, or an empty text.
class Audit {
public:
  /// There is a subject for each `FunctionId`. The law must outlive this.
  Audit(const Law& law, const std::vector<Subject>& subjects) : trial_(law, connect(subjects)) {}

  /// Judges the cases in the order that `choice` decides, until enough are judged.
  std::string try_cases(const Cases& cases, Hash choice) {
    constexpr std::size_t enough = 400;
    if (trial_.law().needs_witnesses()) {
      return try_witnesses(cases);
    }
    Sources sources(trial_.caller(), cases.seed);
    Inquiry inquiry(trial_, sources);
    const Check& seen = inquiry.so_far();
    const auto is_idle = [&] { return cases.rewrites_input && !seen.rewrote_input; };
    std::string unjudged;
    for (const std::size_t number : in_order(cases, choice)) {
      const std::size_t judged = seen.pairs_judged;
      const bool goes_on = inquiry.add(number);
      for (const LinkedFunction& function : functions_) {
        if (function.mishap) {
          return " is broken:" +
                 show(function.subject, function.mishap->arguments, function.mishap->outcome);
        }
      }
      if (!goes_on) {
        return seen.broken_by ? breach(*seen.broken_by) + smallest_like(*seen.broken_by)
                              : " is broken: one input gives different results.";
      }
      const SourcePool::Source& source = inquiry.stream().source();
      if (seen.pairs_judged == judged && source.is_valid && unjudged.empty()) {
        unjudged = show(subject(), source.input, source.reply.outcome);
      }
      if (seen.pairs_judged >= enough && inquiry.has_varied() && !is_idle()) {
        break;
      }
    }
    // About half of the share that was judged leaves room for other rounding and other cases.
    if (seen.pairs_judged * cases.count * 9 < seen.pairs_drawn * cases.judged * 4) {
      return " could be judged on only " + std::to_string(seen.pairs_judged) + " of " +
             std::to_string(seen.pairs_drawn) +
             " inputs. The rest gave no finite result, or were lost in rounding." + unjudged;
    }
    const std::string always = " shows nothing: for each of " + std::to_string(seen.pairs_judged) +
                               " inputs, " + subject().name;
    return is_idle() ? always + " left " + output().name + " as it was."
           : inquiry.conclude().doubt == Doubt::never_varied ? always + " gave the same result."
                                                             : "";
  }

  /// Tries a pair that once broke the law, under many shuffles. A gap up to `slack` passes.
  std::string replay(Pair pair, Number slack) {
    if (trial_.law().needs_witnesses()) {
      return try_witnesses({});
    }
    if (trial_.is_random()) {
      return judge(trial_, pair) == Judgement::passed ? "" : breach(pair);
    }
    for (int repeat = 0; repeat < 500;
         ++repeat, pair.arrangement = scramble(pair.arrangement + 1)) {
      const Progress progress = trial_.run(pair);
      const bool passes = progress == Progress::compared
                              ? trial_.is_within_tolerance() || trial_.gap() <= slack
                              : progress == Progress::invalid && repeat > 0;
      if (!passes) {
        return breach(pair);
      }
    }
    return "";
  }

private:
  std::string try_witnesses(const Cases& cases) {
    Sources sources(trial_.caller(), cases.seed);
    const Check check = seek_witnesses(trial_, sources, SIZE_MAX, cases.left_out);
    return check.broken_by ? breach(*check.broken_by) + "\n  and so for every input that was tried."
           : check.verdict == Verdict::held ? ""
                                            : " could be judged on too few inputs.";
  }

  /// With the plain cases first, as they make readable failures.
  static std::vector<std::size_t> in_order(const Cases& cases, Hash choice) {
    std::vector<std::size_t> order;
    for (std::size_t number = 0; number < cases.count; ++number) {
      if (!is_among(number, cases.left_out)) {
        order.push_back(number);
      }
    }
    Random random(choice);
    for (std::size_t at = 0; at < order.size(); ++at) {
      const std::size_t end = at < plain_pairs ? std::min(plain_pairs, order.size()) : order.size();
      std::swap(order[at], order[random.between(at, end - 1)]);
    }
    return order;
  }

  std::vector<Caller*> connect(const std::vector<Subject>& subjects) {
    std::vector<Caller*> all;
    for (const Subject& one : subjects) {
      functions_.emplace_back(one);
      LinkedFunction& function = functions_.back();
      callers_.emplace_back(function.subject.signature, function.subject.constants, function,
                            budget_, CallOptions().step_budget);
      all.push_back(&callers_.back());
    }
    return all;
  }

  [[nodiscard]] const Subject& subject() const { return functions_.front().subject; }
  [[nodiscard]] const Variable& output() const {
    return subject().signature.variables[trial_.law().target.of];
  }

  std::string breach(const Pair& pair) {
    const Law& law = trial_.law();
    const bool has_sides = trial_.run_to_the_end(pair);
    std::string text = " is broken:";
    for (std::size_t step = 0; step < trial_.steps_taken(); ++step) {
      text += show(functions_[law.steps[step].function].subject, trial_.arguments(step),
                   trial_.reply(step).outcome);
    }
    text += show_draws(pair, "\n  ");
    if (trial_.contrast.samples > 0) {
      return text + show(trial_.contrast);
    }
    return !has_sides ? text
                      : text + "\n  left side:  " + show(trial_.left(), output().type) +
                            "\n  right side: " + show(trial_.right(), output().type);
  }

  [[nodiscard]] std::string show_draws(const Pair& pair, const char* separator) const {
    std::string text;
    for (std::size_t index = 0; index < pair.drawn.size(); ++index) {
      text += separator + trial_.law().draws[index].name + " = " + show(pair.drawn[index]);
    }
    return text;
  }

  /// Shrinking tries inputs that were never confirmed, so it gets a process of its own.
  std::string smallest_like(const Pair& pair) {
    if (trial_.is_random()) {
      return "";
    }
    return in_child([&] {
             const Pair small = shrink(trial_, pair);
             return "\n  it also breaks for " + show(subject().signature, small.source, is_input) +
                    show_draws(small, ", ");
           })
        .bytes;
  }

  /// No steps are counted here, and the test's own time limit applies.
  Budget budget_{std::numeric_limits<std::uint64_t>::max(), std::numeric_limits<double>::max()};
  std::deque<LinkedFunction> functions_;
  std::deque<Caller> callers_;
  Trial trial_;
};

} // namespace metarel::engine
