#include "extractor/project/constants.h"

#include "extractor/signature/helpers.h"

#include <llvm/ADT/bit.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>
#include <cstdint>
#include <optional>
#include <set>

namespace metarel::extractor {
namespace {

constexpr std::size_t most_constants = 32;
constexpr std::size_t most_helpers = 24;

Number number_of_float(llvm::APFloat value) {
  // Two doubles hold all the digits of a long double.
  bool lost = false;
  const llvm::fltSemantics& own = value.getSemantics();
  llvm::APFloat high = value;
  high.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &lost);
  const Number leading = high.convertToDouble();
  high.convert(own, llvm::APFloat::rmNearestTiesToEven, &lost);
  value.subtract(high, llvm::APFloat::rmNearestTiesToEven);
  value.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &lost);
  return leading + value.convertToDouble();
}

std::optional<Number> number_in(const llvm::Value* value) {
  // Unoptimised code loads a named constant.
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(value)) {
    const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(load->getPointerOperand());
    if (global != nullptr && global->hasInitializer()) {
      value = global->getInitializer();
    }
  }
  if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(value)) {
    const Number number = number_of_float(real->getValueAPF());
    return std::isfinite(number) ? std::optional(number) : std::nullopt;
  }
  const auto* whole = llvm::dyn_cast<llvm::ConstantInt>(value);
  if (whole != nullptr && whole->getBitWidth() > 1 && whole->getValue().isSignedIntN(64)) {
    return static_cast<Number>(whole->getSExtValue());
  }
  return std::nullopt;
}

/// Maths libraries compare the leading word of a number's bits. This is the number that such a
/// word stands for, where that is of ordinary size.
std::optional<Number> threshold_behind(Number word, const llvm::Function& function) {
  constexpr Number smallest = 0x1p-30L;
  constexpr Number largest = 0x1p30L;
  if (word <= 0 || word > INT32_MAX || function.arg_empty()) {
    return std::nullopt;
  }
  const auto bits = static_cast<std::uint32_t>(word);
  const llvm::Type* type = function.getArg(0)->getType();
  Number number = 0;
  if (type->isFloatTy()) {
    number = llvm::bit_cast<float>(bits);
  } else if (type->isDoubleTy()) {
    number = llvm::bit_cast<double>(std::uint64_t{bits} << 32U);
  }
  return number >= smallest && number <= largest ? std::optional(number) : std::nullopt;
}

/// Each list is in the order of the code, the function's own first.
struct FoundConstants {
  std::vector<Number> compared;
  std::vector<Number> computed;
};

void add_constants_of(const llvm::Instruction& instruction, FoundConstants& found) {
  const bool compares = llvm::isa<llvm::CmpInst, llvm::SwitchInst>(instruction);
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  const bool counts_integers = compares || (instruction.isBinaryOp() && !instruction.isShift() &&
                                            !instruction.isBitwiseLogicOp());
  for (const llvm::Value* operand : instruction.operand_values()) {
    const std::optional<Number> number = number_in(operand);
    if (!number) {
      continue;
    }
    if (operand->getType()->isFloatingPointTy()) {
      // What fmin, fmod or a clamp is given is as good as a threshold.
      (compares || call != nullptr ? found.compared : found.computed).push_back(*number);
    } else if (compares) {
      found.compared.push_back(
          threshold_behind(*number, *instruction.getFunction()).value_or(*number));
    } else if (counts_integers) {
      found.computed.push_back(*number);
    }
  }
}

} // namespace

std::vector<Number> constants_in(const llvm::Function& function) {
  FoundConstants found;
  // The standard library's constants are about allocation, not about the data.
  const auto is_helper = [](const llvm::Function& callee) {
    const llvm::StringRef name = callee.getName();
    return !callee.isDeclaration() && !name.starts_with("_ZNSt") && !name.starts_with("_ZNKSt") &&
           !name.starts_with("_ZSt");
  };
  for (const llvm::Function* part :
       signature::with_helpers(function, most_helpers + 1, is_helper)) {
    for (const llvm::Instruction& instruction : llvm::instructions(part)) {
      add_constants_of(instruction, found);
    }
  }
  std::set<Number> kept;
  for (const std::vector<Number>* numbers : {&found.compared, &found.computed}) {
    for (auto number = numbers->begin(); number != numbers->end() && kept.size() < most_constants;
         ++number) {
      kept.insert(*number + 0); // Adding zero turns -0 into 0.
    }
  }
  return {kept.begin(), kept.end()};
}

} // namespace metarel::extractor
