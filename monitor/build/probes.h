#pragma once

#include "monitor/build/gates.h"
#include "monitor/build/watch.h"

namespace metarel::monitor {

/// Defines the `Site`. `code` may be null.
[[nodiscard]] llvm::GlobalVariable* add_site(const Watch& watch, std::size_t number,
                                             llvm::Function& entry, llvm::Function* code);

/// Makes the watched body tell the runtime of each call. The plain one tells it only of news, and
/// only where the call takes long enough to hide the test: of a new size, and of a new branch
/// outside its loops.
void add_probes(const Watch& watch, llvm::GlobalVariable& site, const Bodies& bodies,
                bool is_heavy);

} // namespace metarel::monitor
