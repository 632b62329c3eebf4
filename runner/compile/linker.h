#pragma once

#include "runner/compile/compiler.h"

#include <memory>
#include <span>

namespace llvm {
class MemoryBuffer;
}

namespace metarel::runner {

/// Links an object file into this process and gives the address of one of its symbols. It fills in
/// the image's `owner`, `writable` and `unresolved`, and the constructors of static libraries. A
/// symbol that nothing defines gets an address that faults. Throws `UserError`.
[[nodiscard]] const void* link_object(std::unique_ptr<llvm::MemoryBuffer> object,
                                      const char* symbol, std::span<const Library> libraries,
                                      Image& image);

} // namespace metarel::runner
