#include "extractor/signature/tracer.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/Operator.h>

#include <cmath>

namespace metarel::extractor::signature {
namespace {

/// Longer expressions are arithmetic on data, not indices.
constexpr std::size_t most_terms = 12;

bool is_power_of_two(double value) {
  int exponent = 0;
  return value >= 2 && std::frexp(value, &exponent) == 0.5;
}

bool is_plain_variable(const llvm::AllocaInst& variable) {
  return llvm::all_of(variable.users(), [&](const llvm::User* user) {
    const auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
    return store != nullptr ? store->getValueOperand() != &variable
                            : llvm::isa<llvm::LoadInst>(user);
  });
}

} // namespace

Tracer::ValueId Tracer::keep(Polynomial value) {
  values_.push_back(value.terms().size() > most_terms ? fresh(Symbol::Kind::opaque, {value})
                                                      : std::move(value));
  return static_cast<ValueId>(values_.size() - 1);
}

Tracer::ValueId Tracer::value_of(const llvm::Value* value) {
  if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(value)) {
    return keep(integer->getValue().roundToDouble(integer->getBitWidth() > 1));
  }
  if (llvm::isa<llvm::ConstantPointerNull>(value)) {
    return keep(0);
  }
  const auto& known = frames_.back()->values;
  if (const auto found = known.find(value); found != known.end()) {
    return found->second;
  }
  return value->getType()->isIntOrPtrTy() ? keep(fresh(Symbol::Kind::opaque)) : untracked;
}

const Polynomial& Tracer::operand(const llvm::User& user, unsigned index) {
  return values_[value_of(user.getOperand(index))];
}

Polynomial Tracer::fresh(Symbol::Kind kind, std::vector<Polynomial> operands) {
  return Polynomial::of(trace_.add({kind, std::move(operands)}));
}

bool Tracer::is_floating(ValueId value) const {
  return trace_.symbols[values_[value].as_symbol()].is_floating;
}

void Tracer::note_computed(const Polynomial& value) {
  Symbol& symbol = trace_.symbols[value.as_symbol()];
  if (!std::exchange(symbol.is_computed_with, true) && symbol.kind == Symbol::Kind::choice &&
      !symbol.is_floating) {
    for (const Polynomial& alternative : symbol.operands) {
      note_computed(alternative);
    }
  }
}

void Tracer::note_comparison(const Polynomial& smaller, const Polynomial& larger) {
  const auto input = [&](const Polynomial& side) {
    return trace_.is(side.as_symbol(), Symbol::Kind::input) ? side.as_symbol() : 0;
  };
  if (!smaller.is_constant() && !larger.is_constant() && input(smaller) != input(larger)) {
    trace_.comparisons.push_back({input(smaller), input(larger)});
  }
}

void Tracer::note_meeting(const Polynomial& difference, bool is_measured) {
  llvm::SmallVector<RegionId, 2> regions;
  for (const SymbolId id : difference.symbols()) {
    const Symbol& symbol = trace_.symbols[id];
    if (symbol.kind == Symbol::Kind::address && trace_.regions[symbol.place.region].is_callers()) {
      regions.push_back(symbol.place.region);
    }
  }
  if (regions.size() == 2) {
    trace_.meetings.push_back({regions[0], regions[1], is_measured});
  }
}

Tracer::ValueId Tracer::evaluate(const llvm::Instruction& instruction) {
  using llvm::Instruction;
  llvm::Type* type = instruction.getType();
  switch (instruction.getOpcode()) {
  case Instruction::Alloca: {
    const auto& variable = llvm::cast<llvm::AllocaInst>(instruction);
    if (variable.isArrayAllocation() || variable.getAllocatedType()->isArrayTy()) {
      const auto each = layout_.getTypeAllocSize(variable.getAllocatedType()).getKnownMinValue();
      return keep(
          allocate(Region::Kind::storage, operand(variable, 0) * static_cast<double>(each)));
    }
    if (is_plain_variable(variable)) {
      plain_variables_[static_cast<RegionId>(trace_.regions.size())] = &variable;
    }
    return keep(allocate(Region::Kind::variable));
  }
  case Instruction::Load:
    return load(operand(instruction, 0), type);
  case Instruction::Store:
    store(operand(instruction, 1), value_of(instruction.getOperand(0)),
          instruction.getOperand(0)->getType());
    return untracked;
  case Instruction::GetElementPtr:
    return keep(address_of(llvm::cast<llvm::GEPOperator>(instruction)));
  case Instruction::ICmp:
  case Instruction::FCmp:
    return keep(compare(llvm::cast<llvm::CmpInst>(instruction)));
  case Instruction::Select:
    return select(operand(instruction, 0), value_of(instruction.getOperand(1)),
                  value_of(instruction.getOperand(2)));
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::FPExt:
  case Instruction::FPTrunc:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
  case Instruction::Freeze:
    return value_of(instruction.getOperand(0));
  case Instruction::ExtractValue: {
    const Symbol& whole = trace_.symbols[operand(instruction, 0).as_symbol()];
    const auto path = llvm::cast<llvm::ExtractValueInst>(instruction).getIndices();
    if (whole.kind == Symbol::Kind::aggregate && path.size() == 1 &&
        path[0] < whole.operands.size()) {
      return keep(whole.operands[path[0]]);
    }
    break;
  }
  default:
    if (instruction.isTerminator()) {
      return untracked;
    }
  }
  for (const llvm::Value* used : instruction.operand_values()) {
    note_computed(values_[frames_.back()->values.lookup(used)]);
  }
  if (!type->isIntOrPtrTy()) {
    return calculate_floating(instruction);
  }
  if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) {
    return keep(round_to_integer(instruction.getOperand(0)));
  }
  if (instruction.isShift()) {
    trace_.symbols[operand(instruction, 1).as_symbol()].is_shift_count = true;
  }
  const auto* operation = llvm::dyn_cast<llvm::BinaryOperator>(&instruction);
  return keep(operation != nullptr ? calculate(*operation)
                                   : Polynomial::of(trace_.add({.moves = true})));
}

std::optional<Polynomial> Tracer::formula_of(const llvm::Value* value) {
  if (const auto* number = llvm::dyn_cast<llvm::ConstantFP>(value)) {
    const bool is_plain = (value->getType()->isDoubleTy() || value->getType()->isFloatTy()) &&
                          number->getValueAPF().isFinite();
    return is_plain ? std::optional<Polynomial>(number->getValueAPF().convertToDouble())
                    : std::nullopt;
  }
  const Polynomial& known = values_[value_of(value)];
  const Symbol& symbol = trace_.symbols[known.as_symbol()];
  if (value->getType()->isIntegerTy() || symbol.kind == Symbol::Kind::input) {
    return trace_.moves(known) ? std::nullopt : std::optional(known);
  }
  return symbol.is_floating && symbol.operands.size() == 1 ? std::optional(symbol.operands[0])
                                                           : std::nullopt;
}

// Floating values are followed only as far as `p / 100 * (n - 1) + 0.5`, which may become an index.
Tracer::ValueId Tracer::calculate_floating(const llvm::Instruction& instruction) {
  using llvm::Instruction;
  const auto* site = llvm::dyn_cast<llvm::CallBase>(&instruction);
  llvm::SmallVector<Polynomial, 3> parts;
  for (const llvm::Value* used : site != nullptr ? site->args() : instruction.operands()) {
    auto part = formula_of(used);
    if (!part || part->terms().size() > 3) {
      return untracked;
    }
    parts.push_back(std::move(*part));
  }
  Polynomial value;
  if (site != nullptr || llvm::isa<llvm::SIToFPInst, llvm::UIToFPInst>(instruction)) {
    value = parts.size() == 3 ? (parts[0] * parts[1]) + parts[2] : parts[0];
  } else if (instruction.getOpcode() == Instruction::FMul) {
    value = parts[0] * parts[1];
  } else if (instruction.getOpcode() == Instruction::FDiv && parts[1].is_constant() &&
             !parts[1].is_zero()) {
    value = parts[0] * (1 / parts[1].constant());
  } else if (instruction.getOpcode() == Instruction::FAdd ||
             instruction.getOpcode() == Instruction::FSub) {
    value =
        instruction.getOpcode() == Instruction::FAdd ? parts[0] + parts[1] : parts[0] - parts[1];
  }
  return value.is_constant() || value.degree() > 2
             ? untracked
             : keep(Polynomial::of(trace_.add({.operands = {value}, .is_floating = true})));
}

Polynomial Tracer::round_to_integer(const llvm::Value* value) {
  const SymbolId rounded = trace_.add({.moves = true});
  const Polynomial formula = formula_of(value).value_or(0);
  for (const Polynomial::Term& term : formula.terms()) {
    const bool is_first = trace_.symbols[term.factors[0]].is_floating;
    if (term.degree() == 2 && term.coefficient > 0 &&
        is_first != trace_.symbols[term.factors[1]].is_floating) {
      trace_.fractions[rounded] = {term.factors[is_first ? 0 : 1], 1 / term.coefficient};
    }
  }
  return Polynomial::of(rounded);
}

Polynomial Tracer::calculate(const llvm::BinaryOperator& operation) {
  using llvm::Instruction;
  const Polynomial& left = operand(operation, 0);
  const Polynomial& right = operand(operation, 1);
  const double constant = right.is_constant() ? right.constant() : 0;
  const bool is_shift = right.is_constant() && constant >= 0 && constant < 31;
  switch (operation.getOpcode()) {
  case Instruction::Add:
    return left + right;
  case Instruction::Sub:
    note_meeting(left - right, true);
    return left - right;
  case Instruction::Mul:
    if (left.degree() + right.degree() <= Polynomial::highest_degree) {
      return left * right;
    }
    break;
  case Instruction::Shl:
    if (is_shift) {
      return left * std::exp2(constant);
    }
    break;
  case Instruction::LShr:
  case Instruction::AShr:
    if (is_shift) {
      return operation.isExact() ? left * std::exp2(-constant)
                                 : quotient(left, std::exp2(constant));
    }
    break;
  case Instruction::SDiv:
  case Instruction::UDiv:
    return operation.isExact() && constant > 0 ? left * (1 / constant) : quotient(left, right);
  case Instruction::SRem:
  case Instruction::URem:
    return constant > 0 ? left - right * quotient(left, right)
                        : fresh(Symbol::Kind::remainder, {left, right});
  case Instruction::And:
    if (operation.getType()->isIntegerTy(1)) {
      return fresh(Symbol::Kind::conjunction, {left, right});
    }
    if (is_power_of_two(constant + 1)) {
      return left - (constant + 1) * quotient(left, constant + 1);
    }
    if (is_power_of_two(-constant)) {
      return -constant * quotient(left, -constant);
    }
    if (constant > 0) {
      return fresh(Symbol::Kind::remainder, {left, constant + 1}); // As far as its bounds go.
    }
    break;
  case Instruction::Xor:
    if (operation.getType()->isIntegerTy(1) && constant == 1) {
      return 1 - left;
    }
    break;
  default:
    break;
  }
  return fresh(Symbol::Kind::opaque, {left, right});
}

// Equal quotients are one symbol, so that the blocks and the tail of an unrolled loop add up.
Polynomial Tracer::quotient(const Polynomial& dividend, const Polynomial& divisor) {
  if (dividend.is_constant() && divisor.is_constant() && !divisor.is_zero()) {
    return std::trunc(dividend.constant() / divisor.constant());
  }
  constexpr std::size_t remembered = 32;
  std::vector<Polynomial> operands{dividend, divisor};
  for (const SymbolId known :
       llvm::ArrayRef(quotients_).take_back(std::min(remembered, quotients_.size()))) {
    if (trace_.symbols[known].operands == operands) {
      return Polynomial::of(known);
    }
  }
  return Polynomial::of(
      quotients_.emplace_back(trace_.add({Symbol::Kind::quotient, std::move(operands)})));
}

Polynomial Tracer::compare(const llvm::CmpInst& comparison) {
  using llvm::CmpInst;
  const bool is_reversed = llvm::is_contained(
      {CmpInst::ICMP_SGT, CmpInst::ICMP_UGT, CmpInst::FCMP_OGT, CmpInst::FCMP_UGT},
      comparison.getStrictPredicate());
  const Polynomial& smaller = operand(comparison, is_reversed ? 1 : 0);
  const Polynomial& larger = operand(comparison, is_reversed ? 0 : 1);
  if (!comparison.isEquality() && !llvm::isa<llvm::Constant>(comparison.getOperand(0)) &&
      !llvm::isa<llvm::Constant>(comparison.getOperand(1))) {
    note_comparison(smaller, larger);
  }
  if (!comparison.getOperand(0)->getType()->isIntOrPtrTy()) {
    return fresh(Symbol::Kind::conjunction);
  }
  const Polynomial difference = larger - smaller;
  note_meeting(difference, trace_.moves(difference));
  if (comparison.isEquality()) {
    const Polynomial differs = truth(Symbol::Kind::nonzero, smaller - larger);
    return comparison.isTrueWhenEqual() ? 1 - differs : differs;
  }
  if (comparison.isUnsigned() && (smaller.is_constant() || larger.is_constant()) &&
      std::min(smaller.constant(), larger.constant()) < 0 && !trace_.moves(difference)) {
    return fresh(Symbol::Kind::opaque, {difference}); // A test for overflow.
  }
  return comparison.isTrueWhenEqual() ? 1 - truth(Symbol::Kind::positive, 0 - difference)
                                      : truth(Symbol::Kind::positive, difference);
}

Polynomial Tracer::truth(Symbol::Kind kind, const Polynomial& difference) {
  using enum Symbol::Kind;
  if (difference.is_constant()) {
    return (kind == positive ? difference.constant() > 0 : !difference.is_zero()) ? 1 : 0;
  }
  if (kind == nonzero) {
    if (trace_.is(difference.as_symbol(), address)) {
      return 1; // No buffer is null.
    }
    for (const SymbolId symbol : {difference.as_symbol(), (1 - difference).as_symbol()}) {
      if (llvm::is_contained({positive, nonzero, conjunction}, trace_.symbols[symbol].kind)) {
        return difference;
      }
    }
  }
  return fresh(kind, {difference});
}

Polynomial Tracer::address_of(const llvm::GEPOperator& element) {
  Polynomial address = operand(element, 0);
  for (auto step = llvm::gep_type_begin(element); step != llvm::gep_type_end(element); ++step) {
    const Polynomial& index = values_[value_of(step.getOperand())];
    note_computed(index);
    if (llvm::StructType* record = step.getStructTypeOrNull()) {
      const auto offset = layout_.getStructLayout(record)->getElementOffset(
          static_cast<unsigned>(index.constant()));
      address = address + static_cast<double>(offset.getKnownMinValue());
    } else {
      address = address + index * static_cast<double>(
                                      step.getSequentialElementStride(layout_).getKnownMinValue());
    }
  }
  return address;
}

} // namespace metarel::extractor::signature
