#pragma once

namespace llvm {
class Module;
}

namespace metarel::extractor {

/// Only its `nsw` mark tells a signed operation from an unsigned one, and `-fwrapv` leaves that
/// out. In a module that seems to be built so, this marks the operations on values that debug info
/// declares as signed. Returns whether anything changed.
bool mark_signed_arithmetic(llvm::Module& module);

} // namespace metarel::extractor
