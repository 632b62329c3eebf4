#include "facts/terms/polynomial.h"
#include "facts/terms/rewrites.h"

#include <algorithm>
#include <cmath>

namespace metarel::facts {
namespace {

/// Constants up to this size only keep a divisor from zero, or absorb rounding.
constexpr double largest_epsilon = 1.5e-6;
/// A length is taken to exceed constants up to this size.
constexpr double longest_short_input = 32;

bool is_epsilon(const Program& program, TermId id) {
  const std::optional<double> value = program.constant_in(id);
  return value && *value != 0 && std::abs(*value) <= largest_epsilon;
}

bool is_length(const Program& program, const Signature& signature, TermId atom) {
  const Term term = program[atom];
  if (term.op == Op::floor) {
    const Polynomial inner(program, term[0]);
    return inner.monomials().back().factor > 0 &&
           is_length(program, signature, inner.monomials().back().atoms[0]);
  }
  return atom == undefined_term ||
         (term.op == Op::input && term.variable < signature.variables.size() &&
          signature.variables[term.variable].role == Role::length);
}

/// The outcome of comparing lengths with a small constant, for long arrays.
Rewrite compare_lengths(Summary& summary, const Signature& signature, const Term& test) {
  const Program& program = summary.program;
  const Polynomial gap = Polynomial(program, test[1]) - Polynomial(program, test[0]);
  const Polynomial lengths = gap - Polynomial(gap.constant_part());
  const double lead = lengths.is_zero() ? gap.constant_part() : lengths.monomials().front().factor;
  const bool is_plain = std::ranges::all_of(lengths.monomials(), [&](const auto& monomial) {
    return (monomial.factor > 0) == (lead > 0) &&
           std::ranges::all_of(monomial.atoms,
                               [&](TermId atom) { return is_length(program, signature, atom); });
  });
  if (!is_plain || std::abs(gap.constant_part()) > longest_short_input * std::abs(lead)) {
    return std::nullopt;
  }
  summary.ignores_short_input |= std::abs(gap.constant_part()) >= 2 * std::abs(lead);
  const bool holds = lead == 0 ? test.op != Op::less : test.op != Op::equal && lead > 0;
  return holds ? one_term : zero_term;
}

/// The parts of a product that are zero whenever it is.
std::vector<TermId> factors_of(const Program& program, TermId id) {
  return sources_of(program, id, [](const Term& term) {
    return term.op == Op::multiply || term.op == Op::divide || term.op == Op::absolute ||
           term.op == Op::power;
  });
}

/// Whether `value` divides by something, or takes a logarithm, that vanishes where `test` turns.
bool is_singular_at(const Program& program, TermId value, const Term& test) {
  std::vector<TermId> vanishing;
  if (test[0] == zero_term || test[1] == zero_term) {
    vanishing = factors_of(program, test[0] == zero_term ? test[1] : test[0]);
  }
  const auto vanishes = [&](TermId id) {
    const Term term = program[id];
    return (term.op == Op::subtract && std::minmax(term.operands[0], term.operands[1]) ==
                                           std::minmax(test.operands[0], test.operands[1])) ||
           (term.is_data && std::ranges::count(vanishing, id) > 0);
  };
  const auto parts = sources_of(program, value, [](const Term& term) { return term.is_data; });
  return std::ranges::any_of(parts, [&](TermId id) {
    const Term term = program[id];
    return (term.op == Op::divide || term.op == Op::logarithm) &&
           std::ranges::any_of(factors_of(program, term[term.op == Op::divide ? 1 : 0]), vanishes);
  });
}

/// Whether a test is of a rounded value or a remainder, which ordinary input may well pass.
bool is_discrete(const Program& program, TermId test) {
  const auto parts = sources_of(program, test, [](const Term& term) {
    return term.op == Op::equal || term.op == Op::subtract || term.op == Op::multiply;
  });
  return std::ranges::any_of(parts, [&](TermId id) {
    return program[id].op == Op::floor || program[id].op == Op::round ||
           program[id].op == Op::remainder;
  });
}

/// The arm that ordinary input takes: 1 or 2.
std::optional<std::size_t> ordinary_arm(const Program& program, TermId condition,
                                        const Term& choice, int depth = 0) {
  const Term test = program[condition];
  if (test.op == Op::subtract && test[0] == one_term) {
    const auto arm = ordinary_arm(program, test[1], {.operands = {0, choice[2], choice[1]}}, depth);
    return arm ? std::optional(3 - *arm) : std::nullopt;
  }
  if ((test.op == Op::minimum || test.op == Op::maximum) && depth < 3) {
    const auto arm = ordinary_arm(program, test[0], choice, depth + 1);
    return arm == ordinary_arm(program, test[1], choice, depth + 1) ? arm : std::nullopt;
  }
  if (test.op != Op::equal && test.op != Op::less && test.op != Op::less_equal) {
    return std::nullopt;
  }
  if (test.op == Op::equal && test.loops == 0 && program[choice[2]].is_data &&
      !is_discrete(program, condition)) {
    return 2;
  }
  const bool if_true = is_singular_at(program, choice[1], test);
  if (if_true == is_singular_at(program, choice[2], test)) {
    return std::nullopt;
  }
  return if_true ? 1 : 2;
}

Rewrite drop_select(Summary& summary, const Term& choice) {
  Program& program = summary.program;
  const Term test = program[choice[0]];
  const auto is_failure = [&](TermId arm) {
    return (arm == undefined_term && (!choice.is_array || test.loops == 0)) ||
           (test.loops == 0 && std::isinf(program.constant_in(arm).value_or(0)));
  };
  const auto is_idle = [&](TermId arm) {
    return program[arm].op == Op::constant || (choice.is_array && program[arm].op == Op::input);
  };
  std::optional<std::size_t> arm;
  if (is_failure(choice[1]) || is_failure(choice[2])) {
    arm = is_failure(choice[1]) ? 2 : 1;
  } else if (test.is_data) {
    arm = ordinary_arm(program, choice[0], choice);
  } else if (test.loops == 0 && is_idle(choice[1]) != is_idle(choice[2]) &&
             program[choice[is_idle(choice[1]) ? 2 : 1]].is_data) {
    arm = is_idle(choice[1]) ? 2 : 1;
  }
  if (arm && test.is_data) {
    summary.guards.push_back(choice[0]);
  }
  return arm ? Rewrite(choice[*arm]) : std::nullopt;
}

} // namespace

Rewrite drop_guard(Summary& summary, const Signature& signature, TermId id) {
  Program& program = summary.program;
  const Term term = program[id];
  const bool compares = term.op == Op::less || term.op == Op::less_equal || term.op == Op::equal;
  if (term.op == Op::select) {
    return drop_select(summary, term);
  }
  if (compares && !term.is_data && term.loops == 0) {
    return compare_lengths(summary, signature, term);
  }
  for (std::size_t side = 0; side < 2; ++side) {
    const double bound = program.constant_in(term[side]).value_or(0);
    if (compares && std::abs(bound) > 1e30) {
      return term.op != Op::equal && (bound > 0) == (side == 1) ? one_term : zero_term;
    }
    if ((compares || term.op == Op::add || term.op == Op::maximum) &&
        is_epsilon(program, term[side])) {
      summary.ignores_epsilon |= !compares;
      return compares ? program.make(term.op, {side == 0 ? zero_term : term[0],
                                               side == 1 ? zero_term : term[1]})
                      : term[1 - side];
    }
  }
  return std::nullopt;
}

} // namespace metarel::facts
