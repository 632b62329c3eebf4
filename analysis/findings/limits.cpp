#include "analysis/findings/limits.h"

#include "analysis/findings/breakage.h"
#include "engine/draw/arguments.h"
#include "engine/evaluate/gap.h"

#include <algorithm>
#include <cmath>

namespace metarel::analysis {
namespace {

/// A function of more is seldom one whose limits anybody relies on.
constexpr std::size_t most_inputs = 3;
constexpr Number largest_limit = 1000;
/// A result that has died away matters only if inputs of everyday size lose it.
constexpr Number largest_onset_at_zero = 1e6;
constexpr std::size_t sources_to_search = 96;
constexpr std::size_t holes_to_probe = 6;
constexpr std::size_t directions = 6;

class LimitSearch {
public:
  LimitSearch(VariableId output, Bench& bench)
      : output_(output), bench_(bench), signature_(bench.caller().signature()) {
    std::ranges::copy_if(signature_.data_inputs(), std::back_inserter(inputs_),
                         [&](VariableId id) { return is_floating(signature_.variables[id].type); });
  }

  std::optional<LostLimit> at_large_values() {
    engine::SourcePool& pool = bench_.sources().pool({.is_generic = true});
    for (std::size_t index = 0; index < 2 * directions * inputs_.size(); ++index) {
      const engine::SourcePool::Source& source = pool.at(index / 2 / inputs_.size());
      if (auto lost = source.is_valid ? far_out(source.input, inputs_[index / 2 % inputs_.size()],
                                                index % 2 == 0 ? 1 : -1)
                                      : std::nullopt) {
        return lost;
      }
    }
    return std::nullopt;
  }

  std::optional<LostLimit> at_holes() {
    std::size_t probed = 0;
    for (std::size_t index = 0; index < sources_to_search && probed < holes_to_probe; ++index) {
      const engine::SourcePool::Source& source = bench_.sources().pool().at(index);
      if (!source.is_valid || source.reply.response(output_) != engine::Response::not_finite) {
        continue;
      }
      ++probed;
      if (const std::optional<Number> limit = limit_around(source.input)) {
        return LostLimit{source.input, *limit};
      }
    }
    return std::nullopt;
  }

private:
  /// Nothing unless it is finite.
  std::optional<Value> result_at(Values input) {
    reply_.outcome.range_error = false;
    if (bench_.budget().is_spent() || !engine::is_valid_input(signature_, input)) {
      return std::nullopt;
    }
    bench_.caller().call(input, 0, reply_);
    return reply_.response(output_) == engine::Response::answered
               ? std::optional(reply_.outcome.values[output_])
               : std::nullopt;
  }

  std::optional<LostLimit> far_out(Values input, VariableId id, Number sign) {
    const std::optional<Value> ordinary = result_at(input);
    const NumberType type = signature_.variables[id].type;
    const auto result_for = [&](int exponent) {
      engine::set_number(input[id], std::ldexp(sign, exponent));
      return result_at(input);
    };
    const auto is_lost = [&](int exponent) {
      return !result_for(exponent) && reply_.outcome.returned() && reply_.outcome.range_error &&
             !reply_.declined;
    };
    int lost = std::min(largest_exponent(type), largest_exponent(NumberType::float64)) * 3 / 4;
    if (!ordinary || !is_lost(lost)) {
      return std::nullopt;
    }
    for (int kept = 0; lost - kept > 1;) {
      const int middle = (lost + kept) / 2;
      (is_lost(middle) ? lost : kept) = middle;
    }
    // An overflow may spoil results just before it makes them undefined.
    const std::optional<Value> near = result_for(lost - 2);
    const std::optional<Value> before = result_for(lost < 16 ? lost - 3 : lost / 2);
    if (!near || !before || engine::magnitude_of(*near) > largest_limit) {
      return std::nullopt;
    }
    const bool is_zero = engine::magnitude_of(*near) < engine::least_ordinary;
    const Number way = engine::distance_between(*ordinary, *near);
    engine::set_number(input[id], std::ldexp(sign, lost));
    return way > engine::least_ordinary && engine::distance_between(*near, *before) < way * 1e-5L &&
                   (!is_zero || std::ldexp(1.0L, lost) < largest_onset_at_zero)
               ? std::optional(LostLimit{input, is_zero ? 0 : engine::number_of(*near)})
               : std::nullopt;
  }

  /// The one ordinary value that results come close to from all sides.
  std::optional<Number> limit_around(const Values& hole) {
    std::optional<Value> first;
    for (std::size_t direction = 0; direction < 2 * directions; ++direction) {
      engine::Random random(direction / 4);
      Values input = hole;
      for (const VariableId id : inputs_) {
        const NumberType type = signature_.variables[id].type;
        const Number step =
            std::ldexp(direction % 2 == 0 ? 1.0L : -1.0L,
                       -(digits_of(type) / 4) - (direction % 4 < 2 ? 0 : digits_of(type) / 8));
        for (Number& element : input[id].elements) {
          element = round_to(
              type, element + (step * (random.one_in(2) ? 1 : -1) * (0.25L + random.fraction())));
        }
      }
      const std::optional<Value> result = result_at(std::move(input));
      first = first ? first : result;
      if (!result ||
          engine::distance_between(*result, *first) > engine::magnitude_of(*first) / 32) {
        return std::nullopt;
      }
    }
    const Number size = engine::magnitude_of(*first);
    return size > engine::least_ordinary && size < largest_limit
               ? std::optional(engine::number_of(*first))
               : std::nullopt;
  }

  VariableId output_;
  Bench& bench_;
  const Signature& signature_;
  std::vector<VariableId> inputs_;
  engine::Reply reply_;
};

} // namespace

std::optional<LostLimit> find_lost_limit(VariableId output, Bench& bench) {
  const Function& function = *bench.subject().function;
  const std::vector<VariableId> inputs = function.signature.data_inputs();
  const auto is_scalar = [&](VariableId id) {
    return function.signature.variables[id].shape == Shape::scalar;
  };
  if (!is_scalar(output) || inputs.size() > most_inputs ||
      !std::ranges::all_of(inputs, is_scalar)) {
    return std::nullopt;
  }
  LimitSearch search(output, bench);
  const std::optional<LostLimit> far = search.at_large_values();
  // With more inputs, a hole is mostly a degenerate case. A file's own helper need not be whole.
  return far || inputs.size() > 1 || !function.exported ? far : search.at_holes();
}

} // namespace metarel::analysis
