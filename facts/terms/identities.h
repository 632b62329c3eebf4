#pragma once

#include "facts/terms/program.h"

#include <optional>

namespace metarel::facts {

/// A simpler term with the same value over the real numbers, if a local identity gives one.
[[nodiscard]] std::optional<TermId> apply_identities(Program& program, const Term& term);

/// The result of an arithmetic or mathematical operation on numbers, if `op` is one.
[[nodiscard]] std::optional<double> compute(Op op, double left, double right);

/// Whether a constant only stands for "beyond all data", as the start of a minimum does.
[[nodiscard]] bool is_sentinel(double value);

} // namespace metarel::facts
