#include "facts/domains/slope.h"

namespace metarel::facts {
namespace {

constexpr Interval flat{0, 0};

Interval slope_of_choice(const Term& term, const std::vector<Interval>& ranges,
                         const std::vector<Interval>& slopes) {
  if (term.op == Op::select) {
    const Interval holds = ranges[term[0]];
    return hull(holds.high == 0 ? Interval() : slopes[term[1]],
                holds.low == 1 ? Interval() : slopes[term[2]]);
  }
  for (std::size_t side = 0; side < 2; ++side) {
    if (ranges[term[side]].high <= ranges[term[1 - side]].low) {
      return slopes[term[term.op == Op::minimum ? side : 1 - side]];
    }
  }
  return hull(slopes[term[0]], slopes[term[1]]);
}

} // namespace

Interval slope_of_term(TermId id, const Term& term, const std::vector<Interval>& ranges,
                       const std::vector<Interval>& slopes) {
  const Interval left = slopes[term[0]];
  const Interval right = slopes[term[1]];
  const Interval first = ranges[term[0]];
  const Interval second = ranges[term[1]];
  switch (term.op) {
  case Op::input:
    return {1, 1};
  case Op::add:
    return left + right;
  case Op::subtract:
    return left + -right;
  case Op::multiply:
    return (left * second) + (right * first);
  case Op::divide:
    return (left + -(ranges[id] * right)) * reciprocal(second);
  case Op::select:
  case Op::minimum:
  case Op::maximum:
    return slope_of_choice(term, ranges, slopes);
  case Op::absolute:
    return left * Interval{first.low < 0 ? -1.0 : 1.0, first.high > 0 ? 1.0 : -1.0};
  case Op::power:
    return right == flat ? left * second * raised(first, second + Interval{-1, -1})
                         : Interval::all();
  case Op::exponential:
    return left * ranges[id];
  case Op::logarithm:
    return left * reciprocal(first);
  case Op::sine:
  case Op::cosine:
    return left * Interval{-1, 1};
  case Op::sigmoid:
  case Op::floor:
  case Op::round:
  case Op::sign:
    return left * Interval::from(0);
  case Op::load:
    return right == flat ? left : Interval::all();
  case Op::store:
    return hull(left, slopes[term[2]]);
  case Op::fill:
    return hull(left, right);
  case Op::fold:
    if (term.fold == Fold::sum) {
      return left + (right * Interval::from(1));
    }
    return term.fold == Fold::minimum || term.fold == Fold::maximum ? hull(left, right)
                                                                    : Interval::all();
  default:
    return Interval::all();
  }
}

std::vector<Interval> slopes_of(const Setting& setting, const std::vector<Interval>& ranges) {
  return setting.solve<Interval>(1, [&](const std::vector<Interval>& slopes, TermId id) {
    return setting.has_target(id) ? slope_of_term(id, setting.program[id], ranges, slopes) : flat;
  });
}

} // namespace metarel::facts
