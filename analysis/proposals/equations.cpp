#include "analysis/proposals/equations.h"

#include "analysis/bench/screening.h"
#include "analysis/discovery/snapping.h"
#include "core/ranges.h"

#include <Eigen/QR>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

namespace metarel::analysis {
namespace {

constexpr std::size_t spare_samples = 6;
constexpr std::size_t most_monomials_in_a_law = 5;
constexpr double largest_coefficient = 1000;

/// Indices of the terms that it multiplies, in falling order. The law's left side is term 0.
using Monomial = std::vector<std::size_t>;

/// By rising degree, and within one those of the left side last.
std::vector<Monomial> monomials_of(std::size_t terms, std::size_t degree) {
  std::vector<Monomial> all(1);
  for (std::size_t at = 0; all[at].size() < degree; ++at) {
    for (std::size_t term = all[at].empty() ? terms : all[at].back() + 1; term-- > 0;) {
      Monomial longer = all[at];
      longer.push_back(term);
      all.push_back(std::move(longer));
    }
  }
  std::ranges::stable_sort(all, {}, [](const Monomial& one) {
    return std::pair(one.size(), std::ranges::count(one, 0U));
  });
  return all;
}

/// A row for each pair, scaled so that an exponential's small values count as its large ones do.
std::optional<Eigen::MatrixXd> sample_monomials(engine::Trial& trial, Bench& bench,
                                                const std::vector<Monomial>& monomials) {
  Eigen::MatrixXd samples(monomials.size() + spare_samples, monomials.size());
  engine::PairStream stream(trial, bench.sources());
  for (Eigen::Index row = 0; row < samples.rows();) {
    if (static_cast<Eigen::Index>(stream.drawn()) > 12 + (row * 6) || bench.budget().is_spent()) {
      return std::nullopt;
    }
    if (stream.next_unjudged() != engine::Progress::compared || !trial.is_defined()) {
      continue;
    }
    for (Eigen::Index column = 0; const Monomial& monomial : monomials) {
      double& product = samples(row, column++) = 1;
      for (const std::size_t term : monomial) {
        product *= static_cast<double>(term == 0 ? trial.left().elements.front()
                                                 : trial.right().elements.at(term - 1));
      }
    }
    samples.row(row++).normalize();
  }
  return samples.allFinite() ? std::optional(std::move(samples)) : std::nullopt;
}

Term added(const std::optional<Term>& sum, const Term& part, bool is_negative) {
  return sum           ? Term::of(is_negative ? Operator::subtract : Operator::add, {*sum, part})
         : is_negative ? Term::of(Operator::negate, {part})
                       : part;
}

/// How many calls have a part in the equation.
std::size_t calls_in(const std::vector<Term>& terms, const std::vector<Monomial>& monomials,
                     const Eigen::VectorXd& coefficients, double tolerance) {
  std::set<std::size_t> present;
  for (Eigen::Index at = 0; const Monomial& monomial : monomials) {
    if (std::fabs(coefficients(at++)) > tolerance) {
      present.insert(monomial.begin(), monomial.end());
    }
  }
  return static_cast<std::size_t>(std::ranges::count_if(
      present, [&](std::size_t term) { return uses(terms[term], Term::Kind::result); }));
}

/// The monomials with these coefficients add up to zero.
std::optional<Claim> claim_from(const std::vector<Term>& terms,
                                const std::vector<Monomial>& monomials,
                                const Eigen::VectorXd& coefficients, double tolerance) {
  std::array<std::optional<Term>, 2> sides;
  std::size_t count = 0;
  std::optional<bool> is_flipped;
  std::vector<std::size_t> order(monomials.size());
  std::iota(order.rbegin(), order.rend(), 0);
  std::ranges::stable_partition(order, [&](std::size_t at) { return is_among(0U, monomials[at]); });
  for (const std::size_t at : order) {
    const double coefficient = coefficients(static_cast<Eigen::Index>(at));
    const std::optional<SimpleNumber> simple = snap(coefficient, tolerance);
    if (!simple || std::fabs(coefficient) > largest_coefficient) {
      return std::nullopt;
    }
    if (simple->is_zero()) {
      continue;
    }
    Term part = simple->size;
    for (const std::size_t term : monomials[at]) {
      part = part == Term::of(1) ? terms[term] : Term::of(Operator::multiply, {part, terms[term]});
    }
    const bool is_left = is_among(0U, monomials[at]);
    std::optional<Term>& side = sides.at(is_left ? 0 : 1);
    // The first part that is written on the left gets no minus.
    is_flipped = is_flipped.value_or(simple->is_negative == is_left);
    side = added(side, part, (simple->is_negative == is_left) != *is_flipped);
    ++count;
  }
  return sides[0] && count <= most_monomials_in_a_law
             ? std::optional(Claim{*sides[0], Comparator::equal, sides[1].value_or(Term{})})
             : std::nullopt;
}

/// Leaves out the calls and the variables that the claim does not need.
void drop_unused(Law& law, Term::Kind kind, auto& items) {
  const auto renumber = [&](const auto& again, Term& term, std::size_t gone) -> void {
    term.index -= term.kind == kind && term.index > gone ? 1 : 0;
    std::ranges::for_each(term.operands, [&](Term& operand) { again(again, operand, gone); });
  };
  for (std::size_t index = items.size(); index-- > 0;) {
    const auto is_it = [&](const Term& term) { return term.kind == kind && term.index == index; };
    if (any_term(law.claim.left, is_it) || any_term(law.claim.right, is_it) ||
        any_argument(law, is_it)) {
      continue;
    }
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
    renumber(renumber, law.claim.left, index);
    renumber(renumber, law.claim.right, index);
    for (Step& step : law.steps) {
      for (Step::Argument& argument : step.arguments) {
        renumber(renumber, argument.value, index);
      }
    }
  }
}

} // namespace

std::optional<Law> find_equation(Law law, Bench& bench) {
  std::vector<Term> terms = {law.claim.left};
  add_fields_of(law.claim.right, terms);
  const std::vector<Monomial> monomials = monomials_of(terms.size(), terms.size() <= 3 ? 3 : 2);
  const Law sampled = in_general(law);
  engine::Trial trial = bench.trial(sampled);
  const std::optional<Eigen::MatrixXd> samples = sample_monomials(trial, bench, monomials);
  if (!samples) {
    return std::nullopt;
  }
  const double noise = std::max(static_cast<double>(trial.epsilon()), 1e-13) * 64;
  // Each column is set against those before it that no earlier ones explain.
  Eigen::MatrixXd basis(samples->rows(), 0);
  Eigen::MatrixXd independent(samples->rows(), 0);
  std::vector<Monomial> kept;
  std::optional<Claim> simplest;
  for (Eigen::Index column = 0; column < samples->cols(); ++column) {
    const Eigen::VectorXd values = samples->col(column);
    Eigen::VectorXd rest = values;
    for (int pass = 0; pass < 2; ++pass) {
      rest -= basis.lazyProduct(Eigen::VectorXd(basis.transpose().lazyProduct(rest)));
    }
    kept.push_back(monomials[static_cast<std::size_t>(column)]);
    const Eigen::Index count = basis.cols();
    if (rest.norm() > noise * values.norm()) {
      basis.conservativeResize(Eigen::NoChange, count + 1);
      independent.conservativeResize(Eigen::NoChange, count + 1);
      basis.col(count) = rest.normalized();
      independent.col(count) = values;
      continue;
    }
    Eigen::VectorXd coefficients = Eigen::VectorXd::Ones(count + 1);
    coefficients.head(count) = -independent.householderQr().solve(values);
    const double tolerance = std::sqrt(noise) / 4;
    if (calls_in(terms, kept, coefficients, tolerance) == 1) {
      return std::nullopt; // Any equation would only be the function's formula again.
    }
    simplest = simplest ? simplest : claim_from(terms, kept, coefficients, tolerance);
    kept.pop_back();
  }
  if (!simplest) {
    return std::nullopt;
  }
  law.claim = std::move(*simplest);
  drop_unused(law, Term::Kind::result, law.steps);
  drop_unused(law, Term::Kind::drawn, law.draws);
  return law;
}

} // namespace metarel::analysis
