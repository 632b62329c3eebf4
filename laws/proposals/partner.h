#pragma once

#include "core/law.h"
#include "laws/binding/targets.h"

#include <optional>
#include <vector>

namespace metarel::laws {

class Lexicon;

/// How a law calls a kin of its function.
struct Partner {
  /// What each argument of `g` fills.
  std::vector<Group> arguments;
  /// Its other inputs, from the function's own or as neutral values.
  std::vector<Step::Argument> rest;
  /// The function's inputs keep to what it takes, and to neutral values where it lacks them.
  std::vector<Premise> premises;
  /// Some input has no counterpart, so a failure may be the pairing's own.
  bool is_guess = false;
};

/// The data inputs of `own` that `peer` has under the same name.
[[nodiscard]] Group shared_inputs(const Signature& own, const Signature& peer);

/// `taken` are the inputs of `own` that the template names. `sizes` has, for each argument of `g`,
/// the size of each of its members: zero where that varies, and none where it is unknown.
[[nodiscard]] std::optional<Partner>
partner_for(const Signature& own, const Group& taken, const Signature& peer,
            const std::vector<std::vector<std::optional<std::size_t>>>& sizes,
            const Lexicon& lexicon);

/// The output of `peer` that stands where this one of `own` does.
[[nodiscard]] std::optional<VariableId> counterpart(VariableId output, const Signature& own,
                                                    const Signature& peer);

} // namespace metarel::laws
