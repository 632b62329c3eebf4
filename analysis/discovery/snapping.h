#pragma once

#include "core/law.h"

#include <optional>
#include <span>

namespace metarel::analysis {

/// A number such as `3/4`, `2*pi` or `log(2)`, apart from its sign.
struct SimpleNumber {
  bool is_negative = false;
  Term size;

  [[nodiscard]] bool is_zero() const { return size == Term::of(0); }
  [[nodiscard]] bool is_one() const { return size == Term::of(1) && !is_negative; }
};

[[nodiscard]] Term pi_term();
/// With no factor of 1.
[[nodiscard]] Term times(Term left, Term right);
/// The sign goes on the first factor, where it needs no brackets.
[[nodiscard]] Term negated(Term term);
/// The first coefficient is not zero.
[[nodiscard]] Term weighted_sum(std::span<const SimpleNumber> coefficients,
                                std::span<const Term> terms);

/// The simplest number within `tolerance` of the value: a fraction, or a small multiple of a
/// well-known constant or of one of `constants`.
[[nodiscard]] std::optional<SimpleNumber> snap(Number value, Number tolerance,
                                               std::span<const Number> constants = {});

} // namespace metarel::analysis
