#include "facts/terms/polynomial.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace metarel::facts {
namespace {

constexpr int most_expanded_terms = 200;
constexpr std::size_t most_monomials = 24;

/// Dividing by an element's size and multiplying again must give a whole number back.
double snapped(double factor) {
  const double whole = std::round(factor);
  return std::abs(factor - whole) < 1e-9 ? whole : factor;
}

} // namespace

Polynomial::Polynomial(double constant) { add({{}, constant}); }

Polynomial::Polynomial(const Program& program, TermId term) {
  int budget = most_expanded_terms;
  *this = expand(program, term, budget);
}

Polynomial Polynomial::expand(const Program& program, TermId id, int& budget) {
  const Term term = program[id];
  if (term.op == Op::constant && std::isfinite(term.number)) {
    return Polynomial(term.number);
  }
  if (--budget > 0) {
    if (term.op == Op::add || term.op == Op::subtract) {
      const Polynomial left = expand(program, term[0], budget);
      return left + (expand(program, term[1], budget) * (term.op == Op::add ? 1 : -1));
    }
    if (term.op == Op::multiply) {
      const Polynomial left = expand(program, term[0], budget);
      if (const auto product = left.times(expand(program, term[1], budget))) {
        return *product;
      }
    }
    if (term.op == Op::divide && program.constant_in(term[1]).value_or(0) != 0) {
      return expand(program, term[0], budget) * (1 / program[term[1]].number);
    }
  }
  Polynomial atom;
  atom.add({{id}, 1});
  return atom;
}

void Polynomial::add(const Monomial& monomial) {
  auto place = std::ranges::lower_bound(monomials_, monomial.atoms, {}, &Monomial::atoms);
  if (place == monomials_.end() || place->atoms != monomial.atoms) {
    place = monomials_.insert(place, {monomial.atoms, 0});
  }
  place->factor = snapped(place->factor + monomial.factor);
  if (place->factor == 0) {
    monomials_.erase(place);
  }
}

double Polynomial::constant_part() const {
  return !is_zero() && monomials_.front().atoms[0] == undefined_term ? monomials_.front().factor
                                                                     : 0;
}

std::optional<double> Polynomial::as_constant() const {
  return is_zero() || monomials_.back().atoms[0] == undefined_term ? std::optional(constant_part())
                                                                   : std::nullopt;
}

Polynomial Polynomial::factor_of(TermId atom) const {
  Polynomial factor;
  for (Monomial monomial : monomials_) {
    if (auto* const found = std::ranges::find(monomial.atoms, atom);
        found != monomial.atoms.end()) {
      *found = undefined_term;
      std::ranges::sort(monomial.atoms, std::greater());
      factor.add(monomial);
    }
  }
  return factor;
}

Polynomial Polynomial::without(TermId atom) const {
  return where([&](const Monomial& one) { return std::ranges::count(one.atoms, atom) == 0; });
}

std::optional<TermId> Polynomial::counter_of(const Program& program, LoopId loop) const {
  for (const Monomial& monomial : monomials_) {
    for (const TermId atom : monomial.atoms) {
      if (program[atom].op == Op::iteration && program[atom].loop == loop) {
        return atom;
      }
    }
  }
  return std::nullopt;
}

bool Polynomial::is_linear_in(const Program& program, LoopId loop) const {
  const std::optional<TermId> counter = counter_of(program, loop);
  return counter && std::ranges::all_of(monomials_, [&](const Monomial& monomial) {
           const auto varying = std::ranges::count_if(
               monomial.atoms, [&](TermId atom) { return program[atom].varies_in(loop); });
           return varying <= 1 && varying == std::ranges::count(monomial.atoms, *counter);
         });
}

Polynomial Polynomial::operator+(const Polynomial& other) const {
  Polynomial sum = *this;
  for (const Monomial& monomial : other.monomials_) {
    sum.add(monomial);
  }
  return sum;
}

Polynomial Polynomial::operator*(double scale) const {
  Polynomial scaled = *this;
  for (Monomial& monomial : scaled.monomials_) {
    monomial.factor = snapped(monomial.factor * scale);
  }
  std::erase_if(scaled.monomials_, [](const Monomial& monomial) { return monomial.factor == 0; });
  return scaled;
}

std::optional<Polynomial> Polynomial::times(const Polynomial& other) const {
  if (monomials_.size() * other.monomials_.size() > most_monomials) {
    return std::nullopt;
  }
  Polynomial product;
  for (const Monomial& left : monomials_) {
    for (const Monomial& right : other.monomials_) {
      std::array<TermId, 6> atoms{};
      std::ranges::merge(left.atoms, right.atoms, atoms.begin(), std::greater());
      if (atoms[3] != undefined_term) {
        return std::nullopt;
      }
      product.add({{atoms[0], atoms[1], atoms[2]}, left.factor * right.factor});
    }
  }
  return product;
}

TermId Polynomial::to_term(Program& program) const {
  TermId sum = zero_term;
  for (const auto& monomial : std::views::reverse(monomials_)) {
    TermId product = one_term;
    for (const TermId atom : monomial.atoms) {
      product = atom == undefined_term ? product : program.make(Op::multiply, {product, atom});
    }
    product = program.make(Op::multiply, {product, program.constant(monomial.factor)});
    sum = program.make(Op::add, {sum, product});
  }
  return sum;
}

} // namespace metarel::facts
