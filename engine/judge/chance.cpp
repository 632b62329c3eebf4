#include "engine/judge/chance.h"

#include "core/ranges.h"
#include "engine/evaluate/gap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

namespace metarel::engine {
namespace {

constexpr std::size_t samples_for_a_shared_seed = 16;
constexpr std::size_t samples_at_first_look = 64;
/// After each look, drawing goes on only if a statistic has reached this share of its limit. A real
/// difference doubles its share from one look to the next. To stop early never raises a false
/// alarm.
constexpr std::array<double, looks_at_a_pair> promising_shares = {{0, 0.33, 0.42, 0.55, 1}};

std::set<std::size_t> steps_in(const Term& side) {
  std::set<std::size_t> steps;
  any_term(side, [&](const Term& term) {
    if (term.kind == Term::Kind::result) {
      steps.insert(term.index);
    }
    return false;
  });
  return steps;
}

using Sample = std::vector<double>;

void add_aspects(const Value& value, bool is_single, std::vector<Sample>& aspects) {
  const std::vector<Number>& items = value.elements;
  const auto item = [&](std::size_t at) { return at < items.size() ? items[at] : 0; };
  // Items that depend on each other in another way change this sum, even where each alone is as it
  // was.
  Number sum = 0;
  for (std::size_t at = 0; at < items.size() && !is_single; ++at) {
    sum += items[at] / static_cast<Number>(at + 2);
  }
  const std::array<Number, most_aspects> all = {
      {item(0), item(1), item(2), item(items.size() - 1), sum, static_cast<Number>(items.size())}};
  aspects.resize(is_single ? 1 : most_aspects);
  for (std::size_t index = 0; index < aspects.size(); ++index) {
    aspects[index].push_back(static_cast<double>(all[index]));
  }
}

/// The most by which the share of `high` beyond any value exceeds that of `low`. Both are sorted.
double lead_of(const Sample& high, const Sample& low, double slack) {
  std::size_t lead = 0;
  for (std::size_t below = 0, at = 0; at < high.size(); ++at) {
    while (below < low.size() && low[below] < high[at] - slack) {
      ++below;
    }
    lead = std::max(lead, below > at ? below - at : 0);
  }
  return static_cast<double>(lead) / static_cast<double>(high.size());
}

double mean_of(const Sample& sample) {
  return std::accumulate(sample.begin(), sample.end(), 0.0) / static_cast<double>(sample.size());
}

class Sampler {
public:
  Sampler(Trial& trial, const Pair& pair)
      : trial_(trial), pair_(pair), law_(trial.law()), chance_(trial.caller().signature().chance),
        left_steps_(steps_in(law_.claim.left)), right_steps_(steps_in(law_.claim.right)) {
    for (const VariableId id : law_.target.on) {
      input_size_ = std::max(input_size_, magnitude_of(pair.source[id]));
    }
  }

  Judgement run() {
    trial_.contrast = {};
    const Comparator comparator = law_.claim.comparator;
    const bool is_of_each_result =
        comparator == Comparator::subset || comparator == Comparator::not_equal ||
        (comparator != Comparator::equal && (has_formula() || left_steps_ == right_steps_));
    const std::size_t shared_seeds = trial_.samples() / samples_for_a_shared_seed;
    std::size_t agreeing = 0;
    while (agreeing < shared_seeds && draw(false) && trial_.gap() != tie_gap &&
           trial_.gap() <= slack()) {
      ++agreeing;
    }
    if (progress_ != Progress::compared) {
      return progress_ == Progress::invalid              ? Judgement::invalid
             : progress_ == Progress::follow_up_rejected ? Judgement::rejected
                                                         : Judgement::unjudged;
    }
    return agreeing == shared_seeds ? Judgement::passed
           : is_of_each_result      ? Judgement::broke
                                    : compare_distributions();
  }

private:
  bool has_formula() const { return left_steps_.empty() || right_steps_.empty(); }
  Number slack() const { return trial_.tolerance_at(std::max(trial_.size(), input_size_)); }

  /// Runs the pair with new luck. False if that fails more often than not, or the budget is spent.
  bool draw(bool runs_on) {
    do {
      Disturbance disturbance;
      disturbance.luck = {combine(pair_.arrangement, ++runs_), runs_on};
      progress_ = trial_.caller().budget().is_spent() ? Progress::no_source
                                                      : trial_.run(pair_, nullptr, disturbance);
    } while (progress_ != Progress::compared && 2 * ++failures_ < runs_ + 3);
    return progress_ == Progress::compared;
  }

  /// The spread of an estimate depends on how much went into it, and only its mean is meant to
  /// obey a law. So it is where results are added up, or set against a formula.
  bool is_about_means() const {
    return left_steps_.size() != 1 || right_steps_.size() != 1 ||
           any_in(law_.steps, [&](const Step& step) {
             return step.calls_peer() || any_in(step.arguments, [&](const Step::Argument& change) {
                      return is_among(change.variable, chance_.counts) ||
                             uses(change.value, Operation::Kind::resizing);
                    });
           });
  }

  /// The sides of one run are independent, unless one call feeds both.
  bool add_sample() {
    const bool shares_call =
        left_steps_ == right_steps_ ||
        any_argument(law_, [](const Term& term) { return term.kind == Term::Kind::result; });
    if (!draw(true)) {
      return false;
    }
    if (left_.empty()) {
      is_single_ = trial_.caller().signature().variables[law_.target.of].shape == Shape::scalar &&
                   trial_.left().elements.size() == 1;
    }
    add_aspects(trial_.left(), is_single_, left_);
    if (shares_call && !draw(true)) {
      return false;
    }
    Value right = trial_.right();
    if (has_formula() && right.elements.size() == 1) {
      right.elements.assign(trial_.left().elements.size(), trial_.right().elements.front());
    }
    add_aspects(right, is_single_, right_);
    slacks_ += static_cast<double>(slack());
    return true;
  }

  /// Returns the larger statistic, as a share of its limit.
  double contrast_of(Sample left, Sample right, Contrast& contrast) const {
    const Comparator comparator = law_.claim.comparator;
    const bool may_exceed =
        comparator == Comparator::greater || comparator == Comparator::greater_equal;
    const bool may_fall_short = comparator != Comparator::equal && !may_exceed;
    const auto count = static_cast<double>(left.size());
    const double slack = slacks_ / count;
    contrast = {left.size(), 0, 0, mean_of(left), mean_of(right)};
    double squares = 0;
    double variance = 0;
    for (std::size_t at = 0; at < left.size(); ++at) {
      squares += std::pow(left[at] - right[at], 2);
      variance += (std::pow(left[at] - contrast.left_mean, 2) +
                   std::pow(right[at] - contrast.right_mean, 2)) /
                  (2 * count);
    }
    const double gap = contrast.left_mean - contrast.right_mean;
    const double excess = std::max(may_exceed ? 0 : gap, may_fall_short ? 0 : -gap) - slack;
    contrast.shift = excess > 0 ? gap / std::max(std::sqrt(variance), excess / 1e6) : 0;
    if (!is_about_means()) {
      std::sort(left.begin(), left.end());
      std::sort(right.begin(), right.end());
      contrast.distance = std::max(may_exceed ? 0 : lead_of(left, right, slack),
                                   may_fall_short ? 0 : lead_of(right, left, slack));
    }
    // Where both sides are alike, their differences are symmetric. Scaled by their own squares,
    // their sum then has a normal's tail at most, however long the tails of the results are.
    const double errors = excess > 0 ? excess * count / std::sqrt(squares) : 0;
    return std::max(contrast.distance * std::sqrt(count / 2) / chance_.distance_limit,
                    errors / chance_.shift_limit);
  }

  Judgement compare_distributions() {
    std::size_t samples = 0;
    for (std::size_t look = 0; look < looks_at_a_pair; ++look) {
      const std::size_t wanted =
          look == 0 ? samples_at_first_look : trial_.samples() << (2 * (look - 1));
      for (; samples < wanted; ++samples) {
        if (!add_sample()) {
          return Judgement::unjudged;
        }
      }
      double strongest = -1;
      for (std::size_t aspect = 0; aspect < left_.size(); ++aspect) {
        Contrast contrast;
        const double share = contrast_of(left_[aspect], right_[aspect], contrast);
        trial_.contrast = share > strongest ? contrast : trial_.contrast;
        strongest = std::max(share, strongest);
      }
      // Nothing is symmetric about a formula, and a few samples may all miss a rare large result.
      if (strongest >= 1 && (!has_formula() || look + 2 >= looks_at_a_pair)) {
        return Judgement::broke;
      }
      if (strongest < promising_shares[look]) {
        break;
      }
    }
    return Judgement::passed;
  }

  Trial& trial_;
  const Pair& pair_;
  const Law& law_;
  const Chance& chance_;
  std::set<std::size_t> left_steps_;
  std::set<std::size_t> right_steps_;
  Number input_size_ = 0;
  Progress progress_ = Progress::invalid;
  std::size_t runs_ = 0;
  std::size_t failures_ = 0;
  bool is_single_ = true;
  /// One for each aspect.
  std::vector<Sample> left_;
  std::vector<Sample> right_;
  double slacks_ = 0;
};

} // namespace

Judgement judge_by_chance(Trial& trial, const Pair& pair) { return Sampler(trial, pair).run(); }

} // namespace metarel::engine
