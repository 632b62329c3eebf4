#include "analysis/findings/regions.h"

#include "engine/draw/arguments.h"
#include "engine/evaluate/gap.h"

#include <algorithm>
#include <cmath>

namespace metarel::analysis {
namespace {

using engine::number_of;
using Regions = std::vector<Region>;
using InputTest = std::function<bool(const Values&)>;

constexpr std::size_t fewest_breaks = 3;
constexpr std::size_t fewest_passes_outside = 6;
constexpr double least_share_inside = 0.5;
constexpr double greatest_share_outside = 0.03;
/// Short inputs satisfy many relations for no deeper reason.
constexpr Number longest_short_input = 3;

void add_for_source(Regions& regions, RegionKind kind, Condition condition, const InputTest& test) {
  regions.push_back({kind, std::move(condition),
                     [test](const Observation& seen) { return test(seen.pair.source); }});
}

void add_for_either_call(Regions& regions, RegionKind kind, Condition condition,
                         const InputTest& test) {
  regions.push_back({kind, std::move(condition), [test](const Observation& seen) {
                       return test(seen.pair.source) || test(seen.follow_up);
                     }});
}

/// The function's own constants, and the place where the observations part, as a round number.
std::vector<Number> thresholds(const Function& function, std::span<const Observation> observations,
                               const std::function<Number(const Observation&)>& measure) {
  std::vector<Number> all = {1};
  for (const Number constant : function.constants) {
    if (std::fabs(constant) >= 1e-3 && std::fabs(constant) <= 1e5 &&
        std::ranges::count(all, std::fabs(constant)) == 0) {
      all.push_back(std::fabs(constant));
    }
  }
  Number least_broken = std::numeric_limits<Number>::infinity();
  for (const Observation& seen : observations) {
    least_broken = seen.broke ? std::min(least_broken, measure(seen)) : least_broken;
  }
  // Listed last, so that it is chosen only if it is clearly better than a constant.
  if (std::isfinite(least_broken) && least_broken > 0) {
    const Number unit = std::pow(10.0L, std::floor(std::log10(least_broken)) - 1);
    all.push_back(static_cast<double>((std::ceil(least_broken / unit) - 1) * unit));
  }
  return all;
}

void add_length_regions(Regions& regions, const Function& function, VariableId id,
                        std::span<const Observation> observations) {
  using enum Condition::Kind;
  const auto leaves = [id](int block, int left) -> InputTest {
    return
        [=](const Values& input) { return static_cast<int>(number_of(input[id])) % block == left; };
  };
  for (const int parity : {0, 1}) {
    const Condition condition{parity == 0 ? even : odd, id};
    add_for_source(regions, RegionKind::length_parity, condition, leaves(2, parity));
    add_for_either_call(regions, RegionKind::length_parity, condition, leaves(2, parity));
  }
  for (const int block : {3, 4, 8, 16}) {
    const auto add = [&](Condition::Kind kind, int left, const InputTest& test) {
      add_for_either_call(regions, RegionKind::length_block,
                          {kind, id, static_cast<Number>(block), Extent::fixed(left)}, test);
    };
    add(no_multiple, 0, std::not_fn(leaves(block, 0)));
    for (int left = 0; left < (block <= 4 ? block : 1); ++left) {
      add(left == 0 ? multiple : remainder, left, leaves(block, left));
    }
  }
  const Number limit =
      thresholds(function, observations, [id](const Observation& seen) {
        return std::max(number_of(seen.pair.source[id]), number_of(seen.follow_up[id]));
      }).back();
  add_for_either_call(regions,
                      limit > longest_short_input + 1 ? RegionKind::long_input : RegionKind::other,
                      {above, id, std::floor(limit)},
                      [=](const Values& input) { return number_of(input[id]) > limit; });
}

void add_layout_regions(Regions& regions, const Signature& signature) {
  using enum Condition::Kind;
  const std::vector<Variable>& variables = signature.variables;
  for (VariableId id = 0; id < variables.size(); ++id) {
    const Variable& variable = variables[id];
    for (VariableId other = id + 1; variable.role == Role::stride && other < variables.size();
         ++other) {
      if (variables[other].role == Role::stride) {
        add_for_source(regions, RegionKind::layout, {differs, id, 0, Extent::of(other)},
                       [=](const Values& input) { return input[id] != input[other]; });
      }
    }
    if (variable.role == Role::stride) {
      add_for_source(regions, RegionKind::layout, {above, id, 1},
                     [id](const Values& input) { return number_of(input[id]) > 1; });
    }
    if (variable.shape == Shape::matrix && variable.is_read()) {
      add_for_source(regions, RegionKind::not_square, {not_square, id},
                     [id](const Values& input) { return input[id].rows() != input[id].columns; });
    }
    if (variable.shape == Shape::matrix && variable.stride) {
      const Extent line = variable.column_major ? variable.rows : variable.columns;
      const VariableId leading = *variable.stride;
      add_for_either_call(
          regions, RegionKind::layout, {exceeds, leading, 0, line}, [=](const Values& input) {
            return number_of(input[leading]) > static_cast<Number>(line.evaluate(input));
          });
    }
    for (const Number choice :
         variable.role == Role::mode ? variable.domain.choices : std::vector<Number>{}) {
      add_for_source(regions, RegionKind::other, {equal, id, choice},
                     [=](const Values& input) { return number_of(input[id]) == choice; });
    }
  }
}

void add_array_regions(Regions& regions, VariableId id) {
  using enum Condition::Kind;
  const auto most = [id](const Values& input) { return std::ranges::max(input[id].elements); };
  const auto least = [id](const Values& input) { return std::ranges::min(input[id].elements); };
  const auto add_sign = [&](RegionKind region, Condition::Kind kind, const InputTest& test) {
    add_for_either_call(regions, region, {kind, id}, test);
  };
  add_sign(RegionKind::one_sign, all_negative, [=](const Values& all) { return most(all) < 0; });
  add_sign(RegionKind::one_sign, none_positive, [=](const Values& all) { return most(all) <= 0; });
  add_sign(RegionKind::one_sign, all_positive, [=](const Values& all) { return least(all) > 0; });
  add_sign(RegionKind::other, some_negative, [=](const Values& all) { return least(all) < 0; });
  for (const bool is_last : {false, true}) {
    const auto end = [=](const Values& input) {
      return is_last ? input[id].elements.back() : input[id].elements.front();
    };
    const auto add = [&](Condition::Kind kind, const InputTest& test) {
      add_for_either_call(regions, RegionKind::extreme_end,
                          {.kind = kind, .variable = id, .is_last = is_last}, test);
    };
    add(end_largest, [=](const Values& all) { return end(all) == most(all); });
    add(end_smallest, [=](const Values& all) { return end(all) == least(all); });
    add(end_extreme,
        [=](const Values& all) { return end(all) == most(all) || end(all) == least(all); });
    add(end_largest_in_magnitude,
        [=](const Values& all) { return std::fabs(end(all)) == engine::magnitude_of(all[id]); });
  }
}

void add_value_regions(Regions& regions, const Function& function, VariableId id,
                       std::span<const Observation> observations) {
  using enum Condition::Kind;
  const Variable& variable = function.signature.variables[id];
  if (variable.shape == Shape::scalar) {
    add_for_either_call(regions, RegionKind::other, {below, id, 0},
                        [id](const Values& input) { return number_of(input[id]) < 0; });
  } else {
    add_array_regions(regions, id);
  }
  const auto largest = [id](const Observation& seen) {
    return std::max(engine::magnitude_of(seen.pair.source[id]),
                    engine::magnitude_of(seen.follow_up[id]));
  };
  for (const Number limit : thresholds(function, observations, largest)) {
    // Integers from -1 to 1 satisfy many relations for no deeper reason.
    const bool is_telling = is_floating(variable.type) || limit > 1;
    regions.push_back({is_telling ? RegionKind::large_values : RegionKind::other,
                       {magnitude_above, id, limit},
                       [=](const Observation& seen) {
                         // The threshold itself may lie on either side.
                         return largest(seen) > limit || (largest(seen) == limit && seen.broke);
                       }});
    add_for_either_call(
        regions, RegionKind::other, {magnitude_below, id, limit},
        [=](const Values& input) { return engine::magnitude_of(input[id]) < limit; });
  }
}

/// The share of the pairs within the region that broke, or nothing if it does not explain them.
std::optional<double> sharpness_of(const Region& region, std::span<const Observation> observations,
                                   const std::function<bool(const Observation&)>& is_short) {
  std::size_t inside = 0;
  std::size_t broke_inside = 0;
  std::size_t broke_outside = 0;
  std::size_t passed_outside = 0;
  for (const Observation& seen : observations) {
    const bool tells = seen.broke || !is_short(seen) || region.kind == RegionKind::other;
    if (region.contains(seen)) {
      inside += tells ? 1U : 0U;
      broke_inside += seen.broke ? 1U : 0U;
    } else {
      (seen.broke ? broke_outside : passed_outside) += tells ? 1U : 0U;
    }
  }
  const double share =
      static_cast<double>(broke_inside) / static_cast<double>(std::max<std::size_t>(inside, 1));
  if (broke_inside < fewest_breaks || passed_outside < fewest_passes_outside ||
      share < least_share_inside ||
      static_cast<double>(broke_outside) >
          greatest_share_outside * static_cast<double>(std::min(passed_outside, broke_inside))) {
    return std::nullopt;
  }
  return share;
}

} // namespace

std::optional<Region> find_region(std::span<const Observation> observations, const Law& relation,
                                  const Function& function) {
  const Signature& signature = function.signature;
  Regions regions;
  add_layout_regions(regions, signature);
  std::vector<VariableId> lengths;
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (engine::is_input(variable) &&
        (variable.role == Role::length || variable.role == Role::window)) {
      add_length_regions(regions, function, id, observations);
    }
    if (engine::is_input(variable) && variable.role == Role::length) {
      lengths.push_back(id);
    }
  }
  for (const VariableId id : relation.target.on) {
    add_value_regions(regions, function, id, observations);
  }
  const auto is_short = [&](const Observation& seen) {
    return !lengths.empty() && std::ranges::all_of(lengths, [&](VariableId id) {
      return number_of(seen.pair.source[id]) < longest_short_input;
    });
  };
  // A later region has to be clearly sharper, as the list starts with the plainer ones.
  constexpr double clear_lead = 0.03;
  std::optional<Region> best;
  for (Region& region : regions) {
    if (const auto sharpness = sharpness_of(region, observations, is_short);
        sharpness && (!best || *sharpness > best->sharpness + clear_lead)) {
      region.sharpness = *sharpness;
      best = std::move(region);
    }
  }
  return best;
}

} // namespace metarel::analysis
