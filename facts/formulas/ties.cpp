#include "facts/formulas/ties.h"

#include "core/lists.h"
#include "facts/formulas/directions.h"
#include "facts/formulas/prints.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace metarel::facts {
namespace {

/// An approximation is off by up to this share.
constexpr double rough = 0.05;
constexpr double exact = 1e-5;
/// One for the functions of numbers above 1, and one for those of a probability.
constexpr std::array scales = {1.0, 0.27};

/// A function from the fingerprints of its data inputs to those of one output.
class Mapping {
public:
  Mapping(Unrolled function, VariableId output)
      : inputs_(function.signature.data_inputs()),
        cone_(function.formulas, function.signature, inputs_, output),
        ranges_(ranges_from(cone_, Interval::from(barely_positive))),
        prints_(cone_, {.ranges = &ranges_}) {}

  /// An arbitrary value for each input.
  [[nodiscard]] std::vector<Prints> arguments(double scale) const {
    return mapped(inputs_, [&](VariableId id) {
      Prints value(std::min<std::size_t>(cone_.formulas.sizes[id].count(), 256));
      for (std::size_t place = 0; place < value.size(); ++place) {
        value[place] = scale * prints_.symbol(static_cast<std::uint32_t>(id), place);
      }
      return value;
    });
  }

  /// What the arguments lack is zero.
  Prints operator()(const std::vector<Prints>& arguments) {
    return prints_.with([&](std::uint32_t variable, std::size_t place) {
      const auto position =
          static_cast<std::size_t>(std::ranges::find(inputs_, variable) - inputs_.begin());
      return position < arguments.size() && place < arguments[position].size()
                 ? arguments[position][place]
                 : 0;
    });
  }

  Prints slope(std::vector<Prints> arguments) {
    constexpr double step = 1e-7;
    const Prints before = (*this)(arguments);
    std::ranges::for_each(arguments.front(), [](double& value) { value += step; });
    Prints after = (*this)(arguments);
    std::ranges::transform(after, before, after.begin(),
                           [](double high, double low) { return (high - low) / step; });
    return after;
  }

private:
  std::vector<VariableId> inputs_;
  Cone cone_;
  std::vector<Interval> ranges_;
  FormulaPrints prints_;
};

/// Whether `change` makes the second's elements of the first's, wherever both have one.
template <typename Change = std::identity>
bool agree(const Prints& first, const Prints& second, double error, Change change = {}) {
  bool is_seen = false;
  for (std::size_t place = 0; place < std::min(first.size(), second.size()); ++place) {
    const double value = change(first[place]);
    if (std::abs(value - second[place]) > error * std::abs(second[place])) {
      return false;
    }
    is_seen = is_seen || std::isfinite(value - second[place]);
  }
  return is_seen;
}

std::vector<Prints> with_first(std::vector<Prints> arguments, Prints first) {
  arguments.front() = std::move(first);
  return arguments;
}

} // namespace

std::optional<VariableId> counterpart_of(VariableId of, const Signature& f, const Signature& g) {
  const std::vector<VariableId> own = f.data_outputs();
  const std::vector<VariableId> others = g.data_outputs();
  const auto position = static_cast<std::size_t>(std::ranges::find(own, of) - own.begin());
  return others.empty() ? std::nullopt
                        : std::optional(others[std::min(position, others.size() - 1)]);
}

std::vector<Tie> ties_between(Unrolled f, VariableId of, Unrolled g) {
  const std::optional<VariableId> counterpart = counterpart_of(of, f.signature, g.signature);
  if (!counterpart || f.formulas.outputs[of].empty() || g.formulas.outputs[*counterpart].empty() ||
      f.signature.data_inputs().empty()) {
    return {Tie::unknown};
  }
  Mapping first(f, of);
  Mapping second(g, *counterpart);
  std::vector<Tie> ties;
  std::array ratios = {std::nan(""), std::nan("")};
  for (const double scale : scales) {
    const auto add = [&](Tie tie, bool holds) {
      if (holds) {
        intern(ties, tie);
      }
      return holds;
    };
    const std::vector<Prints> x = first.arguments(scale);
    const Prints fx = first(x);
    const Prints gx = second(x);
    const Prints back = second(with_first(x, fx));
    std::ignore = add(Tie::equal, agree(fx, gx, exact)) || add(Tie::near, agree(fx, gx, rough));
    add(Tie::complementary, agree(fx, gx, exact, [](double y) { return 1 - y; }));
    add(Tie::squares_to_one, agree(fx, mapped(gx, [](double y) { return y * y; }), exact,
                                   [](double y) { return 1 - (y * y); }));
    add(Tie::square, agree(fx, gx, exact, [](double y) { return y * y; }));
    add(Tie::logarithm, agree(fx, gx, exact, [](double y) { return std::log(y); }));
    add(Tie::slope, agree(fx, second.slope(x), rough));
    add(Tie::area, agree(first.slope(x), gx, rough));
    if (!add(Tie::undone, agree(back, x.front(), exact))) {
      add(Tie::undone_nearly, agree(back, x.front(), rough));
      add(Tie::stable, agree(first(with_first(x, back)), fx, exact));
    }
    // A factor shows as the same ratio at both scales.
    const std::array now = {fx.front() / gx.front(),
                            x.front().empty() ? 0 : back.front() / x.front().front()};
    add(Tie::proportional, agree({now[0]}, {ratios[0]}, exact));
    add(Tie::undone_to_scale, agree({now[1]}, {ratios[1]}, exact));
    ratios = now;
  }
  return ties;
}

std::vector<Tie> ties_in_time(Unrolled f, VariableId of) {
  const std::vector<VariableId> inputs = f.signature.data_inputs();
  if (f.formulas.outputs[of].size() < 2) {
    return {Tie::unknown};
  }
  Mapping function(f, of);
  const std::vector<Prints> x = function.arguments(1);
  const std::size_t half = f.formulas.outputs[of].size() / 2;
  std::vector<Prints> changed = x;
  std::vector<Prints> delayed = x;
  for (std::size_t position = 0; position < inputs.size(); ++position) {
    if (f.signature.variables[inputs[position]].rows == f.signature.variables[of].rows) {
      std::ranges::for_each(changed[position] | std::views::drop(half),
                            [](double& item) { item *= 2; });
      delayed[position].insert(delayed[position].begin(), 0);
    }
  }
  const Prints plain = function(x);
  const Prints after = function(changed);
  // The output is no stream of these inputs unless it keeps their pace.
  if (agree(after, plain, exact)) {
    return {};
  }
  Prints later = function(delayed);
  const bool starts_at_rest = std::abs(later.front()) < 1;
  later.erase(later.begin());
  std::vector<Tie> ties;
  if (agree(after, {plain.begin(), plain.begin() + static_cast<std::ptrdiff_t>(half)}, exact)) {
    ties.push_back(Tie::causal);
  }
  if (starts_at_rest && agree(later, plain, rough)) {
    ties.push_back(Tie::delays);
  }
  return ties;
}

} // namespace metarel::facts
