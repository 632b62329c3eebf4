#pragma once

#include "core/adapter.h"

#include <optional>

namespace llvm {
class Function;
}

// Bitcode that is stored without its source has to say itself which functions have adapters.
namespace metarel::extractor {

void mark_adapter(llvm::Function& function, const Adapter& adapter);

/// Only the symbol, and the names and uses of the parameters.
[[nodiscard]] std::optional<Adapter> marked_adapter_of(const llvm::Function& function);

} // namespace metarel::extractor
