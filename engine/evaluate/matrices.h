// Operations of linear algebra and geometry, with the contract of those in arrays.h. A flat array
// of 9 or 16 counts as a square matrix.
#pragma once

#include "core/value.h"

namespace metarel::engine {

bool make_square(Value& value);
bool make_identity(Value& value);
/// Without its last row and column, as for the linear part of a homogeneous matrix.
bool take_corner(Value& value);
bool take_diagonal(Value& value);
bool take_determinant(Value& value);

/// An array is a row on the left, and a column on the right.
bool multiply_matrices(Value& left, const Value& right);

/// Multiplies a matrix from the left by the rotation with these three angles, about x, y and z in
/// turn.
bool turn(Value& value, const Value& angles);

/// These rename x, y and z, wherever a value has three or four of them. Other values stay.
bool cycle_axes(Value& value);
bool cycle_rows(Value& value);
bool cycle_columns(Value& value);
/// The same, for quaternions that start with their real part.
bool cycle_last(Value& value);
/// Exchanges x and y, in the plane too.
bool swap_axes(Value& value);

} // namespace metarel::engine
