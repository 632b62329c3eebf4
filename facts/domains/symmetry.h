#pragma once

#include "facts/domains/fingerprints.h"

#include <cstdint>
#include <optional>

namespace metarel::facts {

enum class Shift : std::uint8_t { unknown, same, follows, rises, falls, proportional, other };

/// What a change that undoes itself does to a value.
enum class Mirror : std::uint8_t {
  unknown,
  same,
  negates,
  inverts,
  same_but_for_ties,
  negates_but_for_ties,
  other,
};

/// How terms respond to changes of the target, from their fingerprints before and after.
class Symmetry {
public:
  explicit Symmetry(const Setting& setting);

  /// The `d` for which `f(k * x) == k^d * f(x)`, if it is a multiple of a sixth.
  [[nodiscard]] std::optional<double> degree(TermId id);
  /// The sign of `a`, if `f(k * x) == f(x) + a * log(k)`. Otherwise zero.
  [[nodiscard]] int logarithmic_growth(TermId id);
  [[nodiscard]] Shift shift(TermId id);
  /// Takes no account of ties.
  [[nodiscard]] Mirror parity(TermId id);
  [[nodiscard]] Mirror mirror(TermId id, Substitution substitution);
  /// For a positive target.
  [[nodiscard]] Mirror inversion(TermId id);
  [[nodiscard]] bool is_linear(TermId id);

  /// The fingerprints with nothing substituted.
  [[nodiscard]] Fingerprints& plain() { return plain_; }

private:
  const Setting& setting_;
  double step_;
  Fingerprints plain_;
  Fingerprints scaled_;
  Fingerprints scaled_twice_;
  Fingerprints shifted_;
  Fingerprints scaled_and_shifted_;
  Fingerprints negated_;
};

} // namespace metarel::facts
