#pragma once

#include "core/signature.h"
#include "engine/draw/random.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace metarel::engine {

/// The smallest magnitude above zero that counts as ordinary.
constexpr double least_ordinary = two_to(-10);

/// Whether inputs are drawn at and around this constant of a function's code. The others are
/// sentinels and tolerances, rather than thresholds on ordinary data.
[[nodiscard]] bool is_landmark(Number constant);

/// What the numbers of one variable have in common.
struct NumberStyle {
  enum class Signs : std::uint8_t { both, positive, negative };

  /// The largest magnitude, or zero for a mix of all ordinary magnitudes.
  double magnitude = 8;
  /// Added to each number, for values that cluster away from zero.
  double centre = 0;
  Signs signs = Signs::both;
  /// Whole numbers, which often tie.
  bool whole = false;
  /// Over all of a range that has two ends.
  bool spreads = false;

  [[nodiscard]] static NumberStyle draw(Random& random);
  /// Small whole numbers, which make readable counterexamples.
  [[nodiscard]] static NumberStyle plain(Random& random);
  [[nodiscard]] static NumberStyle generic(Random& random);
};

/// Draws the numbers of one variable. They lie on a binary grid that leaves spare digits, so that
/// adding a shift or multiplying by a scale does not round.
class NumberMaker {
public:
  NumberMaker(NumberType type, Range range, const std::vector<Number>& constants,
              Encoding encoding = {});

  [[nodiscard]] Number draw(Random& random, const NumberStyle& style) const;
  /// Zero, one, a constant of the function or a bound of the range, or a neighbour of these.
  [[nodiscard]] Number landmark(Random& random) const;
  /// The number itself if it is within the range, and otherwise one like it that is.
  [[nodiscard]] Number fold(Random& random, double number) const;

  [[nodiscard]] bool contains(double number) const {
    return number >= lowest_ && number <= highest_;
  }
  [[nodiscard]] bool is_empty() const { return lowest_ > highest_; }
  /// The least difference between two ordinary values.
  [[nodiscard]] double step() const {
    return is_floating(type_) ? std::max(grid_, least_ordinary) : 1;
  }

private:
  [[nodiscard]] double snap(double number) const;

  [[nodiscard]] Number draw_bits(Random& random, const NumberStyle& style) const;
  [[nodiscard]] Number draw_fixed_point(Random& random, const NumberStyle& style,
                                        double magnitude) const;

  NumberType type_;
  Encoding encoding_;
  double grid_;
  double lowest_;
  double highest_;
  std::vector<double> landmarks_;
};

} // namespace metarel::engine
