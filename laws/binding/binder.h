#pragma once

#include "core/law.h"
#include "laws/binding/reading.h"

namespace metarel::laws {

/// The numbers of all the parts, as one array.
[[nodiscard]] Term as_one_struct(std::vector<Term> parts);

/// c, k, z or v, unless that would be unclear for this function.
[[nodiscard]] std::string usual_name(const Draw& draw, const Target& target,
                                     const Signature& signature);

/// The outputs that together are the function's result, where it has several: the fields of the
/// struct that it returns or fills, or else outputs that are all scalars. Otherwise none.
[[nodiscard]] Group result_fields(const Signature& signature);

/// Turns the written relation into variables, steps and a claim. Throws `UserError` for an unknown
/// name.
[[nodiscard]] Law translate(const Relation& relation, const Reading& reading, const Scope& scope);

} // namespace metarel::laws
