#include "runner/mutate/mutator.h"

namespace metarel::runner {

std::span<const std::uint32_t> Mutator::mutate(const CopiedFunction& function) {
  return done_[function.code];
}

} // namespace metarel::runner
