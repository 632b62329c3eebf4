#include "facts/unrolling/operators.h"

#include "extractor/graph/operations.h"
#include "facts/terms/translation.h"
#include "facts/unrolling/bitwise.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/Instructions.h>

#include <cmath>
#include <numbers>

namespace metarel::facts {
namespace {

using llvm::Instruction;

/// Constants up to this size only keep a divisor from zero, or absorb rounding.
constexpr double largest_epsilon = 1.5e-6;

/// Adding one of these to a float drops its fraction.
bool is_rounding_constant(double value) {
  return value == 0x1p23 || value == 0x1.8p23 || value == 0x1p52 || value == 0x1.8p52;
}

class Operator {
public:
  Operator(Algebra& algebra, const Instruction& instruction, llvm::ArrayRef<Bits> operands)
      : algebra_(algebra), instruction_(instruction), operands_(operands),
        width_(width_of(instruction, instruction.getType())) {}

  std::optional<Bits> result() {
    if (std::optional<Bits> moved = rearranged()) {
      return moved;
    }
    if (instruction_.getType()->isVectorTy() || instruction_.getType()->isAggregateType()) {
      return std::nullopt;
    }
    if (const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&instruction_)) {
      return mask_of(algebra_, compared(*comparison), 1);
    }
    if (const auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction_)) {
      return advanced(*address);
    }
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction_)) {
      return called(*call);
    }
    if (instruction_.isCast()) {
      return converted();
    }
    return instruction_.getType()->isFloatingPointTy() ? on_reals() : on_integers();
  }

private:
  TermId number(std::size_t position, Reading reading) {
    return number_in(algebra_, operands_[position], reading);
  }
  Bits integer(TermId term) { return bits_of(algebra_, term, width_, Reading::with_sign); }
  Bits real(TermId term) { return bits_of(algebra_, term, width_, Reading::real); }

  [[nodiscard]] unsigned offset_of(llvm::Type* type, llvm::ArrayRef<unsigned> indices) const {
    const llvm::DataLayout& layout = instruction_.getDataLayout();
    std::uint64_t offset = 0;
    for (const unsigned index : indices) {
      auto* const record = llvm::dyn_cast<llvm::StructType>(type);
      type = llvm::GetElementPtrInst::getTypeAtIndex(type, index);
      offset += record != nullptr ? layout.getStructLayout(record)->getElementOffsetInBits(index)
                                  : layout.getTypeAllocSizeInBits(type) * index;
    }
    return static_cast<unsigned>(offset);
  }

  /// For the instructions that only move bits.
  [[nodiscard]] std::optional<Bits> rearranged() const {
    const std::optional<std::uint64_t> last = operands_.back().pattern();
    const auto lane = static_cast<unsigned>(std::min<std::uint64_t>(last.value_or(0), 1024));
    llvm::Type* const whole = instruction_.getOperand(0)->getType();
    switch (instruction_.getOpcode()) {
    case Instruction::IntToPtr:
    case Instruction::ZExt:
      return Bits(operands_[0]).followed_by(Bits::known(0, width_)).part(0, width_);
    case Instruction::BitCast:
    case Instruction::PtrToInt:
    case Instruction::AddrSpaceCast:
    case Instruction::Freeze:
    case Instruction::Trunc:
      return operands_[0].part(0, width_);
    case Instruction::ExtractElement:
      return last ? std::optional(operands_[0].part(lane * width_, width_)) : std::nullopt;
    case Instruction::InsertElement:
      return last && lane * operands_[1].width() < width_
                 ? std::optional(operands_[0].with_part(lane * operands_[1].width(), operands_[1]))
                 : std::nullopt;
    case Instruction::ExtractValue:
      return operands_[0].part(
          offset_of(whole, llvm::cast<llvm::ExtractValueInst>(instruction_).getIndices()), width_);
    case Instruction::InsertValue:
      return operands_[0].with_part(
          offset_of(whole, llvm::cast<llvm::InsertValueInst>(instruction_).getIndices()),
          operands_[1]);
    default:
      return std::nullopt;
    }
  }

  TermId compared(const llvm::CmpInst& comparison) {
    using llvm::CmpInst;
    const unsigned width = operands_[0].width();
    if (comparison.isIntPredicate() && operands_[0].pattern() && operands_[1].pattern()) {
      return llvm::ICmpInst::compare({width, *operands_[0].pattern()},
                                     {width, *operands_[1].pattern()}, comparison.getPredicate())
                 ? one_term
                 : zero_term;
    }
    const Operation operation = extractor::meaning_of(comparison).operation;
    if (operation == Operation::call) {
      return comparison.getPredicate() == CmpInst::FCMP_ORD ? one_term : zero_term;
    }
    const auto side = [&](std::size_t position) {
      if (comparison.isIntPredicate()) {
        return number(position,
                      comparison.isUnsigned() ? Reading::without_sign : Reading::with_sign);
      }
      const TermId term = number(position, Reading::real);
      const double size = std::abs(algebra_.program().constant_in(term).value_or(0));
      const bool is_tiny = size > 0 && size <= largest_epsilon;
      algebra_.formulas().ignores_epsilon |= is_tiny;
      return is_tiny ? zero_term : term;
    };
    TermId left = side(0);
    TermId right = side(1);
    if (operation == Operation::equal || operation == Operation::not_equal) {
      const TermId tie = algebra_.make(Op::equal, left, right);
      return operation == Operation::equal ? tie : algebra_.opposite(tie);
    }
    if (operation == Operation::greater || operation == Operation::greater_equal) {
      std::swap(left, right);
    }
    // `fabs(x) < 1e-9` holds at zero.
    const bool is_strict =
        (operation == Operation::less || operation == Operation::greater) &&
        (right != zero_term || comparison.isIntPredicate() || algebra_.range(left).low < 0);
    return algebra_.make(is_strict ? Op::less : Op::less_equal, left, right);
  }

  Bits advanced(const llvm::GetElementPtrInst& address) {
    const llvm::DataLayout& layout = address.getDataLayout();
    std::uint64_t known = operands_[0].pattern().value_or(0);
    TermId rest = operands_[0].pattern() ? zero_term : number(0, Reading::with_sign);
    auto step = llvm::gep_type_begin(address);
    for (std::size_t position = 1; position < operands_.size(); ++position, ++step) {
      const std::optional<std::uint64_t> index = operands_[position].pattern();
      if (llvm::StructType* record = step.getStructTypeOrNull()) {
        known += layout.getStructLayout(record)->getElementOffset(static_cast<unsigned>(*index));
      } else if (const std::uint64_t size = step.getSequentialElementStride(layout); index) {
        known += size * static_cast<std::uint64_t>(
                            llvm::SignExtend64(*index, operands_[position].width()));
      } else {
        rest = algebra_.make(Op::add, rest,
                             algebra_.with(Op::multiply, number(position, Reading::with_sign),
                                           static_cast<double>(size)));
      }
    }
    return rest == zero_term
               ? Bits::known(known, width_)
               : integer(algebra_.with(Op::add, rest,
                                       static_cast<double>(static_cast<std::int64_t>(known))));
  }

  std::optional<Bits> called(const llvm::CallBase& call) {
    if (call.getIntrinsicID() == llvm::Intrinsic::ctlz) {
      const TermId logarithm = algebra_.make(Op::logarithm, number(0, Reading::without_sign));
      const TermId top =
          algebra_.make(Op::floor, algebra_.with(Op::divide, logarithm, std::numbers::ln2));
      return integer(algebra_.make(Op::subtract, algebra_.number(width_ - 1),
                                   algebra_.within(top, {0, width_ - 1.0})));
    }
    const std::optional<extractor::Meaning> meaning = extractor::mathematical_meaning(call);
    if (!meaning) {
      return std::nullopt;
    }
    llvm::SmallVector<TermId> terms;
    for (const llvm::Use& argument : call.args()) {
      terms.push_back(number(argument.getOperandNo(), argument->getType()->isFloatingPointTy()
                                                          ? Reading::real
                                                          : Reading::with_sign));
    }
    const TermId term =
        translate(algebra_.program(),
                  {.operation = meaning->operation, .callee = std::string(meaning->callee)}, terms);
    return call.getType()->isFloatingPointTy() ? real(term) : integer(term);
  }

  Bits converted() {
    switch (instruction_.getOpcode()) {
    case Instruction::SExt:
      if (operands_[0].width() == 1) {
        return mask_of(algebra_, truth_in(algebra_, operands_[0]), width_);
      }
      return integer(number(0, Reading::with_sign));
    case Instruction::SIToFP:
      return real(number(0, Reading::with_sign));
    case Instruction::UIToFP:
      return real(number(0, Reading::without_sign));
    case Instruction::FPToSI:
    case Instruction::FPToUI:
      return integer(truncated(number(0, Reading::real)));
    default:
      return real(number(0, Reading::real));
    }
  }

  TermId truncated(TermId value) {
    const Op op = algebra_[value].op;
    return op == Op::floor || op == Op::round ? value : algebra_.make(Op::round, value);
  }

  Bits on_reals() {
    TermId left = number(0, Reading::real);
    if (operands_.size() == 1) {
      return real(algebra_.negation(left));
    }
    const TermId right = number(1, Reading::real);
    const Op op = arithmetic();
    if (op == Op::add && is_rounding_constant(algebra_.program().constant_in(right).value_or(0))) {
      left = truncated(left);
    }
    return real(algebra_.make(op, left, right));
  }

  [[nodiscard]] Op arithmetic() const {
    switch (extractor::meaning_of(instruction_).operation) {
    case Operation::add:
      return Op::add;
    case Operation::subtract:
      return Op::subtract;
    case Operation::multiply:
      return Op::multiply;
    case Operation::divide:
      return Op::divide;
    default:
      return Op::remainder;
    }
  }

  Bits shifted() {
    const Bits& value = operands_[0];
    const unsigned opcode = instruction_.getOpcode();
    const std::optional<std::uint64_t> known = operands_[1].pattern();
    if (!known || (opcode == Instruction::AShr && value.is_one(Piece::Kind::integer) &&
                   *known + 1 < width_ && !truth_behind(algebra_, value.pieces()[0]))) {
      const TermId places =
          algebra_.within(number(1, Reading::with_sign), {-1.0 * width_, 1.0 * width_});
      const TermId unit = algebra_.make(Op::power, algebra_.number(2), places);
      const TermId whole =
          number(0, opcode == Instruction::LShr ? Reading::without_sign : Reading::with_sign);
      return integer(opcode == Instruction::Shl
                         ? algebra_.make(Op::multiply, whole, unit)
                         : algebra_.make(Op::floor, algebra_.make(Op::divide, whole, unit)));
    }
    const auto places = static_cast<unsigned>(std::min<std::uint64_t>(*known, width_));
    if (opcode == Instruction::Shl) {
      return Bits::known(0, places).followed_by(value.part(0, width_ - places));
    }
    const TermId sign =
        opcode == Instruction::AShr ? truth_in(algebra_, value.part(width_ - 1, 1)) : zero_term;
    return places + 1 >= width_ && opcode == Instruction::AShr
               ? mask_of(algebra_, sign, width_)
               : value.part(places, width_ - places).followed_by(mask_of(algebra_, sign, places));
  }

  std::optional<Bits> on_integers() {
    const unsigned opcode = instruction_.getOpcode();
    if (!instruction_.isBinaryOp()) {
      return std::nullopt;
    }
    if (instruction_.isShift()) {
      return shifted();
    }
    if (instruction_.isBitwiseLogicOp()) {
      return combine_bits(algebra_,
                          opcode == Instruction::And  ? Logic::both
                          : opcode == Instruction::Or ? Logic::either
                                                      : Logic::differ,
                          operands_[0], operands_[1]);
    }
    const Op op = arithmetic();
    const std::optional<std::uint64_t> left = operands_[0].pattern();
    const std::optional<std::uint64_t> right = operands_[1].pattern();
    if (left && right && !instruction_.isIntDivRem()) {
      return Bits::known(op == Op::add        ? *left + *right
                         : op == Op::subtract ? *left - *right
                                              : *left * *right,
                         width_);
    }
    // What is added to a float's exponent does not reach its sign.
    if (const Piece top = operands_[0].pieces().back();
        op == Op::add && !right && top.kind == Piece::Kind::real && top.reaches_top()) {
      const TermId magnitude =
          number_in(algebra_, operands_[0].part(0, width_ - 1), Reading::without_sign);
      return bits_of(algebra_, algebra_.make(op, magnitude, number(1, Reading::with_sign)),
                     width_ - 1, Reading::without_sign)
          .followed_by(operands_[0].part(width_ - 1, 1));
    }
    const Reading reading = opcode == Instruction::UDiv || opcode == Instruction::URem
                                ? Reading::without_sign
                                : Reading::with_sign;
    const TermId first = number(0, reading);
    const TermId result = algebra_.make(op, first, number(1, reading));
    return integer(op == Op::divide && !instruction_.isExact() ? truncated(result) : result);
  }

  Algebra& algebra_;
  const Instruction& instruction_;
  llvm::ArrayRef<Bits> operands_;
  unsigned width_;
};

} // namespace

unsigned width_of(const llvm::Instruction& user, llvm::Type* type) {
  return type->isSized() ? static_cast<unsigned>(
                               user.getDataLayout().getTypeSizeInBits(type).getKnownMinValue())
                         : 0;
}

std::optional<Bits> operate(Algebra& algebra, const llvm::Instruction& instruction,
                            llvm::ArrayRef<Bits> operands) {
  const bool has_bits = !operands.empty() && width_of(instruction, instruction.getType()) > 0 &&
                        llvm::none_of(operands, [](const Bits& one) { return one.width() == 0; });
  return has_bits ? Operator(algebra, instruction, operands).result() : std::nullopt;
}

} // namespace metarel::facts
