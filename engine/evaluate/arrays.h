// Operations on a whole array, which has elements. Each leaves its result in the first operand, and
// returns false where the sizes do not suit it.
#pragma once

#include "core/value.h"

namespace metarel::engine {

/// The elements at these places. A place below zero counts from the end.
bool pick(Value& value, const Value& places);
bool take_first(Value& value);
bool take_last(Value& value);
bool take_head(Value& value, const Value& count);
bool take_tail(Value& value, const Value& count);

bool take_least(Value& value);
bool take_greatest(Value& value);
/// Of the items, or the rows.
bool take_count(Value& value);
bool take_sum(Value& value);
bool take_norm(Value& value);
bool sort_elements(Value& value);

/// 1 at the place, and 0 elsewhere.
bool make_basis(Value& value, const Value& place);
/// So many items, of which the first is 1 and the others are 0.
bool make_impulse(Value& count);
/// The first item, repeated for long enough that most filters settle.
bool make_steady(Value& value);

} // namespace metarel::engine
