#pragma once

#include "monitor/build/call_graph.h"

namespace metarel::monitor {

/// The two bodies that a function is split into.
struct Bodies {
  /// It calls only plain bodies, so the optimiser makes of it what it would have made of the
  /// function.
  llvm::Function* plain = nullptr;
  /// It runs now and then, and calls through gates.
  llvm::Function* watched = nullptr;
};

/// Whether the function can be split.
[[nodiscard]] bool can_copy(const llvm::Function& function);

/// Makes sampling nearly free, by the method of Arnold and Ryder. Each of the functions, and each
/// that leads to one, becomes a gate that mostly chooses its plain body. A watched body's loops get
/// gates to plain copies too. `add_probes` is shown the bodies of `functions` before that.
void add_gates(const Functions& functions,
               llvm::function_ref<void(llvm::Function&, const Bodies&)> add_probes);

} // namespace metarel::monitor
