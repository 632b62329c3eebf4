#pragma once

#include "runner/copy/builder.h"
#include "runner/guard/mutant_flags.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/Instructions.h>

#include <cstdint>

namespace metarel::runner {

/// Edits IR so that a change takes effect only while one mutant is switched on. Several changes can
/// be stacked on one instruction, in any order.
class Switch {
public:
  using MakeValue = llvm::function_ref<llvm::Value*(Builder&)>;

  Switch(std::uint32_t number, const Mutant& mutant) : number_(number), flag_(&flag_of(mutant)) {}

  /// The number of the mutant that is on.
  [[nodiscard]] static llvm::Value* current(Builder& builder);
  /// Leaves the function as it is with all of them off.
  static void remove_all(llvm::Function& function);

  /// False for a call that may throw and whose normal path joins another at once.
  [[nodiscard]] static bool can_change(const llvm::Instruction& instruction);

  /// `make` may use the original result. What it builds runs only for this mutant, so it may fault.
  void replace_result(llvm::Instruction& instruction, MakeValue make) const;
  /// What `make` builds always runs.
  void replace_operand(llvm::Use& operand, MakeValue make) const;
  /// For a store, or a call whose result is not used.
  void skip(llvm::Instruction& instruction) const;

private:
  [[nodiscard]] llvm::Value* is_on(Builder& builder) const;

  std::uint32_t number_;
  const bool* flag_;
};

} // namespace metarel::runner
