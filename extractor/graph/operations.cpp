#include "extractor/graph/operations.h"

#include "extractor/graph/markers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace metarel::extractor {
namespace {

llvm::StringMap<Meaning> mathematical_functions() {
  llvm::StringMap<Meaning> table;
  const auto add = [&](Operation operation, llvm::StringRef names) {
    for (const llvm::StringRef name : llvm::split(names, ' ')) {
      table[name] = {operation, name};
    }
  };
  const auto add_alike = [&](Meaning meaning, llvm::StringRef names) {
    for (const llvm::StringRef name : llvm::split(names, ' ')) {
      table[name] = meaning;
    }
  };
  add_alike({Operation::absolute}, "fabs abs labs llabs imaxabs");
  add_alike({Operation::minimum}, "fmin minnum minimum smin umin");
  add_alike({Operation::maximum}, "fmax maxnum maximum smax umax");
  add_alike({Operation::power, "pow"}, "pow powi");
  add_alike({Operation::round, "round"}, "round lround llround");
  add_alike({Operation::round, "rint"}, "rint lrint llrint nearbyint roundeven");
  add_alike({Operation::call, "ldexp"}, "ldexp scalbn scalbln");
  add_alike({Operation::call, "isnan"}, "isnan __isnan");
  add_alike({Operation::call, "isinf"}, "isinf __isinf");
  add_alike({Operation::call, "isfinite"}, "finite __finite");
  add(Operation::square_root, "sqrt cbrt hypot");
  add(Operation::exponential, "exp exp2 exp10 expm1");
  add(Operation::logarithm, "log log2 log10 log1p logb ilogb");
  add(Operation::trigonometric,
      "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh");
  add(Operation::round, "floor ceil trunc");
  add(Operation::remainder, "fmod remainder");
  add(Operation::call, "copysign fdim erf erfc tgamma lgamma j0 j1 y0 y1 nextafter");
  return table;
}

Operation comparison_of(llvm::CmpInst::Predicate predicate) {
  using llvm::CmpInst;
  if (CmpInst::isFPPredicate(predicate)) {
    predicate = CmpInst::getOrderedPredicate(predicate);
  } else if (CmpInst::isUnsigned(predicate)) {
    predicate = CmpInst::getSignedPredicate(predicate);
  }
  switch (predicate) {
  case CmpInst::FCMP_OEQ:
  case CmpInst::ICMP_EQ:
    return Operation::equal;
  case CmpInst::FCMP_OLT:
  case CmpInst::ICMP_SLT:
    return Operation::less;
  case CmpInst::FCMP_OLE:
  case CmpInst::ICMP_SLE:
    return Operation::less_equal;
  case CmpInst::FCMP_OGT:
  case CmpInst::ICMP_SGT:
    return Operation::greater;
  case CmpInst::FCMP_OGE:
  case CmpInst::ICMP_SGE:
    return Operation::greater_equal;
  default:
    return Operation::not_equal;
  }
}

Meaning meaning_of_call(const llvm::CallBase& call) {
  if (const auto meaning = mathematical_meaning(call)) {
    return *meaning;
  }
  if (marker::is_call(&call, marker::output)) {
    return {Operation::output};
  }
  if (marker::is_call(&call, marker::sort)) {
    return {Operation::sort};
  }
  if (marker::is_call(&call, marker::buffer) || marker::is_call(&call, marker::rows)) {
    return {Operation::allocate};
  }
  return {Operation::call};
}

Meaning meaning_of_bit_cast(const llvm::Instruction& cast) {
  const bool is_narrow = cast.getType()->getPrimitiveSizeInBits() == 32;
  if (cast.getType()->isFloatingPointTy() && cast.getOperand(0)->getType()->isIntegerTy()) {
    return {Operation::convert, is_narrow ? "float32" : "float64"};
  }
  if (cast.getType()->isIntegerTy() && cast.getOperand(0)->getType()->isFloatingPointTy()) {
    return {Operation::convert, is_narrow ? "bits32" : "bits64"};
  }
  return {};
}

Operation operation_of_opcode(unsigned opcode) {
  using llvm::Instruction;
  static const llvm::DenseMap<unsigned, Operation> table = {
      {Instruction::Ret, Operation::exit},         {Instruction::Unreachable, Operation::exit},
      {Instruction::PHI, Operation::merge},        {Instruction::Select, Operation::select},
      {Instruction::Alloca, Operation::allocate},  {Instruction::Load, Operation::load},
      {Instruction::Store, Operation::store},      {Instruction::SIToFP, Operation::convert},
      {Instruction::UIToFP, Operation::convert},   {Instruction::Add, Operation::add},
      {Instruction::FAdd, Operation::add},         {Instruction::Sub, Operation::subtract},
      {Instruction::FSub, Operation::subtract},    {Instruction::Mul, Operation::multiply},
      {Instruction::FMul, Operation::multiply},    {Instruction::FDiv, Operation::divide},
      {Instruction::SRem, Operation::remainder},   {Instruction::URem, Operation::remainder},
      {Instruction::FRem, Operation::remainder},   {Instruction::FNeg, Operation::negate},
      {Instruction::SExt, Operation::negate},      {Instruction::And, Operation::bit_and},
      {Instruction::Or, Operation::bit_or},        {Instruction::Xor, Operation::bit_xor},
      {Instruction::Shl, Operation::shift_left},   {Instruction::LShr, Operation::shift_right},
      {Instruction::AShr, Operation::shift_right}, {Instruction::GetElementPtr, Operation::address},
  };
  const auto found = table.find(opcode);
  return found == table.end() ? Operation::other : found->second;
}

} // namespace

std::optional<Meaning> mathematical_meaning(const llvm::CallBase& call) {
  static const llvm::StringMap<Meaning> table = mathematical_functions();
  const llvm::Function* callee = call.getCalledFunction();
  const auto is_number = [](const llvm::Value* value) {
    return value->getType()->isFloatingPointTy() || value->getType()->isIntegerTy();
  };
  if (callee == nullptr || callee->hasLocalLinkage() || call.arg_empty() || !is_number(&call) ||
      !llvm::all_of(call.args(), is_number)) {
    return std::nullopt;
  }
  llvm::StringRef name = callee->getName();
  if (call.getIntrinsicID() == llvm::Intrinsic::is_fpclass) {
    const std::uint64_t classes =
        llvm::cast<llvm::ConstantInt>(call.getArgOperand(1))->getZExtValue();
    if ((classes & llvm::fcNormal) != 0) {
      return Meaning{Operation::call, "isfinite"};
    }
    return Meaning{Operation::call, (classes & llvm::fcNan) != 0 ? "isnan" : "isinf"};
  }
  if (name.consume_front("llvm.")) {
    name = name.split('.').first;
  }
  auto found = table.find(name);
  if (found == table.end() && (name.consume_back("f") || name.consume_back("l"))) {
    found = table.find(name);
  }
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

Meaning meaning_of(const llvm::Instruction& instruction) {
  using llvm::Instruction;
  if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
    return meaning_of_call(*call);
  }
  if (const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&instruction)) {
    if (comparison->getPredicate() == llvm::CmpInst::FCMP_ORD ||
        comparison->getPredicate() == llvm::CmpInst::FCMP_UNO) {
      return {Operation::call,
              comparison->getPredicate() == llvm::CmpInst::FCMP_ORD ? "isfinite" : "isnan"};
    }
    return {comparison_of(comparison->getPredicate())};
  }
  switch (instruction.getOpcode()) {
  case Instruction::Br:
  case Instruction::IndirectBr:
    return {instruction.getNumSuccessors() == 1 ? Operation::jump : Operation::branch};
  case Instruction::SDiv:
  case Instruction::UDiv:
    return {Operation::divide, instruction.isExact() ? "" : "div"};
  case Instruction::BitCast:
    return meaning_of_bit_cast(instruction);
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return {Operation::round, "trunc"};
  default:
    return {operation_of_opcode(instruction.getOpcode())};
  }
}

bool keeps_value(const llvm::Instruction& instruction) {
  using llvm::Instruction;
  switch (instruction.getOpcode()) {
  case Instruction::SExt:
    return !instruction.getOperand(0)->getType()->isIntegerTy(1);
  case Instruction::ZExt:
  case Instruction::Trunc:
  case Instruction::FPExt:
  case Instruction::FPTrunc:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
  case Instruction::AddrSpaceCast:
  case Instruction::Freeze:
    return true;
  default:
    return false;
  }
}

} // namespace metarel::extractor
