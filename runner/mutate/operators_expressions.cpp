#include "runner/mutate/operators.h"

#include <fmt/core.h>
#include <llvm/ADT/StringSwitch.h>

#include <algorithm>
#include <array>

namespace metarel::runner {
namespace {

using llvm::CmpInst;
using Op = llvm::Instruction;

struct Exchange {
  Op::BinaryOps from;
  std::string_view from_token;
  Op::BinaryOps to;
  std::string_view to_token;
};

constexpr std::array<Exchange, 17> exchanges{{
    {Op::FAdd, "+", Op::FSub, "-"},
    {Op::FSub, "-", Op::FAdd, "+"},
    {Op::FMul, "*", Op::FDiv, "/"},
    {Op::FDiv, "/", Op::FMul, "*"},
    {Op::Add, "+", Op::Sub, "-"},
    {Op::Sub, "-", Op::Add, "+"},
    {Op::Mul, "*", Op::SDiv, "/"},
    {Op::SDiv, "/", Op::Mul, "*"},
    {Op::UDiv, "/", Op::Mul, "*"},
    {Op::SRem, "%", Op::SDiv, "/"},
    {Op::URem, "%", Op::UDiv, "/"},
    {Op::Shl, "<<", Op::AShr, ">>"},
    {Op::AShr, ">>", Op::Shl, "<<"},
    {Op::LShr, ">>", Op::Shl, "<<"},
    {Op::And, "&", Op::Or, "|"},
    {Op::Or, "|", Op::And, "&"},
    {Op::Xor, "^", Op::Or, "|"},
}};

/// Empty for a predicate that C has no operator for.
std::string_view token_of(CmpInst::Predicate predicate) {
  return llvm::StringSwitch<std::string_view>(CmpInst::getPredicateName(predicate).take_back(2))
      .Case("lt", "<")
      .Case("le", "<=")
      .Case("gt", ">")
      .Case("ge", ">=")
      .Case("eq", "==")
      .Case("ne", "!=")
      .Default("");
}

std::string replacing(std::string_view from, std::string_view to) {
  return fmt::format("replace {} with {}", from, to);
}

Change comparing_by(CmpInst& comparison, CmpInst::Predicate predicate, const Survey& survey) {
  const std::string_view from = token_of(comparison.getPredicate());
  const std::string_view to = token_of(predicate);
  return {.description = replacing(from, to),
          .replacement = std::string(to),
          .apply =
              [&comparison, predicate](const Switch& mutant) {
                mutant.replace_result(comparison, [&](Builder& builder) {
                  return builder.CreateCmp(predicate, comparison.getOperand(0),
                                           comparison.getOperand(1));
                });
              },
          .edit = survey.editor().exchange_operator(comparison, from, to)};
}

/// Adds 1 to one side.
Change raising_side(CmpInst& comparison, unsigned side, const Survey& survey) {
  const std::string_view token = token_of(comparison.getPredicate());
  return {.description = fmt::format("add 1 to the {} of {}", side == 0 ? "left" : "right", token),
          .replacement = side == 0 ? fmt::format("+ 1 {}", token) : fmt::format("{} 1 +", token),
          .apply =
              [&comparison, side](const Switch& mutant) {
                shift_operand(mutant, comparison.getOperandUse(side), 1);
              },
          .edit = survey.editor().shift_value(comparison.getOperandUse(side), 1)};
}

CmpInst* source_comparison(llvm::Instruction& instruction) {
  auto* const comparison = llvm::dyn_cast<CmpInst>(&instruction);
  return comparison == nullptr || token_of(comparison->getPredicate()).empty() ? nullptr
                                                                               : comparison;
}

bool is_ordering(const CmpInst& comparison) {
  return token_of(comparison.getPredicate()).find_first_of("<>") == 0;
}

} // namespace

bool is_negation(const llvm::Instruction& instruction) {
  const auto* const left = instruction.getOpcode() == Op::Sub
                               ? llvm::dyn_cast<llvm::Constant>(instruction.getOperand(0))
                               : nullptr;
  return instruction.getOpcode() == Op::FNeg || (left != nullptr && left->isNullValue());
}

void shift_operand(const Switch& mutant, llvm::Use& operand, int step) {
  mutant.replace_operand(operand, [&](Builder& builder) {
    return builder.CreateAdd(operand.get(), llvm::ConstantInt::getSigned(operand->getType(), step));
  });
}

Changes operators::replace_arithmetic(llvm::Instruction& instruction, Survey& survey) {
  const auto* const exchange =
      std::ranges::find(exchanges, instruction.getOpcode(), &Exchange::from);
  if (exchange == exchanges.end() || is_negation(instruction)) {
    return {};
  }
  std::string from(exchange->from_token);
  std::string to(exchange->to_token);
  const std::string_view text = survey.text_at(instruction);
  if (text.starts_with("++") || instruction.getName().starts_with("inc")) {
    from = "++";
    to = "--";
  } else if (text.starts_with("--") || instruction.getName().starts_with("dec")) {
    from = "--";
    to = "++";
  } else if (text.starts_with(from + "=")) {
    from += "=";
    to += "=";
  }
  const bool is_unsigned_product = exchange->from == Op::Mul && !instruction.hasNoSignedWrap();
  const Op::BinaryOps opcode = is_unsigned_product ? Op::UDiv : exchange->to;
  return {{.description = replacing(from, to),
           .replacement = to,
           .apply =
               [&instruction, opcode](const Switch& mutant) {
                 mutant.replace_result(instruction, [&](Builder& builder) {
                   return builder.CreateBinOp(opcode, instruction.getOperand(0),
                                              instruction.getOperand(1));
                 });
               },
           .edit = survey.editor().exchange_operator(instruction, from, to)}};
}

Changes operators::reverse_comparison(llvm::Instruction& instruction, Survey& survey) {
  CmpInst* const comparison = source_comparison(instruction);
  if (comparison == nullptr) {
    return {};
  }
  return {comparing_by(*comparison,
                       is_ordering(*comparison) ? comparison->getSwappedPredicate()
                                                : comparison->getInversePredicate(),
                       survey)};
}

Changes operators::move_comparison(llvm::Instruction& instruction, Survey& survey) {
  CmpInst* const comparison = source_comparison(instruction);
  if (comparison == nullptr || !is_ordering(*comparison) || survey.is_loop_test(comparison)) {
    return {};
  }
  return {comparing_by(*comparison, comparison->getFlippedStrictnessPredicate(), survey)};
}

Changes operators::move_loop_bound(llvm::Instruction& instruction, Survey& survey) {
  if (!survey.is_loop_test(&instruction)) {
    return {};
  }
  auto& test = llvm::cast<CmpInst>(instruction);
  if (!is_ordering(test)) {
    Changes changes{raising_side(test, 0, survey), raising_side(test, 1, survey)};
    for (Change& change : changes) {
      change.description = "move the loop's end: " + change.description;
    }
    return changes;
  }
  // One way is the operator's twin, such as <= for <. The other way adds 1 to a side.
  const bool is_less = token_of(test.getPredicate()).starts_with('<');
  const bool is_strict = test.isStrictPredicate();
  Changes changes{comparing_by(test, test.getFlippedStrictnessPredicate(), survey),
                  raising_side(test, is_less == is_strict ? 0 : 1, survey)};
  changes[is_strict ? 0 : 1].description.insert(0, "end the loop later: ");
  changes[is_strict ? 1 : 0].description.insert(0, "end the loop earlier: ");
  return changes;
}

Changes operators::drop_negation(llvm::Instruction& instruction, Survey& survey) {
  if (!is_negation(instruction)) {
    return {};
  }
  return {{.description = "drop the minus sign",
           .apply =
               [&instruction](const Switch& mutant) {
                 mutant.replace_result(instruction, [&](Builder& /*builder*/) {
                   return instruction.getOperand(instruction.getNumOperands() - 1);
                 });
               },
           .edit = survey.editor().drop_minus(instruction)}};
}

} // namespace metarel::runner
