#include "facts/formulas/prints.h"

#include "core/hash.h"
#include "core/lists.h"

#include <cmath>

namespace metarel::facts {
namespace {

constexpr std::size_t most_operands = 40;

double relative_error_of(const Variable& output) {
  if (output.encoding.is_fixed_point()) {
    return 0.004;
  }
  if (!is_floating(output.type)) {
    return 1e-11;
  }
  return size_of(output.type) <= 4 ? 2e-6 : 2e-9;
}

} // namespace

double unit_of(const Variable& variable) {
  if (variable.encoding.is_fixed_point()) {
    return two_to(variable.encoding.bits - 1);
  }
  return is_floating(variable.type) ? 1 : 5;
}

FormulaPrints::FormulaPrints(const Cone& cone, Options options)
    : ChoicePrints(cone.formulas.program, options.ranges != nullptr, most_operands), cone_(cone),
      options_(options), relative_error_(relative_error_of(cone.signature.variables[cone.of])),
      absolute_error_(cone.signature.variables[cone.of].encoding.is_fixed_point() ? 4 : 0),
      values_(program_.size(), std::numeric_limits<double>::quiet_NaN()) {
  for (const TermId id : cone.live) {
    const Term term = program_[id];
    const auto place = static_cast<std::size_t>(std::llround(term.number));
    const bool is_negative = !cone.has_target(id) && cone.formulas.ranges[id].low < 0 &&
                             (place % 3 == 1) != options.mirrors_others;
    values_[id] = term.op == Op::input ? symbol(term.variable, place) * (is_negative ? -1 : 1)
                                       : derive(id, term);
  }
  plain_ = mapped(cone.roots(), [&](TermId id) { return values_[id]; });
}

Prints FormulaPrints::with(const Substitute& substitute) {
  for (const TermId id : cone_.moving) {
    const Term term = program_[id];
    values_[id] =
        term.op == Op::input
            ? substitute(term.variable, static_cast<std::size_t>(std::llround(term.number)))
            : derive(id, term);
  }
  return mapped(cone_.roots(), [&](TermId id) { return values_[id]; });
}

double FormulaPrints::symbol(std::uint32_t variable, std::size_t place) const {
  const double share = 0x1p-32 * static_cast<double>(combine(variable + 1, place) >> 32U);
  return unit_of(cone_.signature.variables[variable]) * (1.07 + (1.3 * share));
}

bool FormulaPrints::alike(double left, double right) const {
  return std::abs(left - right) <=
         absolute_error_ + (relative_error_ * std::max(std::abs(left), std::abs(right)));
}

double FormulaPrints::derive(TermId id, const Term& term) {
  const double left = values_[term[0]];
  const double right = values_[term[1]];
  const Interval range = options_.ranges != nullptr ? (*options_.ranges)[id] : Interval::all();
  if (range.low == range.high) {
    return range.low;
  }
  switch (term.op) {
  case Op::undefined:
    return left;
  case Op::constant:
    return term.number;
  case Op::multiply:
    return left * right;
  case Op::equal:
    if (!options_.ties && term.number != Formulas::often_equal) {
      return left == right ? 1 : 0;
    }
    [[fallthrough]];
  case Op::less:
  case Op::less_equal:
    return stand_in::comparison(term.op, left, right, options_.ties);
  case Op::select:
    return choice(term);
  case Op::minimum:
    return term.is_truth ? left * right : extremum(term);
  case Op::maximum:
    return term.is_truth ? left + right - (left * right) : extremum(term);
  case Op::absolute:
    if (options_.ranges != nullptr && (*options_.ranges)[term[0]].low >= 0) {
      return left;
    }
    [[fallthrough]];
  default:
    return stand_in::apply(term, left, right);
  }
}

} // namespace metarel::facts
