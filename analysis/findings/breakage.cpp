#include "analysis/findings/breakage.h"

#include <algorithm>
#include <cmath>

namespace metarel::analysis {

int largest_exponent(NumberType type) { return std::min(std::ilogb(highest_of(type)), 16000); }

NumberType coarsest_input(const engine::Trial& trial) {
  NumberType coarsest = NumberType::float128;
  for (const VariableId id : trial.law().target.on) {
    coarsest = std::min(coarsest, trial.caller().signature().variables[id].type);
  }
  return coarsest;
}

std::vector<const engine::SourcePool::Source*> plain_sources(const engine::Trial& trial,
                                                             engine::SourcePool& pool) {
  constexpr std::size_t most_sources = 6;
  constexpr std::size_t sources_to_try = 24;
  const Target& target = trial.law().target;
  const auto is_plain = [](Number element) {
    return std::fabs(element) < (1 << plain_exponent) && element == std::rint(element);
  };
  std::vector<const engine::SourcePool::Source*> sources;
  for (std::size_t index = 0; index < sources_to_try && sources.size() < most_sources &&
                              !trial.caller().budget().is_late();
       ++index) {
    const engine::SourcePool::Source& source = pool.at(index);
    if (source.is_valid && source.reply.response(target.of) == engine::Response::answered &&
        std::ranges::all_of(target.on, [&](VariableId id) {
          return std::ranges::all_of(source.input[id].elements, is_plain);
        })) {
      sources.push_back(&source);
    }
  }
  return sources;
}

} // namespace metarel::analysis
