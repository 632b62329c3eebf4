#include "analysis/mutation/selection.h"

#include <algorithm>
#include <tuple>

namespace metarel::analysis {
namespace {

std::string_view family_of_relation(const RelationResult& relation) {
  return std::string_view(relation.id).substr(0, relation.id.find('.'));
}

bool is_killed_by_any(const MutantResult& mutant, const std::vector<std::size_t>& chosen) {
  return std::ranges::find_first_of(mutant.killed_by, chosen) != mutant.killed_by.end();
}

} // namespace

std::vector<std::size_t> select_relations(std::span<const MutantResult> mutants,
                                          std::span<const RelationResult> relations) {
  std::vector<std::size_t> chosen;
  const auto is_covered = [&](const MutantResult& mutant) {
    return mutant.killed_by.empty() || is_killed_by_any(mutant, chosen);
  };
  while (!std::ranges::all_of(mutants, is_covered)) {
    std::vector<std::size_t> gains(relations.size());
    for (const MutantResult& mutant : mutants) {
      for (const std::size_t index :
           is_covered(mutant) ? std::vector<std::size_t>{} : mutant.killed_by) {
        ++gains[index];
      }
    }
    const auto merit = [&](std::size_t index) {
      const bool is_new_family = std::ranges::none_of(chosen, [&](std::size_t other) {
        return family_of_relation(relations[other]) == family_of_relation(relations[index]);
      });
      return std::tuple(gains[index], is_new_family, relations[index].implied_by.empty(),
                        relations[index].is_equality, relations[index].origin != Origin::proposed);
    };
    std::size_t best = 0;
    for (std::size_t index = 1; index < relations.size(); ++index) {
      best = merit(index) > merit(best) ? index : best;
    }
    chosen.push_back(best);
  }
  // Later choices may have made an early one needless.
  for (std::size_t place = chosen.size(); place-- > 0;) {
    const std::size_t index = chosen[place];
    chosen.erase(chosen.begin() + static_cast<std::ptrdiff_t>(place));
    if (!std::ranges::all_of(mutants, is_covered)) {
      chosen.insert(chosen.begin() + static_cast<std::ptrdiff_t>(place), index);
    }
  }
  return chosen;
}

} // namespace metarel::analysis
