#include "analysis/mutation/suite.h"

#include "engine/judge/witnesses.h"

namespace metarel::analysis {

RelationSuite::RelationSuite(const Law& relation, Bench& bench, std::size_t pairs)
    : trial_(bench.trial(relation)), seed_(bench.sources().seed()) {
  if (relation.needs_witnesses()) {
    return;
  }
  engine::PairStream stream(trial_, bench.sources());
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
}

bool RelationSuite::lacks_witness() {
  engine::Sources sources(trial_.caller(), seed_);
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
    return lacks_witness() ? Effect::killed : Effect::none;
  }
  const engine::Caller& caller = trial_.caller();
  Effect effect = Effect::none;
  for (const Case& test : cases_) {
    const std::size_t failures = caller.failures();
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

Effect run_sources(Bench& bench, std::span<engine::Reply> replies) {
  engine::Caller& caller = bench.caller();
  Effect effect = Effect::none;
  Values input;
  const std::vector<VariableId> outputs = caller.signature().data_outputs();
  // Those that the original gives for some input, and those that the mutant gives for one of these.
  std::set<VariableId> expected;
  std::set<VariableId> given;
  for (std::size_t index = 0; index < replies.size(); ++index) {
    const engine::SourcePool::Source& source = bench.sources().pool().at(index);
    if (!source.is_valid || !source.reply.outcome.returned() ||
        source.reply.outcome.integer_overflow) {
      continue;
    }
    input = source.input;
    engine::Reply& reply = replies[index];
    caller.call(input, source.junk, reply);
    if (!reply.outcome.returned()) {
      return Effect::crashed;
    }
    if (!engine::are_identical(reply, source.reply, caller.signature())) {
      effect = Effect::changed;
    }
    for (const VariableId output : outputs) {
      if (source.reply.response(output) == engine::Response::answered) {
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

std::set<VariableId> changed_outputs(Bench& bench, std::span<const engine::Reply> replies) {
  std::set<VariableId> changed;
  for (const VariableId output : bench.caller().signature().data_outputs()) {
    for (std::size_t index = 0; index < replies.size(); ++index) {
      const Values& now = replies[index].outcome.values;
      const Values& before = bench.sources().pool().at(index).reply.outcome.values;
      if (output < std::min(now.size(), before.size()) && now[output] != before[output]) {
        changed.insert(output);
      }
    }
  }
  return changed;
}

} // namespace metarel::analysis
