#pragma once

#include "core/signature.h"
#include "core/value.h"

// Arrays and matrices whose elements depend on each other. A flat array of 9 is a matrix too.
namespace metarel::engine {

/// Zero unless it is square.
[[nodiscard]] std::size_t side_of(const Value& value);

/// Makes a value of that form from any numbers. A matrix that is not square stays as it is.
void impose(Form form, NumberType type, Value& value);

/// Up to the rounding of the type.
[[nodiscard]] bool has_form(Form form, NumberType type, const Value& value);

} // namespace metarel::engine
