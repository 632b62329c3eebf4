#include "facts/domains/choice_prints.h"

#include "facts/terms/identities.h"

#include <algorithm>
#include <cmath>

namespace metarel::facts {

double ChoicePrints::ranked(Samples samples, double rank) const {
  if (!is_geometric_ || std::ranges::any_of(samples, [](auto one) { return one.value < 0; })) {
    return stand_in::order_statistic(samples, rank);
  }
  if (std::erase_if(samples, [](auto one) { return one.value == 0; }) > 0 &&
      (rank < 0 || samples.empty())) {
    return 0;
  }
  for (stand_in::Weighted& sample : samples) {
    sample.value = std::log(sample.value);
  }
  return std::exp(stand_in::order_statistic(samples, rank));
}

/// Two tests of one value cut its range in three, in whichever order they are made.
double ChoicePrints::choice(const Term& term) {
  const double weight = number(term[0]);
  if (weight == 0 || weight == 1) {
    return number(term[weight == 1 ? 1 : 2]);
  }
  const Term outer = program_[term[0]];
  for (std::size_t arm = 1; arm <= 2 && outer.op == Op::less; ++arm) {
    Term nested = program_[term[arm]];
    if (nested.op == Op::less) {
      nested = {.op = Op::select, .operands = {term[arm], one_term, zero_term}};
    }
    const Term inner = program_[nested[0]];
    for (std::size_t pair = 0; pair < 4 && nested.op == Op::select && inner.op == Op::less;
         ++pair) {
      if (outer[pair / 2] != inner[pair % 2] || !program_[outer[pair / 2]].is_data) {
        continue;
      }
      const bool leaf_is_high = (arm == 2) == (pair / 2 == 1);
      const std::size_t far = leaf_is_high == (pair % 2 == 0) ? 1 : 2;
      const double near_weight = arm == 2 ? weight : 1 - weight;
      const double far_weight = far == 1 ? number(nested[0]) : 1 - number(nested[0]);
      const double ends = stand_in::blend(near_weight / (near_weight + far_weight),
                                          number(term[3 - arm]), number(nested[far]));
      return stand_in::blend(near_weight + far_weight, ends, number(nested[3 - far]));
    }
  }
  const double if_true = number(term[1]);
  return stand_in::blend(weight, if_true, number(term[2]));
}

/// Collects the operands of nested minima or maxima. A sentinel or a repeat takes no part.
void ChoicePrints::gather(TermId id, Op op, double weight, Samples& samples) {
  const Term term = program_[id];
  const auto is_absent = [&](TermId part) {
    const double value = program_.constant_in(part).value_or(0);
    return is_sentinel(value) && (value > 0) == (op == Op::minimum);
  };
  if (term.op == op && samples.size() < most_samples_ && depth_ < deepest_term) {
    ++depth_;
    gather(term[0], op, weight, samples);
    gather(term[1], op, weight, samples);
    --depth_;
  } else if (term.op == Op::select && is_absent(term[1]) != is_absent(term[2])) {
    const double holds = number(term[0]);
    gather(term[is_absent(term[1]) ? 2 : 1], op, weight * (is_absent(term[1]) ? 1 - holds : holds),
           samples);
  } else if (const double value = number(id);
             !is_absent(id) && std::isfinite(value) &&
             std::ranges::count(samples, value, &stand_in::Weighted::value) == 0) {
    samples.push_back({value, weight});
  }
}

double ChoicePrints::extremum(const Term& term) {
  if (!term.is_data && !term.is_truth) {
    return *compute(term.op, number(term[0]), number(term[1]));
  }
  const Op other = term.op == Op::minimum ? Op::maximum : Op::minimum;
  for (std::size_t pair = 0; pair < 4; ++pair) {
    const Term inner = program_[term[pair / 2]];
    // A clamp between opposite bounds is a median.
    if (inner.op == other && !is_geometric_ &&
        number(term[1 - (pair / 2)]) == -number(inner[pair % 2])) {
      const double bound = number(inner[pair % 2]);
      return stand_in::order_statistic({{{bound}, {-bound}, {number(inner[1 - (pair % 2)]), 2}}},
                                       0);
    }
  }
  Samples samples;
  gather(term[0], term.op, 1, samples);
  gather(term[1], term.op, 1, samples);
  return ranked(std::move(samples), term.op == Op::minimum ? -1 : 1);
}

} // namespace metarel::facts
