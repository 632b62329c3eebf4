#include "analysis/domains/values.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace metarel::analysis {
namespace {

constexpr std::size_t most_anchors = 6;
constexpr std::array<Number, 13> rungs = {-1000, -100, -10, -2, -1,  -0.5, 0,
                                          0.5,   1,    2,   10, 100, 1000};

/// Good probes, to be changed one thing at a time.
using Anchors = std::vector<const Probe*>;

template <class Test> Anchors anchors_where(const Probes& probes, Test test) {
  Anchors anchors;
  for (const Probe& probe : probes) {
    if (probe.fate == Fate::good && test(probe)) {
      anchors.push_back(&probe);
    }
  }
  // Spread over the probes, which start plain and grow varied.
  Anchors spread;
  for (std::size_t at = 0; at < std::min(anchors.size(), most_anchors); ++at) {
    spread.push_back(anchors[at * anchors.size() / std::min(anchors.size(), most_anchors)]);
  }
  return spread;
}

template <class Change> bool always_rejects(Prober& prober, const Anchors& anchors, Change change) {
  return anchors.size() >= 2 && std::ranges::all_of(anchors, [&](const Probe* anchor) {
           Values input = anchor->input;
           change(input);
           return !prober.is_spent() && prober.call(std::move(input)).fate == Fate::rejected;
         });
}

void learn_ordering(Prober& prober, const Probes& probes, VariableId lower, VariableId upper) {
  std::size_t rejected = 0;
  for (const Probe& probe : probes) {
    if (probe.number(lower) > probe.number(upper) && probe.fate != Fate::rejected) {
      return;
    }
    rejected += probe.number(lower) > probe.number(upper) ? 1U : 0U;
  }
  Signature& signature = prober.signature();
  const Anchors anchors = anchors_where(
      probes, [&](const Probe& probe) { return probe.number(lower) < probe.number(upper); });
  // A bound on one of the two would also make swapped inputs fail, but then their ranges part.
  const auto by = [](VariableId id) {
    return [id](const Probe* probe) { return probe->number(id); };
  };
  const bool overlap =
      !anchors.empty() && (*std::ranges::max_element(anchors, {}, by(lower)))->number(lower) >
                              (*std::ranges::min_element(anchors, {}, by(upper)))->number(upper);
  const bool is_needed = signature.variables[lower].role == Role::length
                             ? rejected >= 6
                             : overlap && always_rejects(prober, anchors, [&](Values& input) {
                                 std::swap(input[lower], input[upper]);
                               });
  if (is_needed && std::ranges::count(signature.orderings, Ordering{lower, upper}) == 0) {
    signature.orderings.push_back({lower, upper});
  }
}

void learn_orderings(Prober& prober, const Probes& probes) {
  const std::vector<Variable>& variables = prober.signature().variables;
  for (VariableId lower = 0; lower < variables.size(); ++lower) {
    for (VariableId upper = 0; upper < variables.size(); ++upper) {
      const Variable& first = variables[lower];
      const Variable& second = variables[upper];
      if (lower != upper && !first.stands_apart && !second.stands_apart && is_input(first) &&
          is_input(second) && first.role == second.role && first.shape == Shape::scalar &&
          second.shape == Shape::scalar &&
          (first.role == Role::length || (first.role == Role::data && first.type == second.type))) {
        learn_ordering(prober, probes, lower, upper);
      }
    }
  }
}

void learn_sortedness(Prober& prober, const Probes& probes, VariableId id) {
  const auto is_sorted = [id](const Probe& probe) {
    return std::ranges::is_sorted(probe.input[id].elements);
  };
  if (std::ranges::any_of(probes, [&](const Probe& probe) {
        return probe.fate == Fate::good && probe.input[id].elements.size() > 2 && !is_sorted(probe);
      })) {
    return;
  }
  const Anchors anchors = anchors_where(probes, [&](const Probe& probe) {
    return is_sorted(probe) && probe.input[id].elements.front() < probe.input[id].elements.back();
  });
  if (always_rejects(prober, anchors,
                     [id](Values& input) { std::ranges::reverse(input[id].elements); })) {
    const bool is_strict = always_rejects(
        prober, anchors, [id](Values& input) { input[id].elements[1] = input[id].elements[0]; });
    prober.signature().variables[id].domain.order =
        is_strict ? Order::strictly_ascending : Order::ascending;
  }
}

/// Climbs from one end of the ordinary magnitudes until some anchor accepts the value.
class Ladder {
public:
  Ladder(Prober& prober, const Probes& probes, VariableId id)
      : prober_(prober), probes_(probes), id_(id), variable_(prober.signature().variables[id]),
        step_(is_floating(variable_.type) ? engine::least_ordinary : 1),
        anchors_(anchors_where(
            probes, [id](const Probe& probe) { return probe.input[id].elements.size() > 1; })) {
    if (anchors_.empty()) {
      anchors_ = anchors_where(probes, [](const Probe&) { return true; });
    }
    const std::vector<Variable>& variables = prober.signature().variables;
    is_only_input_ =
        variable_.shape == Shape::scalar && std::ranges::count_if(variables, is_input) == 1;
    anchors_.resize(is_only_input_ ? std::min<std::size_t>(anchors_.size(), 1) : anchors_.size());
  }

  /// `side` is -1 for the lowest value and 1 for the highest.
  void learn_bound(int side) {
    was_rejected_ = false;
    is_about_size_ = false;
    std::optional<Number> failing;
    std::optional<Number> working;
    for (const Number rung : rungs_from(side)) {
      if (works(rung)) {
        working = rung;
        break;
      }
      failing = rung;
    }
    if (!failing || !working) {
      return;
    }
    while (std::fabs(*working - *failing) > step_) {
      const Number middle = std::floor((*working + *failing) / 2 / step_) * step_;
      if (middle == *working || middle == *failing) {
        break;
      }
      (works(middle) ? working : failing) = middle;
    }
    if (is_credible(*working, side)) {
      Range& range = was_rejected_ ? variable_.domain.allowed : variable_.domain.preferred;
      (side < 0 ? range.lowest : range.highest) = *working + 0;
    }
  }

private:
  [[nodiscard]] std::vector<Number> rungs_from(int side) const {
    std::vector<Number> all(rungs.begin(), rungs.end());
    // The domain may lie between two rungs.
    all.push_back(std::floor(anchors_.front()->input[id_].elements.front() / step_) * step_);
    std::erase_if(all, [&](Number rung) {
      return round_to(variable_.type, rung) != rung || !variable_.domain.allowed.contains(rung) ||
             !variable_.domain.preferred.contains(rung);
    });
    std::ranges::sort(all,
                      [side](Number first, Number second) { return first * side > second * side; });
    return all;
  }

  bool works(Number number) {
    bool tried = false;
    for (const Probe* anchor : anchors_) {
      Values input = anchor->input;
      std::vector<Number>& elements = input[id_].elements;
      elements[elements.size() / 2] = number;
      if (variable_.domain.order != Order::any) {
        std::ranges::sort(elements);
      }
      if (prober_.is_spent() || !engine::is_valid_input(prober_.signature(), input)) {
        continue;
      }
      const Probe probe = prober_.call(std::move(input));
      if (!probe.is_bad()) {
        return true;
      }
      tried = true;
      was_rejected_ = was_rejected_ || probe.fate == Fate::rejected;
      is_about_size_ = probe.ending() == Ending::timed_out || probe.reply.outcome.integer_overflow;
    }
    return !tried;
  }

  /// A bound that depends on the other inputs, as that of sqrt(x + y) does, lies at no landmark.
  [[nodiscard]] bool is_credible(Number bound, int side) const {
    const auto is_near = [&](Number mark) {
      return std::fabs(std::fabs(bound) - std::fabs(mark)) <= step_;
    };
    const bool is_landmark =
        is_near(0) || is_near(1) || std::ranges::any_of(prober_.function().constants, is_near);
    return (is_landmark || is_only_input_ || is_about_size_) &&
           std::ranges::none_of(probes_, [&](const Probe& probe) {
             // An early return for one item proves nothing about the others.
             const bool is_lone_item =
                 variable_.shape != Shape::scalar && probe.input[id_].elements.size() == 1;
             return probe.fate == Fate::good && !is_lone_item &&
                    std::ranges::any_of(probe.input[id_].elements, [&](Number element) {
                      return (element - bound) * side >= step_;
                    });
           });
  }

  Prober& prober_;
  const Probes& probes_;
  VariableId id_;
  Variable& variable_;
  Number step_;
  Anchors anchors_;
  bool is_only_input_ = false;
  bool was_rejected_ = false;
  bool is_about_size_ = false;
};

struct Tameness {
  Range arrays;
  Range scalars;
};

Function tamed(Function function, const Tameness& tameness, bool sorted, bool blocks) {
  for (Variable& variable : function.signature.variables) {
    Domain& domain = variable.domain;
    if (variable.role == Role::length && blocks && domain.choices.empty() &&
        domain.allowed.contains(8)) {
      domain.choices = {8};
    }
    if (variable.role != Role::data || domain.allowed != Range{}) {
      continue;
    }
    domain.preferred = !is_floating(variable.type)       ? Range{1, 8}
                       : variable.shape == Shape::scalar ? tameness.scalars
                                                         : tameness.arrays;
    if (sorted && variable.shape == Shape::array) {
      domain.order = Order::strictly_ascending;
    }
  }
  return function;
}

} // namespace

bool search_for_good_inputs(Prober& prober, Probes& found) {
  constexpr Range small = {1, 8};
  constexpr Range unit = {0.0625, 0.9375};
  for (const bool blocks : {false, true}) {
    for (const bool sorted : {false, true}) {
      for (const Tameness& tameness :
           {Tameness{small, small}, Tameness{unit, unit}, Tameness{small, unit}}) {
        Probes probes = prober.sample(tamed(prober.function(), tameness, sorted, blocks), 10, 0);
        const bool suffices = count_of(probes, Fate::good) >= 8;
        std::ranges::move(probes, std::back_inserter(found));
        if (suffices) {
          return true;
        }
      }
    }
  }
  return false;
}

void learn_value_domain(Prober& prober, const Probes& probes) {
  if (count_of(probes, Fate::good) == 0) {
    return;
  }
  const bool rejects = count_of(probes, Fate::rejected) > 0;
  if (rejects) {
    learn_orderings(prober, probes);
  }
  for (const VariableId id : prober.signature().data_inputs()) {
    const Variable& variable = prober.signature().variables[id];
    if (rejects && variable.shape == Shape::array && variable.domain.order == Order::any) {
      learn_sortedness(prober, probes, id);
    }
    if (variable.domain.choices.empty()) {
      Ladder ladder(prober, probes, id);
      ladder.learn_bound(-1);
      ladder.learn_bound(1);
    }
  }
}

} // namespace metarel::analysis
