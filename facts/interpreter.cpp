#include "facts/interpreter.h"

#include "facts/domains/projection.h"
#include "facts/domains/slope.h"

#include <algorithm>
#include <cmath>

namespace metarel::facts {
namespace {

/// The least that a positive input is taken to be.
bool target_has(const Setting& setting, Shape shape) {
  return std::ranges::any_of(setting.target.on, [&](VariableId id) {
    return setting.signature.variables[id].shape == shape;
  });
}

Course course_of(Trend trend) {
  if (trend.rises == trend.falls) {
    return trend.rises ? Course::unknown
                       : (trend.guessed ? Course::probably_steady : Course::steady);
  }
  if (trend.guessed) {
    return trend.rises ? Course::probably_rises : Course::probably_falls;
  }
  return trend.rises ? Course::rises : Course::falls;
}

Arrangement arrangement_of(const Order& order) {
  if (order.site_count > 0) {
    if (order.count > 1) {
      return Arrangement::some_elements;
    }
    return order.sites[0].loops != 0 ? Arrangement::element : Arrangement::fixed_element;
  }
  if (order.follows && order.doubt <= Order::Doubt::ties) {
    return Arrangement::follows;
  }
  if (order.doubt == Order::Doubt::none) {
    return Arrangement::same;
  }
  return static_cast<Arrangement>(static_cast<int>(Arrangement::same_but_for_ties) +
                                  static_cast<int>(order.doubt) - 1);
}

Repetition repetition_of(const Growth& growth, const Order& order) {
  const bool is_ordered = order.site_count > 0 || order.doubt > Order::Doubt::running_mean;
  if (growth.kind == Growth::Kind::unknown) {
    return Repetition::unknown;
  }
  if (growth.kind <= Growth::Kind::local) {
    return Repetition::local;
  }
  if (growth.kind == Growth::Kind::exponential || (growth.degree != 0 && growth.degree != 1)) {
    return growth.degree > 0 ? Repetition::grows : Repetition::shrinks;
  }
  if (growth.is_rough) {
    return growth.degree == 0 ? Repetition::nearly_same : Repetition::nearly_doubles;
  }
  if (is_ordered) {
    return growth.degree == 0 ? Repetition::ordered_same : Repetition::ordered_adds;
  }
  if (growth.degree == 0) {
    return Repetition::same;
  }
  return growth.kind == Kind::additive ? Repetition::adds : Repetition::doubles;
}

std::optional<Ingredient> ingredient_in(const Term& term) {
  switch (term.op) {
  case Op::fold:
    return static_cast<Ingredient>(static_cast<int>(Ingredient::sum) + static_cast<int>(term.fold));
  case Op::sort:
    return Ingredient::sort;
  case Op::scan:
    return Ingredient::running_fold;
  case Op::carried:
    return Ingredient::recurrence;
  case Op::select:
    return Ingredient::choice;
  case Op::floor:
  case Op::round:
  case Op::remainder:
    return Ingredient::rounding;
  case Op::sine:
  case Op::cosine:
    return Ingredient::periodic;
  case Op::logarithm:
  case Op::power:
    return Ingredient::logarithm;
  case Op::opaque:
  case Op::commutative:
    return Ingredient::unknown_call;
  default:
    return std::nullopt;
  }
}

void add_ingredients(const Setting& setting, const Summary& summary, TermId id,
                     std::vector<Fact>& facts) {
  const auto add = [&](bool applies, Ingredient ingredient) {
    if (applies) {
      facts.push_back(fact(Aspect::ingredient, ingredient));
    }
  };
  for (const TermId part :
       sources_of(setting.program, id, [](const Term& term) { return term.is_data; })) {
    const std::optional<Ingredient> ingredient = ingredient_in(setting.program[part]);
    add(ingredient && setting.has_target(part), ingredient.value_or(Ingredient::sum));
  }
  add(!setting.has_target(id), Ingredient::no_target);
  add(setting.has_others(id), Ingredient::other_data);
  add(!summary.guards.empty(), Ingredient::guard);
  add(summary.ignores_epsilon, Ingredient::epsilon);
  add(summary.ignores_short_input, Ingredient::short_input);
}

} // namespace

Interpreter::Interpreter(const Setting& setting)
    : setting_(setting), symmetry_(setting),
      has_array_(target_has(setting, Shape::array) || target_has(setting, Shape::matrix)) {
  if (has_array_) {
    orders_ = orders_of(setting, symmetry_.plain(), Axis::items);
  }
}

const std::vector<Interval>& Interpreter::ranges(Move move, bool others_are_positive) {
  const bool inverts = move == Move::invert;
  std::vector<Interval>& known = ranges_.at((inverts ? 2U : 0U) + (others_are_positive ? 1U : 0U));
  if (known.empty()) {
    known = intervals_of(setting_, symmetry_.plain(), Interval::from(inverts ? barely_positive : 1),
                         others_are_positive ? Interval::from(barely_positive) : Interval::all());
  }
  return known;
}

Degree Interpreter::degree(TermId id) {
  const std::optional<double> degree = symmetry_.degree(id);
  if (!degree) {
    return symmetry_.logarithmic_growth(id) != 0 ? Degree::logarithmic : Degree::none;
  }
  if (*degree < 0 || *degree > 2) {
    return *degree < 0 ? Degree::negative : Degree::higher;
  }
  if (*degree != std::floor(*degree)) {
    return Degree::fractional;
  }
  return static_cast<Degree>(static_cast<int>(Degree::zero) + static_cast<int>(*degree));
}

Course Interpreter::course_by_halves(TermId id) {
  const Interval before = ranges(Move::shift, false)[id];
  const Interval after =
      intervals_of(setting_, symmetry_.plain(), {barely_positive, 1}, Interval::all())[id];
  const Mirror mirror = setting_.has_others(id) ? Mirror::unknown : symmetry_.inversion(id);
  if (mirror == Mirror::same) {
    return Course::steady;
  }
  if (after.high <= before.low || (mirror == Mirror::negates && before.low >= 0) ||
      (mirror == Mirror::inverts && before.low >= 1)) {
    return Course::falls;
  }
  return after.low >= before.high ? Course::rises : Course::unknown;
}

/// For a function of one number, scaling up is a shift up and inversion a shift down.
Course Interpreter::course_by_slope(TermId id, Move move) {
  const auto sums_up = [&](TermId part) { return setting_.program[part].op == Op::fold; };
  const bool is_single =
      setting_.target.on.size() == 1 &&
      (!has_array_ || (orders_[id].follows && std::ranges::none_of(setting_.live, sums_up)));
  if (move == Move::append || (move != Move::shift && !is_single)) {
    return Course::unknown;
  }
  const Interval slope = slopes_of(setting_, ranges(move, false))[id];
  if (slope.is_empty() || (slope.low >= 0) == (slope.high <= 0)) {
    return Course::unknown;
  }
  return (slope.low >= 0) == (move != Move::invert) ? Course::probably_rises
                                                    : Course::probably_falls;
}

Course Interpreter::course(TermId id, Move move) {
  const Course plain = course_of(trends_of(setting_, symmetry_, ranges(move, false), move)[id]);
  if (plain != Course::unknown) {
    return plain;
  }
  if (const Course other = move == Move::invert ? course_by_halves(id) : Course::unknown;
      other != Course::unknown) {
    return other;
  }
  if (const Course other = course_by_slope(id, move); other != Course::unknown) {
    return other;
  }
  const Trend trend = setting_.has_others(id)
                          ? trends_of(setting_, symmetry_, ranges(move, true), move)[id]
                          : Trend();
  if (trend.rises == trend.falls) {
    return Course::unknown;
  }
  return trend.rises ? Course::rises_if_positive : Course::falls_if_positive;
}

std::vector<Fact> Interpreter::brief_facts(TermId id) {
  std::vector<Fact> facts = {fact(Aspect::degree, degree(id)),
                             fact(Aspect::shift, symmetry_.shift(id)),
                             fact(Aspect::negation, symmetry_.parity(id)),
                             fact(Aspect::sign_from_one, sign_in(ranges(Move::shift, false)[id]))};
  if (has_array_) {
    facts.push_back(fact(Aspect::order, arrangement_of(orders_[id])));
  }
  return facts;
}

void Interpreter::add_array_facts(TermId id, std::vector<Fact>& facts) {
  Fingerprints& plain = symmetry_.plain();
  const Arrangement arrangement = arrangement_of(orders_[id]);
  facts.push_back(fact(Aspect::order, arrangement));
  facts.push_back(fact(Aspect::reversal, arrangement == Arrangement::same
                                             ? Mirror::same
                                             : symmetry_.mirror(id, {.reverses = true})));
  if (!setting_.program[id].is_array) {
    facts.push_back(fact(Aspect::append_trend, course(id, Move::append)));
    facts.push_back(
        fact(Aspect::growth, repetition_of(growths_of(setting_, plain, orders_)[id], orders_[id])));
  }
  if (target_has(setting_, Shape::matrix)) {
    facts.push_back(
        fact(Aspect::row_order, arrangement_of(orders_of(setting_, plain, Axis::rows)[id])));
    facts.push_back(
        fact(Aspect::column_order, arrangement_of(orders_of(setting_, plain, Axis::columns)[id])));
  }
}

std::vector<Fact> Interpreter::output_facts(TermId id, const Summary& summary) {
  const Interval range =
      intervals_of(setting_, symmetry_.plain(), Interval::all(), Interval::all())[id];
  std::vector<Fact> facts = {fact(Aspect::degree, degree(id)),
                             fact(Aspect::shift, symmetry_.shift(id)),
                             fact(Aspect::negation, symmetry_.mirror(id, {.scale = -1})),
                             fact(Aspect::inversion, symmetry_.inversion(id)),
                             fact(Aspect::linearity, symmetry_.is_linear(id)),
                             fact(Aspect::sign, sign_in(range)),
                             fact(Aspect::sign_from_one, sign_in(ranges(Move::shift, false)[id])),
                             fact(Aspect::shift_trend, course(id, Move::shift)),
                             fact(Aspect::scale_trend, course(id, Move::scale)),
                             fact(Aspect::inversion_trend, course(id, Move::invert))};
  if (!setting_.target.swaps.empty()) {
    facts.push_back(fact(Aspect::swap, symmetry_.mirror(id, {.swaps = true})));
  }
  if (has_array_) {
    add_array_facts(id, facts);
  }
  if (has_array_ == setting_.program[id].is_array) {
    facts.push_back(fact(Aspect::projection, projection_of(setting_, symmetry_, orders_, id)));
  }
  add_ingredients(setting_, summary, id, facts);
  std::ranges::sort(facts);
  facts.erase(std::unique(facts.begin(), facts.end()), facts.end());
  return facts;
}

} // namespace metarel::facts
