#pragma once

namespace llvm {
class CallInst;
}

namespace metarel::extractor {

/// Replaces a call to a known library function with what it means: allocation, sorting, the
/// members of `std::vector` that manage storage, and calls that cannot affect a result. Returns
/// false, and changes nothing, for any other call.
[[nodiscard]] bool replace_library_call(llvm::CallInst& call);

} // namespace metarel::extractor
