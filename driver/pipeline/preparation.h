#pragma once

#include "config/config.h"
#include "core/error.h"
#include "core/function.h"
#include "extractor/project/unit.h"

#include <vector>

namespace metarel::driver {

/// A function with its signature, and all that the configuration says about it.
struct PreparedFunction {
  Function function;
  config::FunctionSettings settings;
  /// The other functions that the user's relations call, with their signatures.
  std::vector<Function> peers;
  /// Settings that do not fit the function.
  std::vector<InputError> errors;
};

/// Completes a function as its unit lists it. One that cannot be analysed comes back `skipped`.
[[nodiscard]] PreparedFunction prepare(const extractor::Unit& unit, const Function& listed,
                                       const config::Config& config);

} // namespace metarel::driver
