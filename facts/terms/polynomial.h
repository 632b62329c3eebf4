#pragma once

#include "facts/terms/program.h"

#include <array>
#include <optional>
#include <vector>

namespace metarel::facts {

/// An index or a size, multiplied out. Its atoms are the terms that are no sum or product.
class Polynomial {
public:
  struct Monomial {
    /// In descending order, and padded with `undefined_term`.
    std::array<TermId, 3> atoms{};
    double factor = 0;
    bool operator==(const Monomial&) const = default;
  };

  Polynomial() = default;
  explicit Polynomial(double constant);
  /// A term too large to multiply out is one atom.
  Polynomial(const Program& program, TermId term);

  [[nodiscard]] const std::vector<Monomial>& monomials() const { return monomials_; }
  [[nodiscard]] double constant_part() const;
  [[nodiscard]] std::optional<double> as_constant() const;
  [[nodiscard]] bool is_zero() const { return monomials_.empty(); }

  /// What `atom` is multiplied by, and the part that lacks it.
  [[nodiscard]] Polynomial factor_of(TermId atom) const;
  [[nodiscard]] Polynomial without(TermId atom) const;
  /// The monomials that pass `keeps`.
  template <typename Keeps> [[nodiscard]] Polynomial where(Keeps keeps) const {
    Polynomial part = *this;
    std::erase_if(part.monomials_, [&](const Monomial& monomial) { return !keeps(monomial); });
    return part;
  }
  /// The atom that counts the iterations of `loop`, if it occurs.
  [[nodiscard]] std::optional<TermId> counter_of(const Program& program, LoopId loop) const;
  /// Whether it changes in `loop` through that loop's counter, and in no other way.
  [[nodiscard]] bool is_linear_in(const Program& program, LoopId loop) const;

  [[nodiscard]] Polynomial operator+(const Polynomial& other) const;
  [[nodiscard]] Polynomial operator-(const Polynomial& other) const { return *this + (other * -1); }
  [[nodiscard]] Polynomial operator*(double scale) const;
  /// Nothing if the product would be too large.
  [[nodiscard]] std::optional<Polynomial> times(const Polynomial& other) const;
  bool operator==(const Polynomial&) const = default;

  /// Equal polynomials give the same term.
  TermId to_term(Program& program) const;

private:
  static Polynomial expand(const Program& program, TermId id, int& budget);
  void add(const Monomial& monomial);

  /// Ordered by their atoms.
  std::vector<Monomial> monomials_;
};

} // namespace metarel::facts
