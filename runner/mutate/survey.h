#pragma once

#include "core/number.h"
#include "runner/copy/module_copy.h"
#include "runner/mutate/editor.h"

#include <llvm/ADT/SmallPtrSet.h>

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace metarel::runner {

/// Relates one function's unoptimised IR to its source: which instructions the user wrote, what
/// they are called there, and which of them drive loops. It works without the source text, but
/// then knows less.
class Survey {
public:
  Survey(const CopiedFunction& function, Sources& sources);

  [[nodiscard]] const CopiedFunction& function() const { return function_; }
  [[nodiscard]] const Editor& editor() const { return editor_; }

  /// False for assertions, and for what the compiler adds: temporaries, conversions to bool,
  /// pointer scaling, clean-ups and the workings of a range-based loop.
  [[nodiscard]] bool is_written(const llvm::Instruction& instruction) const;

  [[nodiscard]] std::string_view line_at(const llvm::Instruction& instruction) const {
    return sources_.line_of(*instruction.getDebugLoc());
  }
  /// The source from the instruction's place to the end of its line. Empty if it is unknown.
  [[nodiscard]] std::string_view text_at(const llvm::Instruction& instruction) const;
  /// The first place of `token` from there on, after `skipped` others, or else the instruction's
  /// own column.
  [[nodiscard]] unsigned column_of(const llvm::Instruction& instruction, std::string_view token,
                                   std::size_t skipped = 0) const;
  /// The column of the literal that a constant operand comes from, or zero if there is none.
  [[nodiscard]] unsigned literal_column(const llvm::Use& operand, Number value);
  /// What a pointer points at, such as `sum` or `y[]`. Empty if it has no name.
  [[nodiscard]] std::string name_of_place(const llvm::Value* pointer) const;

  /// A comparison of a loop's counter that is true while the loop goes on.
  [[nodiscard]] bool is_loop_test(const llvm::Value* value) const { return tests_.contains(value); }
  /// The stores that give such a counter its first value, and that advance it.
  [[nodiscard]] bool is_loop_start(const llvm::Value* value) const {
    return starts_.contains(value);
  }
  [[nodiscard]] bool is_loop_step(const llvm::Value* value) const { return steps_.contains(value); }

private:
  void find_loops();
  [[nodiscard]] bool is_plumbing(const llvm::Instruction& instruction) const;

  const CopiedFunction& function_;
  Sources& sources_;
  Editor editor_;
  /// Clang names each value after the expression that it comes from, unless told not to.
  bool has_names_ = false;
  std::set<unsigned> assertion_lines_;
  std::map<std::pair<unsigned, unsigned>, const llvm::Use*> literals_;
  llvm::SmallPtrSet<const llvm::Value*, 8> tests_;
  llvm::SmallPtrSet<const llvm::Value*, 8> starts_;
  llvm::SmallPtrSet<const llvm::Value*, 8> steps_;
};

/// Without scope, template arguments or parameters; an intrinsic goes by its C name. Constructors
/// and destructors have none.
[[nodiscard]] std::string callee_name(const llvm::CallBase& call);

/// The type behind any typedefs and qualifiers.
[[nodiscard]] const llvm::DIType* without_aliases(const llvm::DIType* type);

/// The index of `a[i]` or `a + i`, also through `operator[]`. The array is operand 0. Null for any
/// other instruction.
[[nodiscard]] llvm::Use* subscript_of(llvm::Instruction& instruction);

} // namespace metarel::runner
