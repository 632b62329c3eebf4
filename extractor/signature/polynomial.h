#pragma once

#include <llvm/ADT/SmallVector.h>

#include <array>
#include <cstdint>

namespace metarel::extractor::signature {

/// An index into `Trace::symbols`. Zero is no symbol.
using SymbolId = std::uint32_t;
using Symbols = llvm::SmallVector<SymbolId, 4>;

/// An integer or an address in terms of symbols, such as `a + 8*i*lda + 8*j`. Coefficients are
/// real, so that bytes divide into items.
class Polynomial {
public:
  static constexpr int highest_degree = 3;

  struct Term {
    /// In descending order, filled up with zeros.
    std::array<SymbolId, highest_degree> factors{};
    double coefficient = 0;

    [[nodiscard]] int degree() const;
    bool operator==(const Term&) const = default;
  };
  struct Split;

  Polynomial(double constant = 0);
  [[nodiscard]] static Polynomial of(SymbolId symbol);

  [[nodiscard]] const llvm::SmallVectorImpl<Term>& terms() const { return terms_; }
  [[nodiscard]] int degree() const;
  [[nodiscard]] bool is_constant() const { return terms_.empty() || terms_[0].factors[0] == 0; }
  [[nodiscard]] bool is_zero() const { return terms_.empty(); }
  /// The term without symbols.
  [[nodiscard]] double constant() const { return coefficient(0); }
  /// That of the term which has this symbol alone.
  [[nodiscard]] double coefficient(SymbolId symbol) const;
  /// The symbol that this is nothing but, or zero.
  [[nodiscard]] SymbolId as_symbol() const;
  /// In descending order.
  [[nodiscard]] Symbols symbols() const;
  [[nodiscard]] bool mentions(SymbolId symbol) const;
  [[nodiscard]] Split split(SymbolId symbol) const;
  [[nodiscard]] Polynomial with(SymbolId symbol, const Polynomial& replacement) const;
  /// The terms that both have.
  [[nodiscard]] Polynomial shared_with(const Polynomial& other) const;
  /// The largest single term that divides it: the least that it can be, if it is positive.
  [[nodiscard]] Polynomial grain() const;
  /// The value when every symbol is `value`.
  [[nodiscard]] double at(double value) const;

  friend Polynomial operator+(Polynomial left, const Polynomial& right);
  friend Polynomial operator-(Polynomial left, const Polynomial& right);
  /// A term beyond the highest degree loses its lowest factors.
  friend Polynomial operator*(const Polynomial& left, const Polynomial& right);
  bool operator==(const Polynomial&) const = default;

private:
  void add(Term term);

  /// In descending order of their factors. No coefficient is zero.
  llvm::SmallVector<Term, 3> terms_;
};

/// `factor` * symbol + `rest`.
struct Polynomial::Split {
  Polynomial factor;
  Polynomial rest;
};

} // namespace metarel::extractor::signature
