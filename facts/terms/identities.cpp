#include "facts/terms/identities.h"

#include "facts/terms/polynomial.h"

#include <algorithm>
#include <cmath>

namespace metarel::facts {
namespace {

using Simpler = std::optional<TermId>;

/// A load looks back through this many stores for the one that it reads.
constexpr int farthest_store = 64;

Simpler simpler_sum(Program& program, const Term& term) {
  const Term left = program[term[0]];
  const Term right = program[term[1]];
  if (term[1] == zero_term) {
    return term[0];
  }
  if (term.op == Op::add) {
    if (right.op == Op::constant && left.op == Op::add && program.constant_in(left[1])) {
      return program.make(Op::add, {left[0], program.make(Op::add, {left[1], term[1]})});
    }
    if (left.op == Op::subtract && left[1] == term[1]) {
      return left[0];
    }
    return right.op == Op::subtract && right[1] == term[0] ? Simpler(right[0]) : std::nullopt;
  }
  if (term[0] == term[1]) {
    return zero_term;
  }
  if (right.op == Op::constant) {
    return program.make(Op::add, {term[0], program.constant(-right.number)});
  }
  if (left.op == Op::add && (left[0] == term[1] || left[1] == term[1])) {
    return left[0] == term[1] ? left[1] : left[0];
  }
  if (right.op == Op::add && (right[0] == term[0] || right[1] == term[0])) {
    return program.negation(right[0] == term[0] ? right[1] : right[0]);
  }
  return right.op == Op::subtract && right[0] == term[0] ? Simpler(right[1]) : std::nullopt;
}

Simpler simpler_product(Program& program, const Term& term) {
  const Term left = program[term[0]];
  if (term[1] == one_term) {
    return term[0];
  }
  if (term[0] == zero_term || (term.op == Op::multiply && term[1] == zero_term)) {
    return zero_term;
  }
  if (term.op == Op::multiply && term[0] == term[1] && left.op == Op::power &&
      program.constant_in(left[1]) == 0.5) {
    return left[0];
  }
  if (program.constant_in(term[1]) && left.op == Op::multiply && program.constant_in(left[1])) {
    return program.make(Op::multiply, {left[0], program.make(term.op, {left[1], term[1]})});
  }
  return std::nullopt;
}

Simpler simpler_comparison(Program& program, const Term& term) {
  const Term left = program[term[0]];
  if (term[0] == term[1]) {
    return term.op == Op::less ? zero_term : one_term;
  }
  if (term.op == Op::equal && left.is_truth && program[term[1]].op == Op::constant) {
    return term[1] == zero_term ? program.opposite(term[0])
                                : (term[1] == one_term ? term[0] : zero_term);
  }
  if (term[1] == zero_term && left.op == Op::subtract) {
    return program.make(term.op, {left[0], left[1]});
  }
  if (const Term right = program[term[1]]; term[0] == zero_term && right.op == Op::subtract) {
    return program.make(term.op, {right[1], right[0]});
  }
  return std::nullopt;
}

/// `low < high ? if_true : if_false` as a minimum, a maximum or an absolute value.
Simpler extremum_in(Program& program, TermId low, TermId high, TermId if_true, TermId if_false) {
  if (if_true == low && if_false == high) {
    return program.make(Op::minimum, {low, high});
  }
  if (if_true == high && if_false == low) {
    return program.make(Op::maximum, {low, high});
  }
  const auto is_difference = [&](TermId id, TermId from, TermId taken) {
    const Term term = program[id];
    const bool is_negated = term.op == Op::subtract && term[0] == zero_term &&
                            term[1] == program.make(Op::subtract, {taken, from});
    return is_negated || id == program.make(Op::subtract, {from, taken});
  };
  if (is_difference(if_true, high, low) && is_difference(if_false, low, high)) {
    return program.make(Op::absolute, {program[if_true][0] == zero_term ? if_false : if_true});
  }
  if (if_false == zero_term && is_difference(if_true, high, low)) {
    return program.make(Op::maximum, {if_true, zero_term});
  }
  if (if_true == zero_term && is_difference(if_false, low, high)) {
    return program.make(Op::maximum, {if_false, zero_term});
  }
  // x < a ? a : min(x, b) is a clamp, and so is its mirror image.
  const Term rest = program[if_false];
  const auto bounds = [&](Op op, TermId value) {
    return rest.op == op && (rest[0] == value || rest[1] == value);
  };
  if (if_true == high && bounds(Op::minimum, low) &&
      program[high].loops == program[rest[0] == low ? rest[1] : rest[0]].loops) {
    return program.make(Op::maximum, {high, if_false});
  }
  if (if_true == low && bounds(Op::maximum, high) &&
      program[low].loops == program[rest[0] == high ? rest[1] : rest[0]].loops) {
    return program.make(Op::minimum, {low, if_false});
  }
  return std::nullopt;
}

/// A store on one side only is a store of the old value on the other.
Simpler select_of_stores(Program& program, const Term& term) {
  const Term yes = program[term[1]];
  const Term no = program[term[2]];
  const bool both = yes.op == Op::store && no.op == Op::store && yes[1] == no[1];
  if (!both && yes.op != Op::store && no.op != Op::store) {
    return std::nullopt;
  }
  const auto stores_onto = [&](TermId array, TermId base) {
    for (int count = 0; count < 4 && program[array].op == Op::store; ++count) {
      array = program[array][0];
      if (array == base) {
        return true;
      }
    }
    return false;
  };
  if (both) {
    return program.make(yes, {program.make(Op::select, {term[0], yes[0], no[0]}), yes[1],
                              program.make(Op::select, {term[0], yes[2], no[2]})});
  }
  const bool stores_if_true = stores_onto(term[1], term[2]);
  if (!stores_if_true && !stores_onto(term[2], term[1])) {
    return std::nullopt;
  }
  const Term store = stores_if_true ? yes : no;
  const TermId untouched = stores_if_true ? term[2] : term[1];
  const TermId condition = stores_if_true ? term[0] : program.opposite(term[0]);
  const TermId old =
      program.make({.op = Op::load, .variable = store.variable}, {untouched, store[1]});
  return program.make(store, {program.make(Op::select, {condition, store[0], untouched}), store[1],
                              program.make(Op::select, {condition, store[2], old})});
}

/// In `if (x < low) low = x; else if (x > high) high = x;` the `else` changes nothing.
Simpler always_considered(const Program& program, const Term& choice) {
  const Term test = program[choice[0]];
  const double skipped = program.constant_in(choice[1]).value_or(0);
  const Term other = program[test[skipped < 0 ? 1 : 0]];
  const bool matches = test.op == Op::less && std::isinf(skipped) && other.op == Op::scan &&
                       other.fold == (skipped < 0 ? Fold::minimum : Fold::maximum) &&
                       other[1] == choice[2] && program[other[0]].is_data;
  return matches ? Simpler(choice[2]) : std::nullopt;
}

Simpler simpler_select(Program& program, const Term& term) {
  const Term condition = program[term[0]];
  const Term yes = program[term[1]];
  const Term no = program[term[2]];
  if (term[1] == term[2] || condition.op == Op::constant) {
    return term[0] == zero_term ? term[2] : term[1];
  }
  if (condition.op == Op::less_equal ||
      (condition.op == Op::subtract && condition[0] == one_term)) {
    return program.make(Op::select, {program.opposite(term[0]), term[2], term[1]});
  }
  if (yes.op == Op::select && yes[0] == term[0]) {
    return program.make(Op::select, {term[0], yes[1], term[2]});
  }
  if (no.op == Op::select && no[0] == term[0]) {
    return program.make(Op::select, {term[0], term[1], no[2]});
  }
  if (condition.is_truth && yes.is_truth && no.is_truth) {
    if (no.op == Op::constant) {
      return term[2] == zero_term ? program.make(Op::minimum, {term[0], term[1]})
                                  : program.make(Op::maximum, {program.opposite(term[0]), term[1]});
    }
    if (yes.op == Op::constant) {
      return term[1] == one_term ? program.make(Op::maximum, {term[0], term[2]})
                                 : program.make(Op::minimum, {program.opposite(term[0]), term[2]});
    }
  }
  if (const Simpler element = always_considered(program, term)) {
    return element;
  }
  if (yes.is_array || no.is_array) {
    return select_of_stores(program, term);
  }
  return condition.op == Op::less
             ? extremum_in(program, condition[0], condition[1], term[1], term[2])
             : std::nullopt;
}

Simpler simpler_extremum(const Program& program, const Term& term) {
  const std::optional<double> bound = program.constant_in(term[1]);
  const bool is_minimum = term.op == Op::minimum;
  if (term[0] == term[1] || term[1] == undefined_term ||
      (bound && is_sentinel(*bound) && (*bound > 0) == is_minimum)) {
    return term[0];
  }
  if (term[0] == undefined_term) {
    return term[1];
  }
  if (program[term[0]].is_truth && program[term[1]].is_truth && bound) {
    return (*bound == 1) == is_minimum ? term[0] : term[1];
  }
  if (program[term[0]].is_truth || program[term[0]].loops != 0) {
    return std::nullopt;
  }
  const auto gap = (Polynomial(program, term[0]) - Polynomial(program, term[1])).as_constant();
  if (gap) {
    return (*gap < 0) == is_minimum ? term[0] : term[1];
  }
  return std::nullopt;
}

/// Whole multiples come out of the floor of a size: `(4 * q + 3) / 4` is `q`.
Simpler simpler_floor(Program& program, const Term& term) {
  if (program[term[0]].is_data) {
    return std::nullopt;
  }
  if (term.op == Op::round) {
    return program.make(Op::floor, {term[0]});
  }
  const Polynomial value(program, term[0]);
  const Polynomial whole = value.where([&](const Polynomial::Monomial& monomial) {
    return monomial.factor == std::floor(monomial.factor) &&
           std::ranges::all_of(monomial.atoms, [&](TermId atom) {
             const Op op = program[atom].op;
             return op == Op::undefined || op == Op::input || op == Op::iteration ||
                    op == Op::floor;
           });
  });
  if (whole.is_zero()) {
    const TermId canonical = value.to_term(program);
    return canonical == term[0] ? std::nullopt : Simpler(program.make(Op::floor, {canonical}));
  }
  const TermId rest = program.make(Op::floor, {(value - whole).to_term(program)});
  return program.make(Op::add, {whole.to_term(program), rest});
}

Simpler simpler_load(Program& program, const Term& term) {
  TermId array = term[0];
  const Polynomial index(program, program[array].op == Op::store ? term[1] : zero_term);
  for (int count = 0; count < farthest_store && program[array].op == Op::store; ++count) {
    const Term store = program[array];
    const std::optional<double> gap = (index - Polynomial(program, store[1])).as_constant();
    if (!gap) {
      break;
    }
    if (*gap == 0) {
      return store[2];
    }
    array = store[0];
  }
  if (array == undefined_term) {
    return undefined_term;
  }
  return array == term[0] ? std::nullopt : Simpler(program.make(term, {array, term[1]}));
}

Simpler simpler_store(Program& program, const Term& term) {
  if (const Term earlier = program[term[0]]; earlier.op == Op::store && earlier[1] == term[1]) {
    return program.make(term, {earlier[0], term[1], term[2]});
  }
  const Term value = program[term[2]];
  return value.op == Op::load && value[0] == term[0] && value[1] == term[1] ? Simpler(term[0])
                                                                            : std::nullopt;
}

/// The largest of a run of sorted elements is the last.
Simpler last_of_sorted(Program& program, const Term& term) {
  const Term element = program[term[1]];
  if (term.op != Op::fold || term.fold != Fold::maximum || element.op != Op::load ||
      program[element[0]].op != Op::sort || program[term[0]][0] != element[0]) {
    return std::nullopt;
  }
  const Polynomial index(program, element[1]);
  const TermId counter = program.iteration(term.loop);
  if (index.factor_of(counter).as_constant() != 1) {
    return std::nullopt;
  }
  const Polynomial last = index.without(counter) +
                          Polynomial(program, program.loops()[term.loop].trips) - Polynomial(1);
  return program.make(element, {element[0], last.to_term(program)});
}

/// An element that never changes needs no loop.
Simpler simpler_fold(Program& program, const Term& term) {
  if (term.op != Op::scan && program.loops()[term.loop].trips == zero_term) {
    return term[0];
  }
  if (term.op == Op::fill || program[term[1]].varies_in(term.loop) || term.fold == Fold::latest) {
    return last_of_sorted(program, term);
  }
  const TermId count =
      term.op == Op::scan ? program.iteration(term.loop) : program.loops()[term.loop].trips;
  switch (term.fold) {
  case Fold::sum:
    return program.make(Op::add, {term[0], program.make(Op::multiply, {count, term[1]})});
  case Fold::product:
    return program.make(Op::multiply, {term[0], program.make(Op::power, {term[1], count})});
  default:
    return program.make(term.fold == Fold::minimum ? Op::minimum : Op::maximum, {term[0], term[1]});
  }
}

Simpler simpler_power(Program& program, const Term& term) {
  const double exponent = program.constant_in(term[1]).value_or(0.5);
  if (exponent != std::floor(exponent) || std::abs(exponent) > 16) {
    return std::nullopt;
  }
  if (exponent <= 0) {
    return exponent == 0
               ? one_term
               : program.make(
                     Op::divide,
                     {one_term, program.make(Op::power, {term[0], program.constant(-exponent)})});
  }
  const TermId half =
      program.make(Op::power, {term[0], program.constant(std::floor(exponent / 2))});
  const TermId even = program.make(Op::multiply, {half, half});
  return std::fmod(exponent, 2) == 0 ? even : program.make(Op::multiply, {even, term[0]});
}

} // namespace

bool is_sentinel(double value) { return std::abs(value) >= 1e9; }

std::optional<double> compute(Op op, double left, double right) {
  switch (op) {
  case Op::add:
    return left + right;
  case Op::subtract:
    return left - right;
  case Op::multiply:
    return left * right;
  case Op::divide:
    return left / right;
  case Op::remainder:
    return std::fmod(left, right);
  case Op::less:
    return left < right;
  case Op::less_equal:
    return left <= right;
  case Op::equal:
    return left == right;
  case Op::minimum:
    return std::min(left, right);
  case Op::maximum:
    return std::max(left, right);
  case Op::absolute:
    return std::abs(left);
  case Op::sign:
    return std::copysign(1.0, left);
  case Op::floor:
    return std::floor(left + 1e-9);
  case Op::round:
    return std::trunc(left);
  case Op::power:
    return std::pow(left, right);
  case Op::exponential:
    return std::exp(left);
  case Op::logarithm:
    return std::log(left);
  default:
    return std::nullopt;
  }
}

std::optional<TermId> apply_identities(Program& program, const Term& term) {
  const std::optional<double> left = program.constant_in(term[0]);
  const std::optional<double> right = term.arity == 1 ? left : program.constant_in(term[1]);
  if (const auto result = left && right ? compute(term.op, *left, *right) : std::nullopt) {
    return program.constant(*result);
  }
  switch (term.op) {
  case Op::add:
  case Op::subtract:
    return simpler_sum(program, term);
  case Op::multiply:
  case Op::divide:
    return simpler_product(program, term);
  case Op::remainder:
    if (program[term[0]].is_data || !right) {
      return std::nullopt;
    }
    return program.make(
        Op::subtract,
        {term[0],
         program.make(
             Op::multiply,
             {program.make(Op::floor, {program.make(Op::divide, {term[0], term[1]})}), term[1]})});
  case Op::less:
  case Op::less_equal:
  case Op::equal:
    return simpler_comparison(program, term);
  case Op::select:
    return simpler_select(program, term);
  case Op::minimum:
  case Op::maximum:
    return simpler_extremum(program, term);
  case Op::floor:
  case Op::round:
    return simpler_floor(program, term);
  case Op::power:
    return simpler_power(program, term);
  case Op::load:
    return simpler_load(program, term);
  case Op::store:
    return simpler_store(program, term);
  case Op::scan:
  case Op::fold:
  case Op::fill:
    return simpler_fold(program, term);
  case Op::after:
    return program[term[0]].varies_in(term.loop) ? std::nullopt : Simpler(term[0]);
  default:
    return std::nullopt;
  }
}

} // namespace metarel::facts
