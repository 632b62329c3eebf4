#include "runner/mutate/operators.h"

#include <fmt/core.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

namespace metarel::runner {
namespace {

/// A number that the source states: a literal, a macro, or a limit such as `numeric_limits::min()`.
struct StatedConstant {
  llvm::Constant* value = nullptr;
  /// Null where it is the instruction's result.
  llvm::Use* operand = nullptr;
  unsigned column = 0;
};

Number number_of(const llvm::Constant& constant) {
  if (const auto* const integer = llvm::dyn_cast<llvm::ConstantInt>(&constant)) {
    return integer->getValue().signedRoundToDouble();
  }
  llvm::APFloat value = llvm::cast<llvm::ConstantFP>(constant).getValueAPF();
  bool inexact = false;
  value.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmTowardZero, &inexact);
  return value.convertToDouble();
}

/// As C spells it.
std::string spelling_of(const llvm::Constant& constant) {
  if (const auto* const integer = llvm::dyn_cast<llvm::ConstantInt>(&constant)) {
    llvm::SmallString<24> digits;
    integer->getValue().toStringSigned(digits);
    return std::string(digits);
  }
  const llvm::APFloat& value = llvm::cast<llvm::ConstantFP>(constant).getValueAPF();
  const bool is_float = constant.getType()->isFloatTy();
  const std::string sign = value.isNegative() ? "-" : "";
  const std::string family = is_float ? "FLT" : (constant.getType()->isDoubleTy() ? "DBL" : "LDBL");
  if (value.isLargest() || value.isSmallestNormalized()) {
    return sign + family + (value.isLargest() ? "_MAX" : "_MIN");
  }
  if (!value.isFinite()) {
    return value.isNaN() ? "NAN" : sign + "INFINITY";
  }
  const std::string text =
      to_text(number_of(constant), is_float ? NumberType::float32 : NumberType::float64);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

llvm::Constant* constant_like(const llvm::Constant& model, int number) {
  llvm::Type* const type = model.getType();
  return type->isIntegerTy() ? llvm::ConstantInt::getSigned(type, number)
                             : llvm::ConstantFP::get(type, number);
}

llvm::Constant* plus(llvm::Constant& constant, int step) {
  Builder folder(constant.getContext());
  llvm::Constant* const term = constant_like(constant, step);
  return llvm::cast<llvm::Constant>(constant.getType()->isIntegerTy()
                                        ? folder.CreateAdd(&constant, term)
                                        : folder.CreateFAdd(&constant, term));
}

bool is_number(const llvm::Value* value) {
  return llvm::isa_and_nonnull<llvm::ConstantInt, llvm::ConstantFP>(value) &&
         !value->getType()->isIntegerTy(1) && !value->getType()->isVectorTy();
}

/// False for the sizes, flags and indices of fields that the compiler fills in.
bool can_be_stated(llvm::Instruction& user, const llvm::Use& operand, const Survey& survey) {
  if (&operand == subscript_of(user)) {
    return true;
  }
  if (const auto* const call = llvm::dyn_cast<llvm::CallBase>(&user)) {
    const llvm::Type* const result = call->getType();
    return call->isArgOperand(&operand) && !call->getFunctionType()->isVarArg() &&
           (operand->getType()->isFloatingPointTy() ||
            (!llvm::isa<llvm::IntrinsicInst>(call) && !call->use_empty() &&
             (result->isFloatingPointTy() || result->isIntegerTy())));
  }
  if (llvm::isa<llvm::BinaryOperator>(user)) {
    const std::string_view text = survey.text_at(user);
    const bool counts = user.getName().starts_with("inc") || user.getName().starts_with("dec") ||
                        text.starts_with("++") || text.starts_with("--");
    return !counts && !is_negation(user);
  }
  return llvm::isa<llvm::CmpInst, llvm::StoreInst, llvm::ReturnInst, llvm::PHINode,
                   llvm::SelectInst>(user);
}

llvm::Constant* limit_given_by(const llvm::Instruction& instruction) {
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  const llvm::Function* const callee = call == nullptr ? nullptr : call->getCalledFunction();
  if (callee == nullptr || callee->size() != 1 || !callee->getName().contains("14numeric_limits")) {
    return nullptr;
  }
  const auto* const exit = llvm::dyn_cast<llvm::ReturnInst>(callee->front().getTerminator());
  return exit != nullptr && is_number(exit->getReturnValue())
             ? llvm::cast<llvm::Constant>(exit->getReturnValue())
             : nullptr;
}

std::vector<StatedConstant> constants_in(llvm::Instruction& instruction, Survey& survey) {
  if (llvm::Constant* const limit = limit_given_by(instruction)) {
    return {{limit}};
  }
  std::vector<StatedConstant> found;
  for (llvm::Use& operand : instruction.operands()) {
    if (!is_number(operand.get()) || !can_be_stated(instruction, operand, survey)) {
      continue;
    }
    auto* const value = llvm::cast<llvm::Constant>(operand.get());
    const unsigned column = survey.literal_column(operand, number_of(*value));
    const bool is_size = column == 0 && instruction.getOpcode() == llvm::Instruction::Mul &&
                         survey.line_at(instruction).find("sizeof") != std::string_view::npos;
    if (!is_size) {
      found.push_back({value, &operand, column});
    }
  }
  return found;
}

Change changing(llvm::Instruction& instruction, const StatedConstant& from, llvm::Constant* to) {
  return {fmt::format("replace {} with {}", spelling_of(*from.value), spelling_of(*to)),
          spelling_of(*to),
          [&instruction, operand = from.operand, to](const Switch& mutant) {
            const auto make = [&](Builder& /*builder*/) { return to; };
            if (operand == nullptr) {
              mutant.replace_result(instruction, make);
            } else {
              mutant.replace_operand(*operand, make);
            }
          },
          from.column};
}

/// With the edit, which only a scored mutant needs.
Change edited(llvm::Instruction& instruction, const StatedConstant& from, llvm::Constant* to,
              const Survey& survey) {
  Change change = changing(instruction, from, to);
  change.edit = survey.editor().set_constant(instruction, from.operand, *from.value, *to);
  return change;
}

/// One more, or zero where that makes no difference. A byte that may be a `bool` is flipped.
llvm::Constant* neighbour_of(llvm::Constant& constant) {
  llvm::Constant* const next = plus(constant, 1);
  const bool is_truth = constant.getType()->isIntegerTy(8) && constant.isOneValue();
  return next == &constant || next->isNaN() || is_truth ? constant_like(constant, 0) : next;
}

bool is_unsigned(const Declaration* declaration) {
  const auto* const type = llvm::dyn_cast_or_null<llvm::DIBasicType>(
      declaration == nullptr ? nullptr : without_aliases(declaration->variable->getType()));
  return type != nullptr && type->getSignedness() == llvm::DIBasicType::Signedness::Unsigned;
}

/// What a person may have meant. A small number or a limit may be the wrong start of a sum, a
/// product or a running maximum. Any other is only off by one, or has the wrong sign.
std::vector<llvm::Constant*> telling_values_for(llvm::Constant& constant) {
  constexpr Number least_limit = 32767;
  Builder folder(constant.getContext());
  llvm::Type* const type = constant.getType();
  const Number size = std::fabs(number_of(constant));
  std::vector<llvm::Constant*> values;
  if (size <= 2 || size >= least_limit) {
    // The extremes come first: where one mends a running maximum, nothing else is right.
    if (type->isIntegerTy()) {
      values = {folder.getInt(llvm::APInt::getSignedMinValue(type->getIntegerBitWidth())),
                folder.getInt(llvm::APInt::getSignedMaxValue(type->getIntegerBitWidth()))};
    } else {
      values = {
          llvm::ConstantFP::get(type, llvm::APFloat::getLargest(type->getFltSemantics(), true)),
          llvm::ConstantFP::get(type, llvm::APFloat::getLargest(type->getFltSemantics()))};
    }
    for (const int small : {0, 1, -1, 2}) {
      values.push_back(constant_like(constant, small));
    }
  }
  values.push_back(plus(constant, -1));
  if (!type->isIntegerTy()) {
    values.push_back(llvm::cast<llvm::Constant>(folder.CreateFNeg(&constant)));
  }
  return values;
}

} // namespace

Changes operators::move_loop_start(llvm::Instruction& instruction, Survey& survey) {
  if (!survey.is_loop_start(&instruction)) {
    return {};
  }
  const std::string counter = survey.name_of_place(instruction.getOperand(1));
  const std::vector<StatedConstant> stated = constants_in(instruction, survey);
  Changes changes;
  for (const int step : {1, -1}) {
    // An unsigned counter would wrap around, which is no move by one.
    if (step < 0 && !stated.empty() && stated.front().value->isNullValue() &&
        is_unsigned(survey.function().declaration_of(instruction.getOperand(1)))) {
      break;
    }
    if (!stated.empty() && stated.front().column != 0) {
      llvm::Constant* const start = plus(*stated.front().value, step);
      changes.push_back(edited(instruction, stated.front(), start, survey));
      changes.back().description = fmt::format("start {} at {} instead of {}", counter,
                                               spelling_of(*start), spelling_of(*stated[0].value));
    } else {
      changes.push_back({fmt::format("start {} one {}", counter, step > 0 ? "higher" : "lower"),
                         fmt::format("= {} +", step),
                         [&instruction, step](const Switch& mutant) {
                           shift_operand(mutant, instruction.getOperandUse(0), step);
                         },
                         survey.column_of(instruction, "=")});
      changes.back().edit = survey.editor().shift_value(instruction.getOperandUse(0), step);
    }
  }
  return changes;
}

Changes operators::change_constant(llvm::Instruction& instruction, Survey& survey) {
  // Moving a loop's start or bound makes the same changes.
  if (survey.is_loop_start(&instruction) || survey.is_loop_test(&instruction)) {
    return {};
  }
  Changes changes;
  for (const StatedConstant& constant : constants_in(instruction, survey)) {
    changes.push_back(edited(instruction, constant, neighbour_of(*constant.value), survey));
  }
  return changes;
}

Changes operators::replace_constant(llvm::Instruction& instruction, Survey& survey) {
  Changes changes;
  for (const StatedConstant& constant : constants_in(instruction, survey)) {
    std::vector tried{constant.value, neighbour_of(*constant.value)};
    if (survey.is_loop_start(&instruction) || survey.is_loop_test(&instruction)) {
      tried.push_back(plus(*constant.value, -1));
    }
    for (llvm::Constant* const value : telling_values_for(*constant.value)) {
      if (!llvm::is_contained(tried, value) && !value->isNaN() &&
          !(value->isZeroValue() && constant.value->isZeroValue())) {
        tried.push_back(value);
        changes.emplace_back(changing(instruction, constant, value)).constant = number_of(*value);
      }
    }
  }
  return changes;
}

} // namespace metarel::runner
