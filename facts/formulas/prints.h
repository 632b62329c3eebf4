#pragma once

#include "facts/domains/choice_prints.h"
#include "facts/formulas/cone.h"

#include <functional>
#include <vector>

namespace metarel::facts {

/// A fingerprint for each element of an output. It is NaN where the element is undefined.
using Prints = std::vector<double>;

/// Fingerprints of formulas, as `Fingerprints` has them for terms with loops. No test of data is
/// decided by them, so they are no results of the function.
class FormulaPrints final : ChoicePrints {
public:
  /// The number that is put for an element of the target.
  using Substitute = std::function<double(std::uint32_t variable, std::size_t place)>;

  struct Options {
    /// Whether `<` and `<=` differ, and two numbers may be equal.
    bool ties = false;
    /// If set, the target is positive, and these are the terms' ranges then.
    const std::vector<Interval>* ranges = nullptr;
    /// Whether all other data has the opposite sign.
    bool mirrors_others = false;
  };

  FormulaPrints(const Cone& cone, Options options);

  [[nodiscard]] const Prints& plain() const { return plain_; }
  [[nodiscard]] Prints with(const Substitute& substitute);

  /// The arbitrary number for an element. It exceeds 1, and some of the other data is then negated.
  [[nodiscard]] double symbol(std::uint32_t variable, std::size_t place) const;
  /// Whether the two are equal, but for what rounding does to the output's type.
  [[nodiscard]] bool alike(double left, double right) const;

private:
  double number(TermId id) override { return values_[id]; }
  double derive(TermId id, const Term& term);

  const Cone& cone_;
  Options options_;
  double relative_error_;
  double absolute_error_;
  std::vector<double> values_;
  Prints plain_;
};

/// The size of an ordinary value, in relation to that of a float.
[[nodiscard]] double unit_of(const Variable& variable);

} // namespace metarel::facts
