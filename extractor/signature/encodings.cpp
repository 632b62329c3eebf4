#include "extractor/signature/encodings.h"

#include "extractor/signature/helpers.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

#include <climits>
#include <map>
#include <set>

namespace metarel::extractor::signature {
namespace {

namespace pattern = llvm::PatternMatch;

/// Shorter shifts halve, or average.
constexpr int fewest_fraction_bits = 7;
/// Ordinary inputs fill this many.
constexpr int ordinary_bits = 11;

/// What a function and its helpers do with integers.
struct IntegerCode {
  /// Those of the first Q format, with the width of its products.
  int fraction_bits = 0;
  int product_bits = 128;
  bool floors = false;
  /// By the width of an input, how many of its bits are looked at.
  std::map<unsigned, int> used_bits;
  /// The widths of the signed types at whose largest value it clamps.
  std::set<unsigned> clamped;
};

/// The first value that passes the test, among those that it is a converted sum or a stored copy
/// of.
const llvm::Value* find_term(const llvm::Value* value,
                             llvm::function_ref<bool(const llvm::Value*)> test, int depth = 0) {
  constexpr int deepest_term = 8;
  const auto* step = llvm::dyn_cast<llvm::Instruction>(value);
  if (test(value)) {
    return value;
  }
  llvm::SmallVector<const llvm::Value*> parts;
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(value);
      load != nullptr && llvm::isa<llvm::AllocaInst>(load->getPointerOperand())) {
    for (const llvm::User* user : load->getPointerOperand()->users()) {
      if (llvm::isa<llvm::StoreInst>(user)) {
        parts.push_back(user->getOperand(0));
      }
    }
    parts.resize(std::min<std::size_t>(parts.size(), 4));
  } else if (step != nullptr &&
             (llvm::isa<llvm::SExtInst, llvm::ZExtInst, llvm::TruncInst>(step) ||
              llvm::is_contained({llvm::Instruction::Add, llvm::Instruction::Sub},
                                 step->getOpcode()))) {
    llvm::append_range(parts, step->operand_values());
  }
  const llvm::Value* found = nullptr;
  for (const llvm::Value* part : parts) {
    found = found != nullptr || depth == deepest_term ? found : find_term(part, test, depth + 1);
  }
  return found;
}

/// Of a constant factor or shift. Zero unless it is a power of two.
int exponent_of(const llvm::Instruction& step) {
  const llvm::APInt* whole = nullptr;
  const llvm::APFloat* real = nullptr;
  for (const llvm::Value* operand :
       llvm::drop_begin(step.operand_values(), step.isCommutative() ? 0 : 1)) {
    if (pattern::match(operand, pattern::m_APInt(whole))) {
      return step.isShift() ? static_cast<int>(whole->getLimitedValue(whole->getBitWidth()))
                            : std::max(whole->exactLogBase2(), 0);
    }
    if (pattern::match(operand, pattern::m_APFloat(real)) && real->getExactLog2() != INT_MIN) {
      return real->getExactLog2();
    }
  }
  return 0;
}

bool is_opcode(const llvm::Value* value, std::initializer_list<unsigned> opcodes) {
  const auto* step = llvm::dyn_cast<llvm::Instruction>(value);
  return step != nullptr && llvm::is_contained(opcodes, step->getOpcode());
}

bool is_product(const llvm::Value* value) {
  return is_opcode(value, {llvm::Instruction::Mul}) &&
         llvm::none_of(llvm::cast<llvm::User>(value)->operand_values(),
                       llvm::IsaPred<llvm::Constant>);
}

/// A product that is scaled down, a dividend that is scaled up, or a conversion that does either.
void note_format(const llvm::Instruction& step, IntegerCode& code) {
  using llvm::Instruction;
  const llvm::Value* wide = nullptr;
  int bits = 0;
  if (is_opcode(&step,
                {Instruction::AShr, Instruction::LShr, Instruction::SDiv, Instruction::UDiv})) {
    bits = exponent_of(step);
    wide = bits >= fewest_fraction_bits ? find_term(step.getOperand(0), is_product) : nullptr;
    if (step.isIntDivRem() && !llvm::isa<llvm::Constant>(step.getOperand(1))) {
      wide = find_term(step.getOperand(0), [&](const llvm::Value* term) {
        bits = is_opcode(term, {Instruction::Shl, Instruction::Mul})
                   ? exponent_of(*llvm::cast<Instruction>(term))
                   : 0;
        return bits >= fewest_fraction_bits;
      });
    }
  } else if (is_opcode(&step, {Instruction::FDiv, Instruction::FMul}) &&
             is_opcode(step.getOperand(0), {Instruction::SIToFP}) &&
             step.getFunction()->getInstructionCount() < 16) {
    bits = exponent_of(step) * (step.getOpcode() == Instruction::FDiv ? 1 : -1);
    wide = bits >= fewest_fraction_bits ? &step : nullptr;
  }
  if (wide != nullptr) {
    code.fraction_bits = code.fraction_bits == 0 ? bits : code.fraction_bits;
    code.floors = code.floors || step.isShift();
    if (wide->getType()->isIntOrIntVectorTy()) {
      code.product_bits =
          std::min(code.product_bits, static_cast<int>(wide->getType()->getScalarSizeInBits()));
    }
  }
}

void note_reach(const llvm::Instruction& step, IntegerCode& code) {
  const llvm::APInt* constant = nullptr;
  const bool compares = llvm::isa<llvm::ICmpInst>(step);
  const bool shifts = is_opcode(&step, {llvm::Instruction::AShr, llvm::Instruction::LShr});
  if ((!compares && !shifts && step.getOpcode() != llvm::Instruction::And) ||
      !pattern::match(step.getOperand(1), pattern::m_APInt(constant))) {
    return;
  }
  if (compares && constant->isMask() &&
      llvm::is_contained({7U, 15U, 31U}, constant->getActiveBits())) {
    code.clamped.insert(constant->getActiveBits() + 1);
    return;
  }
  // Only an argument or an array's item, as it came.
  const llvm::Value* input = step.getOperand(0);
  while (llvm::isa<llvm::SExtInst, llvm::ZExtInst>(input)) {
    input = llvm::cast<llvm::User>(input)->getOperand(0);
  }
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(input);
  if (load == nullptr || (llvm::isa<llvm::AllocaInst>(load->getPointerOperand()) &&
                          find_term(load, llvm::IsaPred<llvm::Argument>) == nullptr)) {
    return;
  }
  const unsigned width = load->getType()->getScalarSizeInBits();
  const auto size =
      static_cast<int>(compares ? constant->abs().getActiveBits() : constant->getActiveBits());
  const bool is_far = shifts ? exponent_of(step) >= 8
                             : size > (compares ? 17 : ordinary_bits) &&
                                   !(constant->isNegative() && constant->abs().ult(1U << 8U));
  if (is_far) {
    code.used_bits[width] =
        std::max(code.used_bits[width], shifts ? static_cast<int>(width) : size + int{compares});
  }
}

IntegerCode integer_code_of(const llvm::Function& function) {
  constexpr std::size_t most_functions = 24;
  const auto is_helper = [](const llvm::Function& callee) {
    return !callee.getName().ltrim("_ZNK").starts_with("St");
  };
  IntegerCode code;
  for (const llvm::Function* part : with_helpers(function, most_functions, is_helper)) {
    for (const llvm::Instruction& step : llvm::instructions(part)) {
      note_format(step, code);
      note_reach(step, code);
    }
  }
  return code;
}

Encoding encoding_of(const Variable& variable, const IntegerCode& code, int fraction_bits) {
  const int digits = digits_of(variable.type);
  const auto width = static_cast<unsigned>(8 * size_of(variable.type));
  Encoding encoding{.saturates = variable.is_written() && is_signed(variable.type) &&
                                 code.clamped.contains(width)};
  if (fraction_bits > 0 && (fraction_bits <= digits + 1 || !variable.is_read())) {
    encoding.kind = code.floors ? Encoding::Kind::floored : Encoding::Kind::rounded;
    encoding.fraction_bits = std::min(fraction_bits, digits);
    // A product of two still fits, with room for a scale.
    encoding.bits = (std::min(digits + encoding.fraction_bits, code.product_bits - 1) / 2) - 2;
    encoding.saturates = variable.is_written();
  } else if (const auto used = code.used_bits.find(width);
             used != code.used_bits.end() && variable.is_read() && digits > ordinary_bits) {
    encoding.kind = Encoding::Kind::wide;
    encoding.bits = std::min(used->second, digits);
  }
  return encoding;
}

} // namespace

void find_encodings(const llvm::Function& code, Signature& signature,
                    const SignatureOverrides& overrides) {
  const auto is_integer_data = [](const Variable& variable) {
    return variable.role == Role::data && !is_floating(variable.type) &&
           variable.type != NumberType::boolean;
  };
  if (llvm::none_of(signature.variables,
                    [&](const Variable& one) { return is_integer_data(one) && one.is_read(); })) {
    return;
  }
  const IntegerCode seen = integer_code_of(code);
  for (Variable& variable : llvm::make_filter_range(signature.variables, is_integer_data)) {
    const auto stated =
        std::ranges::find(overrides.parameters, variable.name, &ParameterOverride::name);
    const bool is_stated = stated != overrides.parameters.end();
    // A range in plain numbers says which values are meant.
    if (is_stated && stated->fraction_bits) {
      variable.encoding = encoding_of(variable, {.floors = true}, *stated->fraction_bits);
    } else if (!variable.domain.preferred.is_bounded() && !(is_stated && stated->range)) {
      variable.encoding = encoding_of(variable, seen, seen.fraction_bits);
    }
  }
}

} // namespace metarel::extractor::signature
