#include "analysis/implication.h"

#include <algorithm>

namespace metarel::analysis {

void mark_implied(std::vector<RelationResult>& results, const relations::Catalogue& catalogue) {
  std::vector<RelationResult*> standing;
  for (RelationResult& result : results) {
    if (result.origin != Origin::catalogue) {
      continue;
    }
    result.implied_by.clear();
    if (result.verdict == Verdict::held ||
        (result.verdict == Verdict::not_run && result.predicted)) {
      standing.push_back(&result);
    }
  }
  for (const RelationResult* strong : standing) {
    const relations::Catalogue::Entry* entry = catalogue.find(strong->id);
    if (entry == nullptr || entry->implies.empty()) {
      continue;
    }
    for (RelationResult* weak : standing) {
      if (std::ranges::count(entry->implies, weak->id) > 0 && weak->on == strong->on &&
          weak->of == strong->of) {
        weak->implied_by = strong->id;
      }
    }
  }
}

} // namespace metarel::analysis
