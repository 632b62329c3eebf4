#pragma once

#include "core/program_graph.h"

#include <optional>
#include <string_view>

namespace llvm {
class CallBase;
class Instruction;
} // namespace llvm

namespace metarel::extractor {

struct Meaning {
  Operation operation = Operation::other;
  /// As in `Node::callee`.
  std::string_view callee;
};

/// What the call does, if it is to a function of the maths library or to an intrinsic like one.
[[nodiscard]] std::optional<Meaning> mathematical_meaning(const llvm::CallBase& call);

/// What any instruction does.
[[nodiscard]] Meaning meaning_of(const llvm::Instruction& instruction);

/// Whether the instruction only changes the width or the type of its first operand.
[[nodiscard]] bool keeps_value(const llvm::Instruction& instruction);

} // namespace metarel::extractor
