#include "analysis/domains/branches.h"

#include "core/recording.h"
#include "engine/draw/arguments.h"

#include <algorithm>
#include <bitset>
#include <cmath>

namespace metarel::analysis {
namespace {

constexpr std::size_t drawn_inputs = 48;
constexpr std::size_t most_steered = 32;
constexpr std::size_t most_levers = 6;
constexpr std::size_t most_samples = 12;
constexpr std::size_t most_points = 8;
/// Exported tests spell out each sample.
constexpr std::size_t largest_sample = 48;
constexpr int secant_steps = 10;

/// What is known of one comparison.
struct Site {
  /// Whether its left side was below, equal to and above its right.
  std::bitset<3> outcomes;
  /// The input that brought the two closest without a tie.
  Values nearest;
  double distance = std::numeric_limits<double>::infinity();
  bool was_steered = false;
};

/// One number of an input.
struct Lever {
  VariableId variable = 0;
  std::size_t element = 0;
};

/// With no more digits than a threshold in the source would have.
Number shortened(Number value) {
  const Number unit = std::pow(10.0L, std::floor(std::log10(std::fabs(value))) - 5);
  return std::fabs(value) < 1e-6L ? 0 : static_cast<double>(std::rint(value / unit) * unit);
}

class Explorer {
public:
  explicit Explorer(Bench& bench)
      : bench_(bench), signature_(bench.caller().signature()), random_(bench.sources().seed()),
        sites_(bench.subject().callable->take_comparisons().size()) {}

  Branches run() {
    const engine::InputMaker& maker = bench_.sources().pool().maker();
    Values input;
    for (std::size_t count = 0; count < drawn_inputs && !sites_.empty() && !is_spent(); ++count) {
      if (maker.draw(random_, count % 2 == 0 ? engine::Variety::generic : engine::Variety::full,
                     input)) {
        visit(input, 0);
      }
    }
    keeps_samples_ = true;
    // Steering may reach comparisons that come earlier in the list.
    for (std::size_t count = 0; count < most_steered && !is_spent(); ++count) {
      const auto site = std::ranges::find_if(
          sites_, [](const Site& one) { return !one.was_steered && !one.nearest.empty(); });
      if (site == sites_.end()) {
        break;
      }
      site->was_steered = true;
      steer(static_cast<std::size_t>(site - sites_.begin()));
    }
    return std::move(found_);
  }

private:
  [[nodiscard]] bool is_spent() const { return bench_.budget().is_spent(); }

  /// Returns the difference of the operands at `watched`, or NaN if the call did not get there.
  double visit(Values& input, std::size_t watched) {
    bench_.caller().call(input, 0, reply_);
    const std::vector<Operands> compared = bench_.subject().callable->take_comparisons();
    const std::size_t size = count_numbers(input);
    if (!reply_.outcome.returned() || reply_.outcome.integer_overflow) {
      return NAN;
    }
    bool is_new = false;
    for (std::size_t index = 0; index < sites_.size(); ++index) {
      const double difference = compared[index].left - compared[index].right;
      Site& site = sites_[index];
      if (!std::isfinite(difference)) {
        continue;
      }
      const std::size_t outcome = difference < 0 ? 0 : difference == 0 ? 1 : 2;
      is_new = is_new || !site.outcomes[outcome];
      site.outcomes.set(outcome);
      if (difference != 0 && std::fabs(difference) < site.distance && size <= largest_sample) {
        site.distance = std::fabs(difference);
        site.nearest = input;
      }
    }
    if (is_new && keeps_samples_ && found_.samples.size() < most_samples) {
      Values& sample = found_.samples.emplace_back(input);
      for (VariableId id = 0; id < sample.size(); ++id) {
        sample[id] = engine::is_input(signature_.variables[id]) ? sample[id] : Value::scalar(0);
      }
    }
    return compared[watched].left - compared[watched].right;
  }

  std::vector<Lever> levers_of(const Values& input, bool scalars_only) {
    std::vector<Lever> levers;
    for (const VariableId id : signature_.data_inputs()) {
      const Variable& variable = signature_.variables[id];
      const std::size_t size = input[id].elements.size();
      if (variable.domain.choices.empty() && (!scalars_only || variable.shape == Shape::scalar)) {
        levers.push_back({id, size - 1});
        if (const std::size_t any = random_.below(size); size > 1) {
          levers.push_back({id, any});
        }
      }
    }
    levers.resize(std::min(levers.size(), most_levers));
    return levers;
  }

  void steer(std::size_t site) {
    // A comparison that has gone every way is of interest only for where it turns.
    const Values start = sites_[site].nearest;
    for (const Lever& lever : levers_of(start, sites_[site].outcomes.all())) {
      if (steer_by(lever, start, site)) {
        return;
      }
    }
  }

  /// Seeks a tie by the secant method. True if the comparison then went both ways.
  bool steer_by(const Lever& lever, Values input, std::size_t site) {
    const Variable& variable = signature_.variables[lever.variable];
    const auto difference_at = [&](Number& value) {
      value = input[lever.variable].elements[lever.element] = round_to(variable.type, value);
      const bool is_ordinary =
          value == 0 || engine::is_landmark(value) || !is_floating(variable.type);
      return is_ordinary && variable.domain.preferred.contains(value) &&
                     engine::is_valid_input(signature_, input)
                 ? visit(input, site)
                 : NAN;
    };
    const Number step = is_floating(variable.type) ? engine::least_ordinary : 1;
    Number last = input[lever.variable].elements[lever.element];
    double before = difference_at(last);
    Number value = last + std::max(std::fabs(last) / 64, step);
    double now = difference_at(value);
    if (!std::isfinite(now - before) || now == before) {
      return false;
    }
    for (int count = 0; count < secant_steps && std::isfinite(now) && now != 0 && now != before;
         ++count) {
      last = std::exchange(value, value - (now * (value - last) / (now - before)));
      value = std::fabs(value) < step / 16 ? 0 : value;
      before = std::exchange(now, difference_at(value));
    }
    Number below = value - step;
    Number above = value + step;
    const double low = difference_at(below);
    const bool turns = low * difference_at(above) < 0;
    if (turns && variable.shape == Shape::scalar && is_floating(variable.type)) {
      note_point({lever.variable, shortened(value)});
    }
    return turns;
  }

  void note_point(const laws::BranchPoint& point) {
    const auto is_near = [&](const laws::BranchPoint& known) {
      return known.variable == point.variable &&
             std::fabs(known.value - point.value) < engine::least_ordinary;
    };
    if (found_.points.size() < most_points && std::ranges::none_of(found_.points, is_near)) {
      found_.points.push_back(point);
    }
  }

  Bench& bench_;
  const Signature& signature_;
  engine::Random random_;
  std::vector<Site> sites_;
  engine::Reply reply_;
  bool keeps_samples_ = false;
  Branches found_;
};

} // namespace

Branches explore_branches(Bench& bench) { return Explorer(bench).run(); }

} // namespace metarel::analysis
