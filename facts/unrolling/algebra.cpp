#include "facts/unrolling/algebra.h"

namespace metarel::facts {
namespace {

constexpr int deepest_choice = 4;
/// Sides that differ by less than this are taken to be small whole numbers.
constexpr double narrow_range = 64;
/// No ordinary input leads beyond it, whatever a division might do.
constexpr double largest_ordinary = 1e30;

} // namespace

TermId Algebra::input(std::uint32_t variable, double place, Interval range) {
  return within(
      program_.make({.op = Op::input, .variable = variable, .number = place, .is_data = true}),
      range);
}

TermId Algebra::make(Op op, TermId value) {
  if (op == Op::absolute && range(value).low >= 0) {
    return value;
  }
  return program_.make(op, {value});
}

TermId Algebra::make(Op op, TermId left, TermId right) {
  if (op == Op::less || op == Op::less_equal || op == Op::equal) {
    return compare(op, left, right);
  }
  // A choice among constants stays one, as it may become an address or the bits of a float.
  const bool is_left = program_.constant_in(right).has_value();
  const TermId other = is_left ? left : right;
  const Term choice = program_[other];
  if (program_.constant_in(is_left ? right : left) &&
      (choice.op == Op::select || (choice.is_truth && choice.is_data && op == Op::multiply))) {
    const auto apply = [&](double value) {
      return program_.make(op, {is_left ? number(value) : left, is_left ? right : number(value)});
    };
    if (const std::optional<TermId> moved = for_each_choice(other, apply)) {
      return *moved;
    }
  }
  return program_.make(op, {left, right});
}

TermId Algebra::compare(Op op, TermId left, TermId right) {
  const auto ordinary = [&](TermId id) {
    return meet(range(id), {-largest_ordinary, largest_ordinary});
  };
  const Interval gap = ordinary(right) + -ordinary(left);
  if (range(left).is_empty() || range(right).is_empty() || gap.high < 0 ||
      (op == Op::less && gap.high == 0)) {
    return zero_term;
  }
  if (gap.low > 0 || (op == Op::less_equal && gap.low == 0)) {
    return op == Op::equal ? zero_term : one_term;
  }
  const auto tie = [&] {
    const bool is_narrow = gap.high - gap.low < narrow_range && !program_[left].is_truth &&
                           program_[left].op != Op::divide && program_[left].op != Op::power;
    return program_.make({.op = Op::equal, .number = is_narrow ? Formulas::often_equal : 0},
                         {left, right});
  };
  if (op == Op::equal || gap.high == 0) {
    return tie();
  }
  return gap.low == 0 ? opposite(tie()) : program_.make(op, {left, right});
}

TermId Algebra::choose(TermId condition, TermId if_true, TermId if_false) {
  if (if_true == undefined_term || if_false == undefined_term) {
    return if_true == undefined_term ? if_false : if_true;
  }
  return program_.make(Op::select, {condition, if_true, if_false});
}

TermId Algebra::unknown(unsigned kind, TermId left, TermId right) {
  return program_.make({.op = Op::opaque, .number = 101.0 * (kind + 1)},
                       {left == undefined_term ? zero_term : left, right});
}

Interval Algebra::range(TermId id) {
  std::vector<Interval>& ranges = formulas_.ranges;
  while (ranges.size() <= id) {
    const Term term = program_[static_cast<TermId>(ranges.size())];
    ranges.push_back(term.op == Op::undefined ? Interval()
                     : term.op == Op::input   ? Interval::all()
                                              : interval_of(program_, term, ranges));
  }
  return ranges[id];
}

TermId Algebra::within(TermId id, Interval known) {
  const Interval narrowed = meet(range(id), known);
  formulas_.ranges[id] = narrowed;
  return id;
}

std::optional<TermId>
Algebra::for_each_choice(TermId id, const std::function<TermId(double)>& change, int depth) {
  const Term term = program_[id];
  if (term.op == Op::constant) {
    return change(term.number);
  }
  if (term.is_truth) {
    const TermId if_true = change(1);
    return choose(id, if_true, change(0));
  }
  if (term.op != Op::select || depth == deepest_choice) {
    return std::nullopt;
  }
  const std::optional<TermId> if_true = for_each_choice(term[1], change, depth + 1);
  const auto if_false = if_true ? for_each_choice(term[2], change, depth + 1) : std::nullopt;
  return if_false ? std::optional(choose(term[0], *if_true, *if_false)) : std::nullopt;
}

} // namespace metarel::facts
