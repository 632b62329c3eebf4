#include "core/results.h"

#include <algorithm>

namespace metarel {

std::size_t MutationResult::count(MutantClass result) const {
  return static_cast<std::size_t>(std::ranges::count(mutants, result, &MutantResult::result));
}

} // namespace metarel
