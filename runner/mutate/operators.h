#pragma once

#include "runner/mutate/survey.h"
#include "runner/mutate/switch.h"

#include <functional>
#include <string>
#include <vector>

namespace metarel::runner {

/// A change that an operator proposes for an instruction. All are proposed before any is applied.
struct Change {
  std::string description;
  /// The text that takes the place of the token at `column`.
  std::string replacement;
  std::function<void(const Switch&)> apply;
  /// Zero for the instruction's own.
  unsigned column = 0;
  /// Where it is reported, if not at the instruction. Changes that read the same and are reported
  /// at one place are one mutant.
  const llvm::Instruction* reported_at = nullptr;
  Editor::Edit edit;
  Number constant = 0;
};

using Changes = std::vector<Change>;

/// Each gives its changes for one instruction that the user wrote.
namespace operators {

Changes replace_arithmetic(llvm::Instruction& instruction, Survey& survey);
Changes reverse_comparison(llvm::Instruction& instruction, Survey& survey);
Changes move_comparison(llvm::Instruction& instruction, Survey& survey);
Changes move_loop_bound(llvm::Instruction& instruction, Survey& survey);
Changes drop_negation(llvm::Instruction& instruction, Survey& survey);

Changes move_loop_start(llvm::Instruction& instruction, Survey& survey);
Changes change_constant(llvm::Instruction& instruction, Survey& survey);
Changes replace_constant(llvm::Instruction& instruction, Survey& survey);

Changes drop_absolute_value(llvm::Instruction& instruction, Survey& survey);
Changes exchange_min_and_max(llvm::Instruction& instruction, Survey& survey);
Changes remove_store(llvm::Instruction& instruction, Survey& survey);
Changes remove_call(llvm::Instruction& instruction, Survey& survey);

Changes move_index(llvm::Instruction& instruction, Survey& survey);
Changes replace_variable(llvm::Instruction& instruction, Survey& survey);

} // namespace operators

/// `-x`, for floating-point and for integer types.
[[nodiscard]] bool is_negation(const llvm::Instruction& instruction);

/// Adds a number to an integer operand.
void shift_operand(const Switch& mutant, llvm::Use& operand, int step);

} // namespace metarel::runner
