#pragma once

#include "facts/unrolling/numbers.h"

#include <llvm/ADT/STLFunctionalExtras.h>

/// Operations that keep pieces apart where they can: a float's sign from its magnitude, and one
/// lane from the next.
namespace metarel::facts {

enum class Logic : std::uint8_t { both, either, differ };

[[nodiscard]] Bits combine_bits(Algebra& algebra, Logic logic, const Bits& left, const Bits& right);

/// Makes one term of the values on two paths.
using Chooser = llvm::function_ref<TermId(TermId, TermId)>;

/// `is_real` says that both are floats, where their pieces may not show it.
[[nodiscard]] Bits choose_bits(Algebra& algebra, Chooser choose, const Bits& first,
                               const Bits& second, bool is_real = false);

} // namespace metarel::facts
