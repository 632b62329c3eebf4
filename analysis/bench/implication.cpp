#include "analysis/bench/implication.h"

#include <algorithm>

namespace metarel::analysis {

void mark_implied(std::vector<RelationResult>& results, const laws::Catalogue& catalogue) {
  std::vector<RelationResult*> standing;
  for (RelationResult& result : results) {
    if (result.origin != Origin::catalogue) {
      continue;
    }
    result.implied_by.clear();
    // One that gets no test leaves its place to those that it implies.
    if ((result.check.verdict == Verdict::held && (!result.test || result.test->cases > 0)) ||
        (result.check.verdict == Verdict::not_run && result.prediction.holds)) {
      standing.push_back(&result);
    }
  }
  for (const RelationResult* strong : standing) {
    const laws::Catalogue::Entry* entry = catalogue.find(strong->id);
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
