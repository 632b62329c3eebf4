#include "tests/analysis/examined.h"

#include "laws/binding/bind.h"

#include <algorithm>

namespace metarel::testing {

FunctionResult examined(PlainFunction&& subject, const std::vector<std::string>& expected,
                        const analysis::Options& options) {
  const laws::Catalogue catalogue;
  std::vector<analysis::Candidate> candidates;
  for (Law& relation : laws::bind(catalogue, subject.function)) {
    const double belief = std::ranges::count(expected, relation.id) > 0 ? 0.97 : 0.2;
    candidates.push_back(
        {.relation = std::move(relation), .expectation = {belief, belief, belief}});
  }
  FunctionResult result = analysis::outline(subject.function, candidates, catalogue);
  analysis::examine(result, std::move(candidates), catalogue, {.callable = &subject}, options);
  return result;
}

} // namespace metarel::testing
