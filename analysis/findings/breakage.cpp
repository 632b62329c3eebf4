#include "analysis/findings/breakage.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace metarel::analysis {

int largest_exponent(NumberType type) { return std::min(std::ilogb(highest_of(type)), 16000); }

NumberType coarsest_input(const relations::Trial& trial) {
  NumberType coarsest = NumberType::float128;
  for (const VariableId id : trial.relation().target.on) {
    coarsest = std::min(coarsest, trial.caller().signature().variables[id].type);
  }
  return coarsest;
}

std::vector<const relations::SourcePool::Source*> plain_sources(const relations::Trial& trial,
                                                                relations::SourcePool& pool) {
  constexpr std::size_t most_sources = 6;
  constexpr std::size_t sources_to_try = 24;
  const Target& target = trial.relation().target;
  const auto is_plain = [](Number element) {
    return std::fabs(element) < (1 << plain_exponent) && element == std::rint(element);
  };
  std::vector<const relations::SourcePool::Source*> sources;
  for (std::size_t index = 0; index < sources_to_try && sources.size() < most_sources &&
                              !trial.caller().budget().is_late();
       ++index) {
    const relations::SourcePool::Source& source = pool.at(index);
    if (source.is_valid && source.reply.response(target.of) == relations::Response::answered &&
        std::ranges::all_of(target.on, [&](VariableId id) {
          return std::ranges::all_of(source.input[id].elements, is_plain);
        })) {
      sources.push_back(&source);
    }
  }
  return sources;
}

void mark_fragile(RelationResult& result, relations::Trial& trial, const Breakage& breakage,
                  const std::string& subject, Number magnitude) {
  constexpr std::array<std::string_view, 5> causes = {
      "", "an overflow", "an underflow", "cancellation", "a fixed threshold or a narrower type"};
  result.finding = Finding::fragile;
  result.condition = fmt::format("{} {} {:.2g}", subject, magnitude < 1 ? "<=" : ">=", magnitude);
  result.evidence = {fmt::format("{} ruins the result once the values are near {:.2g}",
                                 causes.at(static_cast<std::size_t>(breakage.cause)), magnitude)};
  result.counterexample = trial.record(breakage.pair);
}

} // namespace metarel::analysis
