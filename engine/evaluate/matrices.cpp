#include "engine/evaluate/matrices.h"

#include "engine/draw/arguments.h"
#include "engine/draw/forms.h"

#include <algorithm>
#include <cmath>

namespace metarel::engine {
namespace {

void fold_if_square(Value& value) {
  const std::size_t size = value.elements.size();
  if (value.columns == 1 && (size == 9 || size == 16)) {
    value.columns = side_of(value);
  }
}

/// Moves `count` rows or columns, from `first` on, round by one place.
void move_round(Value& value, bool rows, std::size_t first, std::size_t count) {
  constexpr std::size_t most_axes = 4;
  const std::size_t length = rows ? value.rows() : value.columns;
  const std::size_t along = rows ? value.columns : 1;
  const std::size_t across = rows ? 1 : value.columns;
  if (length < first + count || length > most_axes) {
    return;
  }
  for (std::size_t line = 0; line < value.elements.size() / length; ++line) {
    Number* const start = &value.elements[(line * across) + (first * along)];
    for (std::size_t at = 1; at < count; ++at) {
      std::swap(start[(at - 1) * along], start[at * along]);
    }
  }
}

bool move_axes(Value& value, std::size_t count, bool rows, bool columns) {
  constexpr std::size_t two_points = 6;
  const std::size_t own_columns = value.columns;
  fold_if_square(value);
  value.columns = own_columns == 1 && value.elements.size() == two_points ? 3 : value.columns;
  // The rows of any other matrix are points.
  if (rows && (value.columns == 1 || value.columns == value.rows())) {
    move_round(value, true, 0, count);
  }
  if (columns) {
    move_round(value, false, 0, count);
  }
  value.columns = own_columns;
  return true;
}

template <class Keeps> bool keep_of_square(Value& value, Keeps keeps) {
  const std::size_t side = side_of(value);
  std::size_t kept = 0;
  for (std::size_t at = 0; at < side * side; ++at) {
    if (keeps(at / side, at % side, side)) {
      value.elements[kept++] = value.elements[at];
    }
  }
  value.elements.resize(kept);
  value.columns = 1;
  return kept > 0;
}

} // namespace

bool make_square(Value& value) {
  value.columns = side_of(value);
  return value.columns > 0;
}

bool make_identity(Value& value) {
  const std::size_t side = side_of(value);
  for (std::size_t at = 0; at < side * side; ++at) {
    value.elements[at] = at % (side + 1) == 0 ? 1 : 0;
  }
  return make_square(value);
}

bool take_corner(Value& value) {
  const auto is_inside = [](std::size_t row, std::size_t column, std::size_t side) {
    return std::max(row, column) + 1 < side;
  };
  return keep_of_square(value, is_inside) && make_square(value);
}

bool take_diagonal(Value& value) {
  return keep_of_square(
      value, [](std::size_t row, std::size_t column, std::size_t) { return row == column; });
}

bool take_determinant(Value& value) {
  const std::size_t side = side_of(value);
  const auto row_at = [&](std::size_t row) { return &value.elements[row * side]; };
  Number determinant = 1;
  for (std::size_t step = 0; step < side && determinant != 0; ++step) {
    for (std::size_t row = step + 1; row < side; ++row) {
      if (std::fabs(row_at(row)[step]) > std::fabs(row_at(step)[step])) {
        std::swap_ranges(row_at(row), row_at(row) + side, row_at(step));
        determinant = -determinant;
      }
    }
    determinant *= row_at(step)[step];
    for (std::size_t row = step + 1; row < side; ++row) {
      for (std::size_t column = side; column-- > step;) {
        row_at(row)[column] -= row_at(step)[column] * row_at(row)[step] / row_at(step)[step];
      }
    }
  }
  set_number(value, determinant);
  return side > 0;
}

bool multiply_matrices(Value& left, const Value& right) {
  Value other = right;
  const bool is_row =
      left.columns == 1 && left.elements.size() == right.rows() && right.columns > 1;
  if (!is_row) {
    fold_if_square(left);
  }
  const std::size_t inner = left.columns == 1 ? left.elements.size() : left.columns;
  if (other.rows() != inner) {
    fold_if_square(other);
  }
  if (other.rows() != inner) {
    return false;
  }
  const std::size_t rows = left.elements.size() / inner;
  Value product = {std::vector<Number>(rows * other.columns), rows == 1 ? 1 : other.columns};
  for (std::size_t at = 0; at < product.elements.size(); ++at) {
    for (std::size_t step = 0; step < inner; ++step) {
      product.elements[at] += left.elements[(at / other.columns * inner) + step] *
                              other.elements[(step * other.columns) + (at % other.columns)];
    }
  }
  left = std::move(product);
  return true;
}

bool turn(Value& value, const Value& angles) {
  const std::size_t side = side_of(value);
  for (std::size_t axis = 0; axis < angles.elements.size() && side > 1; ++axis) {
    const Number angle = angles.elements[axis];
    if (angle == 0) {
      continue;
    }
    const std::size_t first = (axis + 1) % 3;
    const std::size_t second = (axis + 2) % 3;
    if (std::max(first, second) >= side) {
      return false;
    }
    for (std::size_t column = 0; column < side; ++column) {
      Number& one = value.elements[(first * side) + column];
      Number& other = value.elements[(second * side) + column];
      const Number turned = (std::cos(angle) * one) - (std::sin(angle) * other);
      other = (std::sin(angle) * one) + (std::cos(angle) * other);
      one = turned;
    }
  }
  return side > 1;
}

bool cycle_axes(Value& value) { return move_axes(value, 3, true, true); }
bool cycle_rows(Value& value) { return move_axes(value, 3, true, false); }
bool cycle_columns(Value& value) { return move_axes(value, 3, false, true); }
bool swap_axes(Value& value) { return move_axes(value, 2, true, true); }

bool cycle_last(Value& value) {
  if (value.elements.size() != 4) {
    return cycle_axes(value);
  }
  move_round(value, true, 1, 3);
  return true;
}

} // namespace metarel::engine
