#include "facts/domains/growth.h"

#include "facts/terms/identities.h"

#include <algorithm>

namespace metarel::facts {
namespace {

using Kind = Growth::Kind;

constexpr Growth local_growth{Kind::local};
constexpr Growth unknown_growth{Kind::unknown};

bool is_power(const Growth& growth) { return growth.kind <= Kind::power; }

/// That of a sum or a choice. Of two degrees, the higher wins in the end.
Growth either(const Growth& left, const Growth& right) {
  if (left.kind == Kind::nothing || right.kind == Kind::nothing) {
    return left.kind == Kind::nothing ? right : left;
  }
  if (!is_power(left) || !is_power(right)) {
    return unknown_growth;
  }
  return {left.kind == right.kind ? left.kind : Kind::power, std::max(left.degree, right.degree),
          left.is_rough || right.is_rough || left.degree != right.degree};
}

Growth not_additive(Growth growth) {
  growth.kind = growth.kind == Kind::additive ? Kind::power : growth.kind;
  return growth;
}

/// That of `left` times `right` to the power of `sign`.
Growth product_of(const Growth& left, const Growth& right, double sign) {
  if (right.kind <= Kind::local && is_power(left)) {
    return left;
  }
  if (left.kind <= Kind::local && sign > 0 && is_power(right)) {
    return right;
  }
  if (!is_power(left) || !is_power(right)) {
    return unknown_growth;
  }
  return {Kind::power, left.degree + (sign * right.degree), left.is_rough || right.is_rough};
}

/// That of any function of a value.
Growth function_of(const Growth& growth) {
  if (growth.kind == Kind::nothing) {
    return local_growth;
  }
  return growth.kind != Kind::unknown && growth.degree == 0 ? growth : unknown_growth;
}

Growth exponential_of(Growth growth) {
  if (is_power(growth) && growth.degree != 0) {
    growth.kind = Kind::exponential;
  }
  return growth;
}

using LoopAnswers = std::vector<std::optional<bool>>;

class GrowthRules {
public:
  GrowthRules(const Setting& setting, Fingerprints& plain, const std::vector<Order>& orders,
              const std::vector<Growth>& known, LoopAnswers& over_target)
      : setting_(setting), program_(setting.program), plain_(plain), orders_(orders), known_(known),
        over_target_(over_target) {}

  Growth of(TermId id) {
    const Term term = program_[id];
    const Growth& left = known_[term[0]];
    const Growth& right = known_[term[1]];
    switch (term.op) {
    case Op::undefined:
    case Op::constant:
      return term.number == 0 || is_sentinel(term.number) ? Growth() : local_growth;
    case Op::input:
      return setting_.is_target_length(term) ? Growth{Kind::additive, 1} : local_growth;
    case Op::iteration:
      return is_over_target(term.loop) ? Growth{Kind::power, 1, true} : local_growth;
    case Op::add:
    case Op::subtract:
      return orders_[id].joins_parts ? joined(left, right) : either(left, right);
    case Op::multiply:
    case Op::divide:
      return product_of(left, right, term.op == Op::multiply ? 1 : -1);
    case Op::minimum:
    case Op::maximum:
    case Op::absolute:
      return not_additive(either(left, right));
    case Op::less:
    case Op::less_equal:
    case Op::equal:
      return compared(term, either(left, right));
    case Op::select:
      return product_of(either(right, known_[term[2]]), function_of(left), 1);
    case Op::power:
      return raised(term, left, right);
    case Op::exponential:
      return exponential_of(left);
    case Op::logarithm:
      return left.kind == Kind::exponential ? Growth{Kind::power, left.degree, left.is_rough}
                                            : function_of(left);
    case Op::load:
      return program_[term[1]].is_data ? product_of(left, function_of(right), 1) : left;
    case Op::sort:
      return product_of(left, {Kind::power}, 1);
    case Op::store:
      return either(left, known_[term[2]]);
    case Op::fill:
      return plain_.covers(term) ? right : either(left, right);
    case Op::carried:
      return either(left, right);
    case Op::after:
      return program_[term[0]].op == Op::carried && is_over_target(term.loop) ? unknown_growth
                                                                              : left;
    case Op::scan:
    case Op::fold:
      return folded(id, term);
    default:
      return either(function_of(left), function_of(right));
    }
  }

private:
  bool is_over_target(LoopId loop) {
    const TermId trips = program_.loops()[loop].trips;
    std::optional<bool>& answer = over_target_[loop];
    if (answer || trips == undefined_term) {
      return answer.value_or(false);
    }
    const auto parts = sources_of(program_, trips, [](const Term&) { return true; });
    answer = std::ranges::any_of(parts, [&](TermId part) {
      const Term term = program_[part];
      return setting_.is_target_length(term) ||
             (term.op == Op::iteration && term.loop < loop && is_over_target(term.loop));
    });
    return *answer;
  }

  /// A peeled element belongs to the fold that it is joined with.
  static Growth joined(const Growth& left, const Growth& right) {
    return left.degree >= right.degree ? left : right;
  }

  static Growth compared(const Term& term, const Growth& both) {
    if (!is_power(both) || both.kind <= Kind::local || !term.is_data) {
      return term.is_data ? function_of(both)
                          : Growth{Kind::power, 0, both.kind > Kind::local && term.loops != 0};
    }
    return {Kind::power, 0, both.is_rough};
  }

  [[nodiscard]] Growth raised(const Term& term, const Growth& base, const Growth& exponent) const {
    if (base.kind == Kind::exponential) {
      return exponential_of(product_of({Kind::power, base.degree, base.is_rough}, exponent, 1));
    }
    if (const std::optional<double> power = program_.constant_in(term[1]);
        power && is_power(base)) {
      return not_additive({base.kind, base.degree * *power, base.is_rough});
    }
    return either(function_of(base), function_of(exponent));
  }

  Growth folded(TermId id, const Term& term) {
    const Growth& first = known_[term[0]];
    Growth element = known_[term[1]];

    const bool spans = is_over_target(term.loop);
    element.is_rough = element.is_rough && orders_[term[1]].doubt != Order::Doubt::running_mean;
    if (term.fold != Fold::sum && term.fold != Fold::product) {
      element = product_of(either(first, element), function_of(known_[term[2]]), 1);
      return spans ? product_of(element, {Kind::power}, 1) : not_additive(element);
    }
    if (spans && element.kind != Kind::nothing) {
      element = term.fold == Fold::sum
                    ? product_of(element, {Kind::additive, 1}, 1)
                    : exponential_of(product_of(function_of(element), {Kind::additive, 1}, 1));
    }
    return orders_[id].joins_parts || (term.fold == Fold::product && term[0] == one_term)
               ? element
               : either(first, element);
  }

  const Setting& setting_;
  const Program& program_;
  Fingerprints& plain_;
  const std::vector<Order>& orders_;
  const std::vector<Growth>& known_;
  LoopAnswers& over_target_;
};

} // namespace

std::vector<Growth> growths_of(const Setting& setting, Fingerprints& plain,
                               const std::vector<Order>& orders) {
  constexpr int most_rounds = 4;
  LoopAnswers over_target(setting.program.loops().size());
  return setting.solve<Growth>(most_rounds, [&](const std::vector<Growth>& known, TermId id) {
    return GrowthRules(setting, plain, orders, known, over_target).of(id);
  });
}

} // namespace metarel::facts
