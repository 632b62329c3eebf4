#pragma once

#include "core/mutant.h"
#include "runner/copy/module_copy.h"
#include "runner/mutate/source_code.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::runner {

/// Says how to edit one function's source so that it does what a change to an instruction does.
/// There is no edit where the source does not spell the instruction out, as within a macro.
class Editor {
public:
  /// Its offset counts from the instruction's place.
  using Edit = std::optional<SourceEdit>;

  Editor(const CopiedFunction& function, Sources& sources);

  [[nodiscard]] Edit exchange_operator(const llvm::Instruction& instruction, std::string_view from,
                                       std::string_view to) const;
  /// Adds 1 or -1 to a side of a comparison, or to what is stored.
  [[nodiscard]] Edit shift_value(const llvm::Use& operand, int step) const;
  [[nodiscard]] Edit drop_minus(const llvm::Instruction& negation) const;
  /// Without an operand, the constant is the result of the instruction, which is a call.
  [[nodiscard]] Edit set_constant(const llvm::Instruction& instruction, const llvm::Use* operand,
                                  const llvm::Constant& from, const llvm::Constant& to) const;
  /// Leaves the one argument.
  [[nodiscard]] Edit drop_callee(const llvm::CallBase& call) const;
  /// Makes a minimum a maximum, or the reverse.
  [[nodiscard]] Edit choose_opposite(const llvm::CallBase& call) const;
  /// These keep the side effects of the operands.
  [[nodiscard]] Edit remove_store(const llvm::Instruction& store) const;
  [[nodiscard]] Edit remove_call(const llvm::CallBase& call) const;

private:
  using Span = SourceCode::Span;
  using Instructions = std::vector<const llvm::Instruction*>;

  /// An expression, and the level of its loosest operator.
  struct Text {
    std::string text;
    Level level = Level::postfix;

    /// In brackets, if it is looser than that.
    [[nodiscard]] std::string at(Level least) const;
  };

  /// `target = value`, `target += value` or `target++`.
  struct Assignment {
    Span whole;
    Span target;
    std::size_t sign = 0;
    std::optional<Span> value;
  };

  [[nodiscard]] std::optional<std::size_t> offset_of(const llvm::Instruction& instruction) const;
  [[nodiscard]] std::optional<std::size_t> token_of(const llvm::Instruction& instruction) const;
  /// In the order in which they were compiled, where they share a place.
  [[nodiscard]] Instructions code_in(Span span) const;
  [[nodiscard]] bool has_effects(Span span) const;
  [[nodiscard]] Text text_of(Span span) const;
  /// None unless the source calls it by name.
  [[nodiscard]] std::optional<SourceCode::Call> spelled_call(const llvm::CallBase& call) const;
  [[nodiscard]] std::optional<Assignment> assignment_at(std::size_t sign) const;
  /// Of an assignment or an initialisation with one value.
  [[nodiscard]] std::optional<Span> value_stored_by(const llvm::StoreInst& store) const;
  /// A statement that has only the parts' side effects.
  [[nodiscard]] std::optional<Text> effects_of(const std::vector<Span>& parts) const;

  /// Of the array or struct that is declared at `name`.
  [[nodiscard]] Edit remove_initialiser(const llvm::Instruction& copy, std::size_t name) const;
  [[nodiscard]] Edit replace_tokens(const llvm::Instruction& instruction, Span span,
                                    std::string text) const;
  [[nodiscard]] Edit replace_expression(const llvm::Instruction& instruction, Span span,
                                        const std::optional<Text>& text) const;

  // These find and spell constants.
  [[nodiscard]] bool is_constant(Span span, const llvm::Instruction& user) const;
  [[nodiscard]] std::optional<Span> span_of_constant(const llvm::Use& operand) const;
  [[nodiscard]] std::optional<Span> stored_constant(const llvm::StoreInst& store) const;
  [[nodiscard]] std::optional<Span> subscript_for(const llvm::Instruction& instruction) const;
  [[nodiscard]] std::optional<Span> arm_for(const llvm::Use& operand) const;
  [[nodiscard]] std::optional<Span> item_for(const llvm::Use& operand, std::size_t open,
                                             const std::vector<const llvm::Use*>& all) const;
  [[nodiscard]] Text integer_text(Span span, const llvm::APInt& from, const llvm::APInt& to,
                                  bool is_in_arithmetic) const;

  const CopiedFunction& function_;
  const llvm::DISubprogram* subprogram_ = nullptr;
  const SourceText* file_ = nullptr;
  std::multimap<std::size_t, const llvm::Instruction*> places_;
  SourceCode code_;
};

} // namespace metarel::runner
