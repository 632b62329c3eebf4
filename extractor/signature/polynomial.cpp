#include "extractor/signature/polynomial.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace metarel::extractor::signature {
namespace {

/// Dividing by an item's size and multiplying again must give the integer back.
double snapped(double coefficient) {
  const double nearest = std::rint(coefficient);
  return std::abs(coefficient - nearest) < 1e-9 ? nearest : coefficient;
}

} // namespace

int Polynomial::Term::degree() const {
  return highest_degree - static_cast<int>(std::ranges::count(factors, SymbolId{0}));
}

Polynomial::Polynomial(double constant) {
  if (constant != 0) {
    terms_.push_back({{}, constant});
  }
}

Polynomial Polynomial::of(SymbolId symbol) {
  Polynomial made;
  made.terms_.push_back({{symbol}, 1});
  return made;
}

void Polynomial::add(Term term) {
  auto* at = llvm::find_if(terms_, [&](const Term& own) { return own.factors <= term.factors; });
  if (at == terms_.end() || at->factors != term.factors) {
    at = terms_.insert(at, {term.factors, 0});
  }
  at->coefficient = snapped(at->coefficient + term.coefficient);
  if (at->coefficient == 0) {
    terms_.erase(at);
  }
}

int Polynomial::degree() const {
  int highest = 0;
  for (const Term& term : terms_) {
    highest = std::max(highest, term.degree());
  }
  return highest;
}

double Polynomial::coefficient(SymbolId symbol) const {
  for (const Term& term : terms_) {
    if (term.factors[0] == symbol && term.factors[1] == 0) {
      return term.coefficient;
    }
  }
  return 0;
}

SymbolId Polynomial::as_symbol() const {
  const bool is_bare =
      terms_.size() == 1 && terms_[0].coefficient == 1 && terms_[0].factors[1] == 0;
  return is_bare ? terms_[0].factors[0] : 0;
}

Symbols Polynomial::symbols() const {
  Symbols found;
  for (const Term& term : terms_) {
    for (const SymbolId factor : term.factors) {
      if (factor != 0 && !llvm::is_contained(found, factor)) {
        found.insert(llvm::lower_bound(found, factor, std::greater()), factor);
      }
    }
  }
  return found;
}

bool Polynomial::mentions(SymbolId symbol) const {
  return symbol != 0 && llvm::any_of(terms_, [&](const Term& term) {
           return llvm::is_contained(term.factors, symbol);
         });
}

Polynomial::Split Polynomial::split(SymbolId symbol) const {
  Split parts;
  for (Term term : terms_) {
    auto* const at = std::ranges::find(term.factors, symbol);
    if (at == term.factors.end()) {
      parts.rest.terms_.push_back(term);
    } else {
      *std::shift_left(at, term.factors.end(), 1) = 0;
      parts.factor.add(term);
    }
  }
  return parts;
}

Polynomial Polynomial::with(SymbolId symbol, const Polynomial& replacement) const {
  if (!mentions(symbol)) {
    return *this;
  }
  const Split parts = split(symbol);
  return parts.rest + parts.factor.with(symbol, replacement) * replacement;
}

Polynomial Polynomial::shared_with(const Polynomial& other) const {
  Polynomial shared;
  for (const Term& term : terms_) {
    if (llvm::is_contained(other.terms_, term)) {
      shared.terms_.push_back(term);
    }
  }
  return shared;
}

Polynomial Polynomial::grain() const {
  constexpr double largest_exact = 1e15;
  std::int64_t divisor = 0;
  for (const Term& term : terms_) {
    const bool is_whole = std::abs(term.coefficient) < largest_exact &&
                          term.coefficient == std::rint(term.coefficient);
    divisor = std::gcd(divisor, is_whole ? static_cast<std::int64_t>(term.coefficient) : 1);
  }
  Polynomial whole = static_cast<double>(divisor);
  for (const SymbolId symbol : symbols()) {
    if (terms_.size() > 1 && split(symbol).rest.is_zero()) {
      return whole * of(symbol);
    }
  }
  return whole;
}

double Polynomial::at(double value) const {
  double sum = 0;
  for (const Term& term : terms_) {
    sum += term.coefficient * std::pow(value, term.degree());
  }
  return sum;
}

Polynomial operator+(Polynomial left, const Polynomial& right) {
  for (const Polynomial::Term& term : right.terms_) {
    left.add(term);
  }
  return left;
}

Polynomial operator-(Polynomial left, const Polynomial& right) {
  for (const Polynomial::Term& term : right.terms_) {
    left.add({term.factors, -term.coefficient});
  }
  return left;
}

Polynomial operator*(const Polynomial& left, const Polynomial& right) {
  Polynomial product;
  for (const Polynomial::Term& first : left.terms_) {
    for (const Polynomial::Term& second : right.terms_) {
      std::array<SymbolId, std::size_t{2} * Polynomial::highest_degree> all{};
      std::ranges::merge(first.factors, second.factors, all.begin(), std::greater());
      product.add({{all[0], all[1], all[2]}, first.coefficient * second.coefficient});
    }
  }
  return product;
}

} // namespace metarel::extractor::signature
