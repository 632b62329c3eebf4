#pragma once

#include "runner/compile/compiler.h"

#include <memory>
#include <span>

namespace llvm {
class MemoryBuffer;
}

namespace metarel::runner {

struct Linked {
  /// The address of the symbol that was asked for.
  const void* symbol = nullptr;
  /// Of the members of static libraries that were linked in.
  std::vector<std::span<std::byte>> library_variables;
  std::vector<void (*)()> library_constructors;
};

/// Links an object file into this process, and fills in the image's `owner` and `unresolved`. A
/// symbol that nothing defines gets an address that faults. Throws `UserError`.
[[nodiscard]] Linked link_object(std::unique_ptr<llvm::MemoryBuffer> object, const char* symbol,
                                 std::span<const Library> libraries, Image& image);

} // namespace metarel::runner
