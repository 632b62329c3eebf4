#pragma once

#include "facts/unrolling/algebra.h"
#include "facts/unrolling/bits.h"

/// Between bits and the numbers that they stand for. The bits of a float's magnitude are taken to
/// be its logarithm in fixed point, which is exact at the powers of two.
namespace metarel::facts {

enum class Reading : std::uint8_t { with_sign, without_sign, real };

[[nodiscard]] TermId number_in(Algebra& algebra, const Bits& bits, Reading reading);
[[nodiscard]] Bits bits_of(Algebra& algebra, TermId number, unsigned width, Reading reading);

/// Whether a single bit is set.
[[nodiscard]] TermId truth_in(Algebra& algebra, const Bits& bit);
/// Ones where the truth holds, and otherwise zeros, as a vector comparison gives.
[[nodiscard]] Bits mask_of(Algebra& algebra, TermId truth, unsigned width);
/// The truth that a piece is a mask of.
[[nodiscard]] std::optional<TermId> truth_behind(const Algebra& algebra, const Piece& piece);

} // namespace metarel::facts
