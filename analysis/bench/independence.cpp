#include "analysis/bench/independence.h"

#include "engine/evaluate/operations.h"

#include <algorithm>
#include <set>

namespace metarel::analysis {
namespace {

constexpr std::size_t most_narrow_pairs = 64;
constexpr std::size_t redraws = 240;
constexpr std::uint64_t redrawing_steps = 40'000'000;
constexpr double redrawing_seconds = 1;

/// None unless at least half of the redraws could be compared.
std::set<VariableId> outputs_unmoved_by(VariableId input, Bench& bench) {
  const std::vector<VariableId> outputs = bench.caller().signature().data_outputs();
  std::set<VariableId> unmoved(outputs.begin(), outputs.end());
  unmoved.erase(input);
  engine::SourcePool& pool = bench.sources().pool();
  engine::Random random(input);
  engine::Reply reply;
  Values changed;
  std::size_t compared = 0;
  for (std::size_t index = 0; index < redraws && !unmoved.empty() && !bench.budget().is_spent();
       ++index) {
    const engine::SourcePool::Source& source = pool.at(index);
    if (!source.is_valid || !source.reply.outcome.returned()) {
      continue;
    }
    changed = source.input;
    pool.maker().refill(random, pool.variety_at(index), input, changed[input]);
    bench.caller().call(changed, source.junk, reply);
    if (reply.outcome.returned()) {
      ++compared;
      std::erase_if(unmoved, [&](VariableId output) {
        return reply.outcome.values[output] != source.reply.outcome.values[output];
      });
    }
  }
  return compared * 2 >= redraws ? unmoved : std::set<VariableId>();
}

} // namespace

bool is_wide(const Signature& signature) {
  return signature.data_inputs().size() * signature.data_outputs().size() > most_narrow_pairs;
}

void mark_idle(Examination& examination, Bench& bench) {
  const Signature& signature = examination.function().signature;
  if (!is_wide(signature)) {
    return;
  }
  bench.renew_budget(examination.limits(redrawing_steps, redrawing_seconds));
  examination.unmoved.resize(signature.variables.size());
  for (const VariableId input : signature.data_inputs()) {
    examination.unmoved[input] = outputs_unmoved_by(input, bench);
  }
  const auto resizes = [](const Term& term) {
    return engine::uses(term, engine::Operation::Kind::resizing);
  };
  for (std::size_t index = 0; index < examination.candidates.size(); ++index) {
    const auto& [law, origin, expectation, is_required] = examination.candidates[index];
    examination.result.relations[index].is_idle = origin == Origin::catalogue && !is_required &&
                                                  !any_argument(law, resizes) &&
                                                  examination.is_idle(law.target);
  }
}

} // namespace metarel::analysis
