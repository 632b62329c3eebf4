#include "engine/draw/forms.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

namespace metarel::engine {
namespace {

void normalise(Number* first, std::size_t count) {
  const Number length = std::sqrt(std::inner_product(first, first + count, first, Number{0}));
  for (std::size_t at = 0; at < count; ++at) {
    first[at] = length > 0 ? first[at] / length : Number(at == 0 ? 1 : 0);
  }
}

void make_weights(std::vector<Number>& elements) {
  Number total = 0;
  for (const Number element : elements) {
    total += std::fabs(element);
  }
  for (Number& element : elements) {
    element = total > 0 ? std::fabs(element) / total : 1 / static_cast<Number>(elements.size());
  }
}

/// The first numbers are read as a quaternion, so whole ones give half turns and quarter turns.
void make_rotation(std::vector<Number>& elements, std::size_t side) {
  normalise(elements.data(), side == 2 ? 2 : 4);
  const Number w = elements[0];
  const Number x = elements[1];
  if (side == 2) {
    elements = {w, -x, x, w};
    return;
  }
  const Number y = elements[2];
  const Number z = elements[3];
  const std::array<Number, 9> turn = {
      {1 - (2 * (y * y + z * z)), 2 * (x * y - z * w), 2 * (x * z + y * w), 2 * (x * y + z * w),
       1 - (2 * (x * x + z * z)), 2 * (y * z - x * w), 2 * (x * z - y * w), 2 * (y * z + x * w),
       1 - (2 * (x * x + y * y))}};
  for (std::size_t at = 0; at < elements.size(); ++at) {
    const std::size_t row = at / side;
    const std::size_t column = at % side;
    elements[at] =
        row < 3 && column < 3 ? turn.at((row * 3) + column) : Number(row == column ? 1 : 0);
  }
}

void shape_matrix(Form form, std::vector<Number>& elements, std::size_t side) {
  for (std::size_t row = 0; row < side; ++row) {
    for (std::size_t column = 0; column < row; ++column) {
      Number& below = elements[(row * side) + column];
      Number& above = elements[(column * side) + row];
      below = form == Form::upper_triangular ? 0 : below;
      above = form == Form::lower_triangular ? 0 : form == Form::upper_triangular ? above : below;
    }
  }
  for (std::size_t row = 0; row < side && form != Form::symmetric; ++row) {
    Number& diagonal = elements[row * (side + 1)];
    diagonal = diagonal == 0 ? 1 : diagonal;
    if (form == Form::positive_definite) {
      // A diagonal that outweighs the rest of its row is enough.
      diagonal = std::accumulate(&elements[row * side], &elements[row * side] + side, Number{0},
                                 [](Number sum, Number next) { return sum + std::fabs(next); });
    }
  }
}

/// Whether its rows are orthonormal, and it does not mirror.
bool is_rotation(const std::vector<Number>& elements, std::size_t side, Number slack) {
  for (std::size_t at = 0; at < side * side; ++at) {
    const Number* row = &elements[at / side * side];
    const Number product =
        std::inner_product(row, row + side, &elements[at % side * side], Number{0});
    if (std::fabs(product - (at / side == at % side ? 1 : 0)) > slack) {
      return false;
    }
  }
  const auto minor_of = [&](std::size_t left, std::size_t right) {
    return (elements[left] * elements[side + right]) - (elements[right] * elements[side + left]);
  };
  const Number* third = elements.data() + (2 * side);
  return side == 2 ? minor_of(0, 1) > 0
                   : (third[0] * minor_of(1, 2)) - (third[1] * minor_of(0, 2)) +
                             (third[2] * minor_of(0, 1)) >
                         1 - slack;
}

bool has_positive_pivots(std::vector<Number> elements, std::size_t side) {
  for (std::size_t step = 0; step < side; ++step) {
    const Number pivot = elements[step * (side + 1)];
    if (!(pivot > 0)) {
      return false;
    }
    for (std::size_t row = step + 1; row < side; ++row) {
      const Number factor = elements[(row * side) + step] / pivot;
      for (std::size_t column = step; column < side; ++column) {
        elements[(row * side) + column] -= factor * elements[(step * side) + column];
      }
    }
  }
  return true;
}

} // namespace

std::size_t side_of(const Value& value) {
  const std::size_t size = value.elements.size();
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(static_cast<double>(size))));
  return side * side == size && (value.columns == 1 || value.columns == side) ? side : 0;
}

void impose(Form form, NumberType type, Value& value) {
  std::vector<Number>& elements = value.elements;
  const std::size_t side = side_of(value);
  if (form == Form::unit) {
    const std::size_t each = value.columns > 1 ? value.columns : elements.size();
    for (std::size_t first = 0; first < elements.size(); first += each) {
      normalise(&elements[first], each);
    }
  } else if (form == Form::weights) {
    make_weights(elements);
  } else if (form != Form::rotation) {
    shape_matrix(form, elements, side);
  } else if (side >= 2 && side <= 4) {
    make_rotation(elements, side);
  }
  for (Number& element : elements) {
    element = round_to(type, element);
  }
}

bool has_form(Form form, NumberType type, const Value& value) {
  const std::vector<Number>& elements = value.elements;
  const std::size_t side = side_of(value);
  const Number slack = 16 * epsilon_of(type);
  if (form == Form::rotation) {
    return side >= 2 && side <= 4 && is_rotation(elements, side, slack);
  }
  if (side == 0 && form != Form::unit && form != Form::weights) {
    return false;
  }
  // A value that has the form already is left as it is.
  Value formed = value;
  impose(form == Form::positive_definite ? Form::symmetric : form, type, formed);
  for (std::size_t at = 0; at < elements.size(); ++at) {
    if (!(std::fabs(formed.elements[at] - elements[at]) <= slack * std::fabs(elements[at]))) {
      return false;
    }
  }
  return form != Form::positive_definite || has_positive_pivots(elements, side);
}

} // namespace metarel::engine
