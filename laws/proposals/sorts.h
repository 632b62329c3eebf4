// Which of a function's variables a template may take.
#pragma once

#include "laws/binding/targets.h"
#include "laws/proposals/templates.h"

#include <optional>
#include <vector>

namespace metarel::laws {

/// The variables of each of a template's inputs.
using Assignment = std::vector<Group>;

/// Zero where it varies.
[[nodiscard]] std::size_t size_of(const Variable& variable);

/// The input that the function is "of", if its name shows which that is.
[[nodiscard]] std::optional<VariableId> main_input(const Signature& signature);

[[nodiscard]] bool is_of(Sort sort, const Variable& variable);

/// The first few ways to fill the template's inputs, the likeliest first. `shared` are the inputs
/// that `g` takes too.
[[nodiscard]] std::vector<Assignment>
assignments_of(const Template& from, const Signature& signature, const Group& shared = {});

/// Each choice of what a call of the function stands for.
[[nodiscard]] std::vector<Group> outputs_for(const Template& from, const Signature& signature,
                                             const Assignment& inputs);

} // namespace metarel::laws
