#include "facts/domains/interval.h"

#include "facts/terms/identities.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace metarel::facts {
namespace {

constexpr double unbounded = Interval::infinity;

/// The range of a function that is monotonic in each operand. NaN at a corner counts as zero.
template <typename Function> Interval at_corners(Interval left, Interval right, Function function) {
  Interval result;
  for (const double first : {left.low, left.high}) {
    for (const double second : {right.low, right.high}) {
      const double value = function(first, second);
      result = hull(result, std::isnan(value) ? Interval{0, 0} : Interval{value, value});
    }
  }
  return result;
}

Interval magnitude(Interval value) {
  return {std::max({value.low, -value.high, 0.0}), std::max(value.high, -value.low)};
}

class OperationRules {
public:
  OperationRules(const Program& program, const std::vector<Interval>& known)
      : program_(program), known_(known) {}

  [[nodiscard]] Interval of(const Term& term) const {
    const Interval left = known_[term[0]];
    const Interval right = known_[term[1]];
    if (term.op == Op::constant) {
      return {term.number, term.number};
    }
    if (term.op == Op::select) {
      return chosen(term);
    }
    return left.is_empty() || (term.arity == 2 && right.is_empty() && term.op != Op::opaque)
               ? Interval()
               : computed(term, left, right);
  }

private:
  /// The range of `id` where `low <= high` is known.
  [[nodiscard]] Interval given(TermId id, TermId low, TermId high) const {
    const Term term = program_[id];
    if (id == high || id == low) {
      return meet(known_[id], id == high ? Interval::from(known_[low].low)
                                         : Interval{-unbounded, known_[high].high});
    }
    const bool is_gap = term.op == Op::subtract && term[0] == high && term[1] == low;
    return is_gap ? meet(known_[id], Interval::from(0)) : known_[id];
  }

  [[nodiscard]] Interval chosen(const Term& term) const {
    const Interval holds = known_[term[0]];
    const Term test = program_[term[0]];
    const bool orders = test.op == Op::less;
    return hull(holds.high == 0 ? Interval()
                                : (orders ? given(term[1], test[0], test[1]) : known_[term[1]]),
                holds.low == 1 ? Interval()
                               : (orders ? given(term[2], test[1], test[0]) : known_[term[2]]));
  }

  /// The range of a product in which a factor may occur twice, as in `w * d * d`.
  [[nodiscard]] Interval product(const Term& term, Interval left, Interval right) const {
    if (term[0] == term[1]) {
      return magnitude(left) * magnitude(left);
    }
    for (std::size_t pair = 0; pair < 4; ++pair) {
      const Term inner = program_[term[pair / 2]];
      if (const TermId twice = term[1 - (pair / 2)];
          inner.op == Op::multiply && inner[pair % 2] == twice) {
        const Interval size = magnitude(known_[twice]);
        return size * size * known_[inner[1 - (pair % 2)]];
      }
    }
    return left * right;
  }

  [[nodiscard]] Interval computed(const Term& term, Interval left, Interval right) const {
    const auto exactly = [&](double first, double second) {
      return *compute(term.op, first, second);
    };
    switch (term.op) {
    case Op::add:
      return left + right;
    case Op::subtract:
      return left + -right;
    case Op::multiply:
      return product(term, left, right);
    case Op::divide:
      return left * reciprocal(right);
    case Op::remainder:
      return {left.low < 0 ? -magnitude(right).high : 0, left.high > 0 ? magnitude(right).high : 0};
    case Op::equal:
      return {0, left.high < right.low || right.high < left.low ? 0.0 : 1.0};
    case Op::absolute:
      return magnitude(left);
    case Op::power:
      return left.low < 0 && !program_.constant_in(term[1]) ? Interval::all() : raised(left, right);
    case Op::logarithm:
      return at_corners({std::max(left.low, 0.0), std::abs(left.high)}, {0, 0}, exactly);
    case Op::sigmoid:
      return {left.low < 0 ? -unbounded : 0, left.high > 0 ? unbounded : 0};
    case Op::sine:
    case Op::cosine:
      return {-1, 1};
    case Op::angle:
      return {left.low < 0 ? -std::numbers::pi : 0, std::numbers::pi};
    case Op::commutative:
      return left.low >= 0 && right.low >= 0 ? Interval::from(0) : Interval::all();
    case Op::opaque:
      return Interval::all();
    default:
      return at_corners(left, right, exactly);
    }
  }

  const Program& program_;
  const std::vector<Interval>& known_;
};

class IntervalRules {
public:
  IntervalRules(const Setting& setting, Fingerprints& plain, const std::vector<Interval>& known)
      : setting_(setting), program_(setting.program), plain_(plain), known_(known) {}

  Interval of(TermId id, const Term& term) {
    const Interval left = known_[term[0]];
    const Interval right = known_[term[1]];
    switch (term.op) {
    case Op::iteration:
      return Interval::from(0);
    case Op::load:
    case Op::sort:
    case Op::after:
      return left;
    case Op::store:
      return hull(left, known_[term[2]]);
    case Op::fill:
      return plain_.covers(term) ? right : hull(left, right);
    case Op::carried:
      return widened(known_[id], hull(left, right));
    case Op::scan:
    case Op::fold:
      return folded(term, left, right);
    case Op::add:
    case Op::subtract: {
      const Interval sum = interval_of(program_, term, known_);
      return sum.low < 0 && is_ordered_gap(id, term) ? meet(sum, Interval::from(0)) : sum;
    }
    default:
      return interval_of(program_, term, known_);
    }
  }

private:
  static Interval widened(Interval before, Interval now) {
    if (before.is_empty()) {
      return now;
    }
    const auto lowest = [](double low) { return low >= 1 ? 1 : (low >= 0 ? 0 : -unbounded); };
    return {now.low < before.low ? lowest(now.low) : before.low,
            now.high > before.high ? -lowest(-now.high) : before.high};
  }

  Interval folded(const Term& term, Interval first, Interval element) {
    if (element.is_empty() || first.is_empty()) {
      return first.is_empty() ? element : first;
    }
    const Interval trips = Interval::from(term.op == Op::fold ? 1 : 0);
    Interval result = hull(first, element);
    if (term.fold == Fold::sum) {
      result = first + (trips * element);
    } else if (term.fold == Fold::product) {
      result = first * (element.low < 0 ? Interval::all() : raised(element, trips));
    } else if (term.op == Op::fold && term.fold != Fold::latest) {
      const Op op = term.fold == Fold::minimum ? Op::minimum : Op::maximum;
      result = at_corners(first, element, [&](double a, double b) { return *compute(op, a, b); });
    }
    return result;
  }

  /// Whether `id` is a minimum or maximum, or the end of a sorted array.
  bool is_extreme(TermId id, Fold fold) {
    const Term term = program_[id];
    if (term.op == Op::load && program_[term[0]].op == Op::sort) {
      return plain_.of(term[1]) ==
             (fold == Fold::minimum ? 0 : plain_.count_of(program_[term[0]]) - 1);
    }
    return term.op == (fold == Fold::minimum ? Op::minimum : Op::maximum) ||
           ((term.op == Op::fold || term.op == Op::scan) && term.fold == fold);
  }

  /// Intervals forget how two operands are related. These are the common cases where it matters.
  bool is_ordered_gap(TermId id, const Term& term) {
    const Term left = program_[term[0]];
    const Term right = program_[term[1]];
    if (!term.is_data) {
      return term.loops != 0 && plain_.at_end(id, false) >= 0 && plain_.at_end(id, true) >= 0;
    }
    if (term.op != Op::subtract) {
      return false;
    }
    if (left.op == Op::load && left[0] == right[0] && program_[left[0]].op == Op::sort) {
      return plain_.of(left[1]) > plain_.of(right[1]);
    }
    const auto is_member = [&](TermId part, const Term& own) {
      return setting_.has_target(part) == setting_.has_target(id) &&
             (own.op == Op::load || own.op == Op::input);
    };
    const bool is_top = is_extreme(term[0], Fold::maximum);
    const bool is_bottom = is_extreme(term[1], Fold::minimum);
    return (is_top && (is_bottom || is_member(term[1], right))) ||
           (is_bottom && is_member(term[0], left));
  }

  const Setting& setting_;
  const Program& program_;
  Fingerprints& plain_;
  const std::vector<Interval>& known_;
};

Interval input_interval(const Setting& setting, const Term& term, Interval target,
                        Interval others) {
  const Variable* variable = setting.variable(term.variable);
  if (!term.is_data) {
    const Role role = variable == nullptr ? Role::length : variable->role;
    return Interval::from(role == Role::length ? 4 : (role == Role::window ? 1 : 0));
  }
  if (setting.is_target(term.variable)) {
    return target;
  }
  const bool is_positive = variable != nullptr && (variable->domain.allowed.lowest >= 0 ||
                                                   variable->domain.preferred.lowest >= 0 ||
                                                   lowest_of(variable->type) == 0);
  return is_positive ? meet(others, Interval::from(0)) : others;
}

} // namespace

Interval hull(Interval left, Interval right) {
  return {std::min(left.low, right.low), std::max(left.high, right.high)};
}

Interval meet(Interval left, Interval right) {
  const Interval common{std::max(left.low, right.low), std::min(left.high, right.high)};
  return common.is_empty() ? left : common;
}

Sign sign_in(Interval range) {
  if (range.is_empty() || range.low < 0) {
    return !range.is_empty() && range.high <= 0 ? Sign::not_positive : Sign::any;
  }
  if (range.low >= 1) {
    return Sign::at_least_one;
  }
  return range.high <= 1 ? Sign::unit_interval : Sign::not_negative;
}

Interval reciprocal(Interval value) {
  if (value.low < 0 && value.high > 0) {
    return Interval::all();
  }
  const Interval size = magnitude(value);
  const Interval inverse{1 / std::abs(size.high), 1 / std::abs(size.low)};
  return value.low < 0 ? -inverse : inverse;
}

Interval raised(Interval base, Interval exponent) {
  return at_corners({std::max(base.low, 0.0), std::abs(base.high)}, exponent,
                    [](double left, double right) { return std::pow(left, right); });
}

Interval operator-(Interval value) { return {-value.high, -value.low}; }
Interval operator+(Interval left, Interval right) { return at_corners(left, right, std::plus()); }
Interval operator*(Interval left, Interval right) {
  return at_corners(left, right, std::multiplies());
}

Interval interval_of(const Program& program, const Term& term, const std::vector<Interval>& known) {
  return OperationRules(program, known).of(term);
}

std::vector<Interval> intervals_of(const Setting& setting, Fingerprints& plain, Interval target,
                                   Interval others) {
  constexpr int most_rounds = 8;
  return setting.solve<Interval>(most_rounds, [&](const std::vector<Interval>& known, TermId id) {
    const Term term = setting.program[id];
    return term.op == Op::input ? input_interval(setting, term, target, others)
                                : IntervalRules(setting, plain, known).of(id, term);
  });
}

} // namespace metarel::facts
