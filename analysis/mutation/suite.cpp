#include "analysis/mutation/suite.h"

#include "engine/judge/witnesses.h"

namespace metarel::analysis {

RelationSuite::RelationSuite(const Law& relation, Bench& bench, std::size_t pairs)
    : bench_(&bench), trial_(bench.trial(relation)) {
  if (relation.needs_witnesses()) {
    witnesses_ = Reach(bench, [&] { std::ignore = lacks_witness(); });
    return;
  }
  engine::PairStream stream(trial_, bench.sources());
  if (trial_.is_random()) {
    constexpr std::size_t random_pairs = 6;
    while (cases_.size() < random_pairs && stream.drawn() < 6 * random_pairs) {
      engine::Judgement judgement{};
      Reach reach(bench, [&] { judgement = stream.next(); });
      if (judgement == engine::Judgement::passed && !trial_.is_trivial()) {
        cases_.push_back({.pair = stream.pair(), .reach = std::move(reach)});
      }
    }
    return;
  }
  while (cases_.size() < pairs && stream.drawn() < 6 * pairs && !bench.budget().is_spent()) {
    const bool is_shared = !relation.target_range.is_bounded() && relation.premises.empty() &&
                           !relation.is_generic && stream.drawn() < 2 * pairs;
    // The sides are taken from a run like those on the mutants, with the same junk in the outputs.
    if (stream.next() == engine::Judgement::passed &&
        trial_.run(stream.pair(), is_shared ? &stream.source().reply : nullptr) ==
            engine::Progress::compared &&
        trial_.is_within_tolerance()) {
      cases_.push_back({stream.pair(), trial_.left(), trial_.right(),
                        is_shared ? stream.drawn() - 1 : SIZE_MAX});
    }
  }
  for (Case& test : cases_) {
    // The second run takes the paths that the first one's state opens.
    test.reach = Reach(bench, [&] {
      std::ignore = trial_.run(test.pair);
      std::ignore = trial_.run(test.pair);
    });
  }
}

bool RelationSuite::lacks_witness() {
  engine::Sources sources(trial_.caller(), bench_->sources().seed());
  return engine::seek_witnesses(trial_, sources, SIZE_MAX).verdict == Verdict::violated;
}

bool RelationSuite::answers(const Case& test, std::span<const engine::Reply> replies) {
  engine::Reply own;
  if (test.source >= replies.size()) {
    Values input = test.pair.source;
    trial_.caller().call(input, 0, own);
  }
  return trial_.takes(test.source < replies.size() ? replies[test.source] : own,
                      trial_.law().target.of);
}

Effect RelationSuite::run(std::span<const engine::Reply> replies) {
  if (trial_.law().needs_witnesses()) {
    return witnesses_.concerns(*bench_) && lacks_witness() ? Effect::killed : Effect::none;
  }
  const engine::Caller& caller = trial_.caller();
  Effect effect = Effect::none;
  for (const Case& test : cases_) {
    if (!test.reach.concerns(*bench_)) {
      continue;
    }
    const std::size_t failures = caller.failures();
    if (trial_.is_random()) {
      const bool broke = engine::judge(trial_, test.pair) == engine::Judgement::broke;
      if (broke || caller.failures() > failures) {
        return caller.failures() > failures ? Effect::crashed : Effect::killed;
      }
      continue;
    }
    const engine::Progress progress =
        trial_.run(test.pair, test.source < replies.size() ? &replies[test.source] : nullptr);
    if (caller.failures() > failures) {
      return Effect::crashed;
    }
    const bool compared = progress == engine::Progress::compared;
    if (compared && trial_.left() == test.left && trial_.right() == test.right) {
      continue;
    }
    effect = Effect::changed;
    if ((progress == engine::Progress::follow_up_not_finite ||
         (compared && !trial_.is_within_tolerance())) &&
        engine::judge(trial_, test.pair) == engine::Judgement::broke && answers(test, replies)) {
      return Effect::killed;
    }
  }
  return effect;
}

SourceSuite::SourceSuite(Bench& bench, std::size_t count)
    : bench_(bench), originals_(count), replies_(count), reaches_(count) {
  for (std::size_t index = 0; index < count; ++index) {
    const engine::SourcePool::Source& source = bench.sources().pool().at(index);
    if (source.is_valid && source.reply.outcome.returned() &&
        !source.reply.outcome.integer_overflow) {
      reaches_[index].emplace(bench, [&] { call(index); });
    }
    originals_[index] = bench.caller().signature().is_random() ? replies_[index] : source.reply;
  }
}

void SourceSuite::call(std::size_t index) {
  const engine::SourcePool::Source& source = bench_.sources().pool().at(index);
  const bool is_random = bench_.caller().signature().is_random();
  // A generator of the function's own starts anew, as it did for the original.
  if (is_random && bench_.mutant()) {
    bench_.switch_to(bench_.mutant());
  }
  input_ = source.input;
  bench_.caller().call(input_, source.junk, replies_[index], Rounding::nearest,
                       {is_random ? source.junk : 0});
}

Effect SourceSuite::run() {
  engine::Caller& caller = bench_.caller();
  Effect effect = Effect::none;
  const std::vector<VariableId> outputs = caller.signature().data_outputs();
  // Those that the original gives for some input, and those that the mutant gives for one of these.
  std::set<VariableId> expected;
  std::set<VariableId> given;
  for (std::size_t index = 0; index < replies_.size(); ++index) {
    if (!reaches_[index]) {
      continue;
    }
    const engine::Reply& original = originals_[index];
    engine::Reply& reply = replies_[index];
    if (reaches_[index]->concerns(bench_)) {
      call(index);
    } else {
      reply = original;
    }
    if (!reply.outcome.returned()) {
      return Effect::crashed;
    }
    if (!engine::are_identical(reply, original, caller.signature())) {
      effect = Effect::changed;
    }
    for (const VariableId output : outputs) {
      if (original.response(output) == engine::Response::answered) {
        expected.insert(output);
        if (reply.response(output) == engine::Response::answered ||
            reply.outcome.integer_overflow) {
          given.insert(output);
        }
      }
    }
  }
  return given == expected ? effect : Effect::crashed;
}

std::set<VariableId> SourceSuite::changed_outputs() const {
  std::set<VariableId> changed;
  for (const VariableId output : bench_.caller().signature().data_outputs()) {
    for (std::size_t index = 0; index < replies_.size(); ++index) {
      const Values& now = replies_[index].outcome.values;
      const Values& before = originals_[index].outcome.values;
      if (output < std::min(now.size(), before.size()) && now[output] != before[output]) {
        changed.insert(output);
      }
    }
  }
  return changed;
}

} // namespace metarel::analysis
