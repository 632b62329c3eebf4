#pragma once

#include "core/function.h"
#include "monitor/exchange/messages.h"

#include <optional>
#include <vector>

namespace llvm {
class Module;
}

namespace metarel::monitor {

/// A function whose real calls are to be recorded.
struct Watch {
  Function function;
  /// Those of the user's own function, also where it has an adapter.
  std::vector<MachineArgument> arguments;
  std::vector<std::size_t> parameter_sizes;
  /// As in a `Tap`.
  std::vector<std::optional<Route>> routes;
};

/// For a function of the module, with its signature. Nothing if its calls show none of its data.
[[nodiscard]] std::optional<Watch> watch_for(const llvm::Module& module, const Function& function);

} // namespace metarel::monitor
