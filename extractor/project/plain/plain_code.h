#pragma once

#include <cstdint>

namespace llvm {
class Module;
}

namespace metarel::extractor {

enum class Origin : std::uint8_t {
  /// Our own flags made it, so only pragmas, attributes and macros have had a say.
  own_flags,
  /// Unknown flags made it, but no optimiser.
  other_flags,
  optimiser,
};

/// Rewrites the code as a build without special flags has it, which is the one form that graphs,
/// signatures and mutants know. Returns whether anything changed.
bool make_plain(llvm::Module& module, Origin origin);

} // namespace metarel::extractor
