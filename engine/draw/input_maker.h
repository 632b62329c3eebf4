#pragma once

#include "core/law.h"
#include "core/signature.h"
#include "engine/draw/numbers.h"
#include "engine/draw/random.h"

#include <cstdint>
#include <vector>

namespace metarel::engine {

enum class Variety : std::uint8_t {
  plain,   ///< A few small whole numbers.
  full,    ///< All signs, magnitudes, patterns and lengths.
  generic, ///< Moderate numbers in general position, in arrays of several items.
};

[[nodiscard]] NumberStyle style_for(Random& random, Variety variety);

/// Draws the inputs of a function within its domain. Both arguments must outlive it.
class InputMaker {
public:
  /// `constants` are those of its code. It keeps to the premises too.
  InputMaker(const Signature& signature, const std::vector<Number>& constants,
             const std::vector<Premise>& premises = {});

  /// False if no valid input turned up. The outputs are left for `prepare_outputs`.
  [[nodiscard]] bool draw(Random& random, Variety variety, Values& input) const;
  /// Other content for one variable, whose size stays.
  void refill(Random& random, Variety variety, VariableId id, Value& value) const;

private:
  void draw_sizes(Random& random, Variety variety, Values& input) const;
  [[nodiscard]] Number draw_length(Random& random, Variety variety, VariableId id) const;
  void draw_layout(Random& random, Variety variety, VariableId id, Values& input) const;
  void draw_data(Random& random, Variety variety, Values& input) const;
  void fill(Random& random, Variety variety, const NumberStyle& style, VariableId id,
            Value& value) const;
  void add_pattern(Random& random, VariableId id, Value& value) const;
  void echo_other_input(Random& random, VariableId id, Values& input) const;
  void put_in_order(Values& input, bool lengths) const;
  [[nodiscard]] bool keeps_ranges(const Values& input) const;

  const Signature* signature_;
  const std::vector<Number>* constants_;
  std::vector<NumberMaker> numbers_;
  std::vector<Domain> domains_;
};

/// Whether the length gives the rows or the columns of a matrix, which are kept small.
[[nodiscard]] bool sizes_a_matrix(const Signature& signature, VariableId length);

} // namespace metarel::engine
