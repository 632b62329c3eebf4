#pragma once

#include "config/config.h"
#include "core/error.h"
#include "core/function.h"
#include "extractor/project/unit.h"
#include "laws/proposals/templates.h"

#include <map>
#include <string>
#include <vector>

namespace metarel::driver {

/// A function with its signature, and all that the configuration says about it.
struct PreparedFunction {
  Function function;
  config::FunctionSettings settings;
  /// The other functions that the user's relations call, with their signatures.
  std::vector<Function> peers;
  std::vector<laws::Kin> kin;
  /// Settings that do not fit the function.
  std::vector<InputError> errors;
};

/// The other functions that its examination may call.
[[nodiscard]] std::vector<Function> others_of(const PreparedFunction& prepared);

/// Completes a function as its unit lists it. One that cannot be analysed comes back `skipped`.
[[nodiscard]] PreparedFunction prepare(const extractor::Unit& unit, const Function& listed,
                                       const config::Config& config);

/// Completes the kin of a unit's functions, each of them once.
class KinPreparer {
public:
  KinPreparer(const extractor::Unit& unit, const config::Config& config)
      : unit_(unit), config_(config) {}

  /// Those that can be called, and that some template could tie to the function.
  [[nodiscard]] std::vector<laws::Kin> kin_of(const Function& function,
                                              const laws::Templates& templates);

private:
  const extractor::Unit& unit_;
  const config::Config& config_;
  std::map<std::string, Function> prepared_;
};

} // namespace metarel::driver
