#include "extractor/graph/vector_models.h"

#include "core/text.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include <array>

namespace metarel::extractor {
namespace {

using llvm::Value;

constexpr unsigned half_register = 128;

unsigned lanes_in(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector == nullptr ? 1 : vector->getNumElements();
}

/// Writes an intrinsic out lane by lane.
class LaneWriter {
public:
  LaneWriter(llvm::IRBuilder<>& builder, llvm::CallInst& call)
      : builder_(builder), call_(call), type_(call.getType()->getScalarType()) {}

  /// `name` is what follows the instruction set, as in `max.ps.256`.
  Value* for_x86(llvm::StringRef name) {
    const auto [stem, rest] = name.split('.');
    stem_ = stem;
    rest_ = rest;
    const bool is_scalar = is_in_list(rest, "ss sd");
    if (name == "ldu.dq" || name == "ldu.dq.256") {
      return builder_.CreateLoad(call_.getType(), call_.getArgOperand(0));
    }
    if (!call_.getArgOperand(0)->getType()->isVectorTy() || type_->isAggregateType() ||
        type_->isVoidTy()) {
      return nullptr;
    }
    return each_lane([&](unsigned lane) {
      if (is_scalar && lane > 0) {
        return at(0, lane);
      }
      for (const auto model : {&LaneWriter::of_reals, &LaneWriter::of_neighbours,
                               &LaneWriter::of_integers, &LaneWriter::moved}) {
        if (Value* value = (this->*model)(lane)) {
          return value;
        }
      }
      return static_cast<Value*>(nullptr);
    });
  }

  Value* saturating(const llvm::SaturatingInst& sum) {
    return each_lane([&](unsigned lane) {
      return clamped(builder_.CreateBinOp(sum.getBinaryOp(), wide(at(0, lane), sum.isSigned()),
                                          wide(at(1, lane), sum.isSigned())),
                     sum.isSigned());
    });
  }

  Value* reduced(llvm::Intrinsic::ID id) {
    const unsigned vector = call_.arg_size() - 1;
    const unsigned opcode = llvm::getArithmeticReductionInstruction(id);
    Value* total = vector > 0 ? call_.getArgOperand(0) : nullptr;
    for (unsigned lane = 0; lane < lanes_in(call_.getArgOperand(vector)->getType()); ++lane) {
      Value* next = at(vector, lane);
      total =
          total == nullptr ? next
          : llvm::Instruction::isBinaryOp(opcode)
              ? builder_.CreateBinOp(static_cast<llvm::Instruction::BinaryOps>(opcode), total, next)
              : builder_.CreateBinaryIntrinsic(llvm::getMinMaxReductionIntrinsicOp(id), total,
                                               next);
    }
    return total;
  }

private:
  Value* each_lane(llvm::function_ref<Value*(unsigned)> compute) {
    Value* whole = llvm::PoisonValue::get(call_.getType());
    for (unsigned lane = 0; whole != nullptr && lane < lanes_in(call_.getType()); ++lane) {
      Value* value = compute(lane);
      const bool fits = value != nullptr && value->getType() == type_;
      whole = !fits                           ? nullptr
              : call_.getType()->isVectorTy() ? builder_.CreateInsertElement(whole, value, lane)
                                              : value;
    }
    return whole;
  }

  [[nodiscard]] bool is(std::string_view stems) const { return is_in_list(stem_, stems); }
  [[nodiscard]] unsigned lanes_of(unsigned argument) const {
    return lanes_in(call_.getArgOperand(argument)->getType());
  }
  /// Wide registers work on each 128 bits apart.
  [[nodiscard]] unsigned lanes_in_half() const {
    return half_register / type_->getScalarSizeInBits();
  }
  [[nodiscard]] std::uint64_t immediate(unsigned argument) const {
    const auto* number = llvm::dyn_cast<llvm::ConstantInt>(call_.getArgOperand(argument));
    return number == nullptr ? 0 : number->getZExtValue();
  }
  Value* at(unsigned argument, unsigned lane) {
    Value* whole = call_.getArgOperand(argument);
    return whole->getType()->isVectorTy() ? builder_.CreateExtractElement(whole, lane) : whole;
  }
  Value* zero() { return llvm::Constant::getNullValue(type_); }
  Value* wide(Value* value, bool is_signed = true) {
    return builder_.CreateIntCast(value, builder_.getInt64Ty(), is_signed);
  }
  Value* narrow(Value* value) { return builder_.CreateSExtOrTrunc(value, type_); }
  Value* is_negative(Value* value) {
    return builder_.CreateIsNeg(
        builder_.CreateBitCast(value, builder_.getIntNTy(value->getType()->getScalarSizeInBits())));
  }

  Value* clamped(Value* value, bool is_signed) {
    const unsigned bits = std::min(type_->getScalarSizeInBits(), 63U) - (is_signed ? 1 : 0);
    Value* highest = builder_.getInt64((std::uint64_t{1} << bits) - 1);
    Value* lowest = is_signed ? builder_.CreateNot(highest) : builder_.getInt64(0);
    value = builder_.CreateSelect(builder_.CreateICmpSLT(value, lowest), lowest, value);
    return narrow(builder_.CreateSelect(builder_.CreateICmpSGT(value, highest), highest, value));
  }

  Value* of_reals(unsigned lane) {
    using llvm::CmpInst;
    namespace intrinsic = llvm::Intrinsic;
    if (!call_.getArgOperand(0)->getType()->isFPOrFPVectorTy()) {
      return nullptr;
    }
    if (is("min max")) {
      return builder_.CreateBinaryIntrinsic(is("min") ? intrinsic::minnum : intrinsic::maxnum,
                                            at(0, lane), at(1, lane));
    }
    if (is("rcp rsqrt")) {
      return builder_.CreateFDiv(
          llvm::ConstantFP::get(type_, 1),
          is("rcp") ? at(0, lane) : builder_.CreateUnaryIntrinsic(intrinsic::sqrt, at(0, lane)));
    }
    if (is("round")) {
      constexpr std::array modes = {intrinsic::rint, intrinsic::floor, intrinsic::ceil,
                                    intrinsic::trunc};
      return builder_.CreateUnaryIntrinsic(modes.at(immediate(call_.arg_size() - 1) % modes.size()),
                                           at(call_.arg_size() - 2, lane));
    }
    if (is("addsub")) {
      return lane % 2 == 0 ? builder_.CreateFSub(at(0, lane), at(1, lane))
                           : builder_.CreateFAdd(at(0, lane), at(1, lane));
    }
    if (stem_.starts_with("cvt")) {
      return converted(lane);
    }
    // The conditions in the order of the instruction's immediate.
    constexpr std::array tests = {CmpInst::FCMP_OEQ, CmpInst::FCMP_OLT, CmpInst::FCMP_OLE,
                                  CmpInst::FCMP_UNO, CmpInst::FCMP_UNE, CmpInst::FCMP_UGE,
                                  CmpInst::FCMP_UGT, CmpInst::FCMP_ORD};
    if (is("cmp") && immediate(2) < tests.size()) {
      Value* truth = builder_.CreateFCmp(tests.at(immediate(2)), at(0, lane), at(1, lane));
      return builder_.CreateBitCast(
          builder_.CreateSExt(truth, builder_.getIntNTy(type_->getScalarSizeInBits())), type_);
    }
    constexpr std::array<llvm::StringRef, 7> endings = {"mieq",  "milt", "mile", "-",
                                                        "mineq", "mige", "migt"};
    for (const auto& [ending, test] : llvm::zip(endings, tests)) {
      if (stem_.ends_with(ending)) {
        return builder_.CreateZExt(builder_.CreateFCmp(test, at(0, 0), at(1, 0)), type_);
      }
    }
    return nullptr;
  }

  Value* converted(unsigned lane) {
    const unsigned source = call_.arg_size() - 1;
    if (!call_.getArgOperand(source)->getType()->isFPOrFPVectorTy()) {
      return nullptr;
    }
    if (lane >= lanes_of(source) || (source > 0 && lane > 0)) {
      return source > 0 ? at(0, lane) : zero();
    }
    Value* value = at(source, lane);
    if (type_->isFloatingPointTy()) {
      return builder_.CreateFPCast(value, type_);
    }
    return builder_.CreateFPToSI(stem_.starts_with("cvtt")
                                     ? value
                                     : builder_.CreateUnaryIntrinsic(llvm::Intrinsic::rint, value),
                                 type_);
  }

  /// For the instructions that take several lanes into one.
  Value* of_neighbours(unsigned lane) {
    const unsigned count = lanes_in_half();
    const unsigned start = lane / count * count;
    const unsigned argument = 2 * (lane - start) / count;
    if (is("hadd hsub phadd phsub")) {
      const unsigned first = start + (2 * lane % count);
      Value* left = at(argument, first);
      Value* right = at(argument, first + 1);
      if (type_->isFloatingPointTy()) {
        return is("hadd") ? builder_.CreateFAdd(left, right) : builder_.CreateFSub(left, right);
      }
      Value* sum = is("phadd") ? builder_.CreateAdd(wide(left), wide(right))
                               : builder_.CreateSub(wide(left), wide(right));
      return rest_.starts_with("sw") ? clamped(sum, true) : narrow(sum);
    }
    if (stem_.starts_with("pack")) {
      return clamped(wide(at(argument, (start / 2) + (lane % (count / 2)))),
                     stem_.starts_with("packss"));
    }
    if (is("pmadd pmaddw")) {
      const bool has_bytes = rest_.starts_with("ub");
      const auto product = [&](unsigned part) {
        return builder_.CreateMul(wide(at(0, part), !has_bytes), wide(at(1, part)));
      };
      Value* first = product(2 * lane);
      Value* sum = builder_.CreateAdd(first, product((2 * lane) + 1));
      return has_bytes ? clamped(sum, true) : narrow(sum);
    }
    if (!is("dpps dppd dp movmsk")) {
      return nullptr;
    }
    Value* sum = zero();
    for (unsigned part = 0; is("movmsk") && part < lanes_of(0); ++part) {
      sum = builder_.CreateOr(
          sum, builder_.CreateShl(builder_.CreateZExt(is_negative(at(0, part)), type_), part));
    }
    for (unsigned part = 0; !is("movmsk") && part < count; ++part) {
      if ((immediate(2) >> (4 + part) & immediate(2) >> (lane - start) & 1U) != 0) {
        sum =
            builder_.CreateFAdd(sum, builder_.CreateFMul(at(0, start + part), at(1, start + part)));
      }
    }
    return sum;
  }

  Value* of_integers(unsigned lane) {
    const auto rounded_down = [&](Value* value, unsigned places, bool to_nearest) {
      Value* half = builder_.getInt64(to_nearest ? std::uint64_t{1} << (places - 1) : 0);
      return narrow(builder_.CreateAShr(builder_.CreateAdd(value, half), places));
    };
    if (is("pmulh pmulhu pmul")) {
      const bool is_signed = !is("pmulhu");
      return rounded_down(
          builder_.CreateMul(wide(at(0, lane), is_signed), wide(at(1, lane), is_signed)),
          is("pmul") ? 15 : 16, is("pmul"));
    }
    if (is("pavg")) {
      return rounded_down(builder_.CreateAdd(wide(at(0, lane), false), wide(at(1, lane), false)), 1,
                          true);
    }
    if (is("psign")) {
      return builder_.CreateSelect(
          is_negative(at(1, lane)), builder_.CreateNeg(at(0, lane)),
          builder_.CreateSelect(builder_.CreateIsNull(at(1, lane)), zero(), at(0, lane)));
    }
    if (stem_.starts_with("psra") || stem_.starts_with("psrl") || stem_.starts_with("psll")) {
      return builder_.CreateBinOp(stem_[2] == 'l'   ? llvm::Instruction::Shl
                                  : stem_[3] == 'a' ? llvm::Instruction::AShr
                                                    : llvm::Instruction::LShr,
                                  at(0, lane), narrow(at(1, stem_.ends_with("v") ? lane : 0)));
    }
    return nullptr;
  }

  Value* moved(unsigned lane) {
    if (is("blendv blendvps blendvpd pblendvb")) {
      return builder_.CreateSelect(is_negative(at(2, lane)), at(1, lane), at(0, lane));
    }
    if (is("insertps")) {
      const std::uint64_t control = immediate(2);
      return (control >> lane & 1U) != 0    ? zero()
             : (control >> 4U & 3U) == lane ? at(1, static_cast<unsigned>(control >> 6U & 3U))
                                            : at(0, lane);
    }
    if (!is("permps permd pshuf vpermilvar") || rest_.starts_with("pd")) {
      return nullptr;
    }
    const unsigned count = is("permps permd") ? lanes_of(0) : lanes_in_half();
    Value* value = builder_.CreateExtractElement(
        call_.getArgOperand(0), builder_.CreateAdd(wide(builder_.CreateAnd(at(1, lane), count - 1)),
                                                   builder_.getInt64(lane - (lane % count))));
    return is("pshuf") ? builder_.CreateSelect(is_negative(at(1, lane)), zero(), value) : value;
  }

  llvm::IRBuilder<>& builder_;
  llvm::CallInst& call_;
  llvm::Type* type_;
  llvm::StringRef stem_;
  llvm::StringRef rest_;
};

} // namespace

Value* model_intrinsic(llvm::IRBuilder<>& builder, llvm::CallInst& call, llvm::StringRef name) {
  if (call.arg_empty() || call.getType()->isScalableTy() ||
      call.getArgOperand(call.arg_size() - 1)->getType()->isScalableTy()) {
    return nullptr;
  }
  LaneWriter writer(builder, call);
  if (const auto* sum = llvm::dyn_cast<llvm::SaturatingInst>(&call)) {
    return writer.saturating(*sum);
  }
  if (name.starts_with("llvm.vector.reduce.")) {
    return name.contains("imum.") ? nullptr : writer.reduced(call.getIntrinsicID());
  }
  if (const auto* checked = llvm::dyn_cast<llvm::WithOverflowInst>(&call)) {
    return builder.CreateInsertValue(
        llvm::Constant::getNullValue(call.getType()),
        builder.CreateBinOp(checked->getBinaryOp(), checked->getLHS(), checked->getRHS()), 0);
  }
  const auto [set, rest] = name.substr(std::string_view("llvm.x86.").size()).split('.');
  return name.starts_with("llvm.x86.") &&
                 is_in_list(set, "sse sse2 sse3 ssse3 sse41 avx avx2 avx512")
             ? writer.for_x86(rest)
             : nullptr;
}

} // namespace metarel::extractor
