#pragma once

namespace llvm {
class Function;
}

namespace metarel::extractor {

[[nodiscard]] bool calls_itself(llvm::Function& function);

/// Adds to the module a loop that does the same kind of work as a recursive function.
///
/// The loop follows the last recursive call, and carries the result that such a call would give,
/// starting from the base case. A function that splits its range in halves splits off one element
/// instead. This is exact for tail calls and for associative, commutative combinations; otherwise
/// it keeps the operations and dependences but not their order. The result is never run.
[[nodiscard]] llvm::Function& loop_for_recursion(llvm::Function& function);

} // namespace metarel::extractor
