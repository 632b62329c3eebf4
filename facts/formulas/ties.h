#pragma once

#include "facts/formulas/cone.h"
#include "facts/formulas/trait.h"

#include <optional>
#include <vector>

namespace metarel::facts {

struct Unrolled {
  const Formulas& formulas;
  const Signature& signature;
};

/// The data output of g in the position that `of` has in f, or else its last one.
[[nodiscard]] std::optional<VariableId> counterpart_of(VariableId of, const Signature& f,
                                                       const Signature& g);

/// How an output of f is related to its counterpart in g. Inputs are matched by position.
[[nodiscard]] std::vector<Tie> ties_between(Unrolled f, VariableId of, Unrolled g);

/// How an output array depends on the past of the input arrays.
[[nodiscard]] std::vector<Tie> ties_in_time(Unrolled f, VariableId of);

} // namespace metarel::facts
