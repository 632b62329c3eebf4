#pragma once

namespace llvm {
class Module;
}

namespace metarel::extractor {

/// Removes the checks, counters and initial values that a build adds to the source's code.
/// Returns whether anything changed.
bool remove_instrumentation(llvm::Module& module);

/// Whether a sanitizer has rewritten the code's use of memory, which cannot be undone.
[[nodiscard]] bool is_rewritten_by_sanitizer(const llvm::Module& module);

} // namespace metarel::extractor
