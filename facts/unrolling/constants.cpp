#include "facts/unrolling/constants.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/GlobalVariable.h>

#include <algorithm>

namespace metarel::facts {
namespace {

/// A shorter table is read entry by entry.
constexpr unsigned shortest_long_table = 13;
constexpr unsigned unknown_entry = 2;

double double_of(llvm::APFloat number) {
  bool rounded = false;
  number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &rounded);
  return number.convertToDouble();
}

/// An entry lies among the table's values. Where those are sorted, it follows its offset.
Bits entry_of(Algebra& algebra, const llvm::ConstantDataSequential& table, TermId offset,
              unsigned width) {
  constexpr unsigned most_samples = 64;
  const bool is_real = table.getElementType()->isFloatingPointTy();
  std::vector<double> values;
  for (unsigned at = 0; at < table.getNumElements();
       at += 1 + (table.getNumElements() / most_samples)) {
    values.push_back(is_real ? double_of(table.getElementAsAPFloat(at))
                             : table.getElementAsAPInt(at).signedRoundToDouble());
  }
  const auto [least, greatest] = std::ranges::minmax(values);
  const bool rises = std::ranges::is_sorted(values);
  TermId entry = algebra.unknown(unknown_entry, offset, algebra.number(greatest));
  if (rises || std::ranges::is_sorted(values, std::greater{})) {
    const TermId level = algebra.program().make({.op = Op::sigmoid, .number = 3},
                                                {algebra.with(Op::add, offset, 1)});
    entry = algebra.with(
        Op::add, algebra.with(Op::multiply, level, (values.back() - values[0]) / 9), values[0]);
  }
  return bits_of(algebra, algebra.within(entry, {least, greatest}), width,
                 is_real ? Reading::real : Reading::with_sign);
}

} // namespace

Bits Constants::of(const llvm::Constant& constant) {
  llvm::Type* const type = constant.getType();
  const auto width = static_cast<unsigned>(
      type->isSized() ? layout_.getTypeSizeInBits(type).getKnownMinValue() : 0);
  if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(&constant)) {
    return width <= 64 ? Bits::known(integer->getZExtValue(), width)
                       : bits_of(heap_.algebra,
                                 heap_.algebra.number(integer->getValue().signedRoundToDouble()),
                                 width, Reading::with_sign);
  }
  if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(&constant)) {
    return width <= 64
               ? Bits::known(real->getValueAPF().bitcastToAPInt().getZExtValue(), width)
               : bits_of(heap_.algebra, heap_.algebra.number(double_of(real->getValueAPF())), width,
                         Reading::real);
  }
  if (constant.isNullValue()) {
    return Bits::known(0, width);
  }
  if (type->isPointerTy()) {
    llvm::APInt offset(layout_.getIndexTypeSizeInBits(type), 0);
    const auto* global = llvm::dyn_cast<llvm::GlobalValue>(
        constant.stripAndAccumulateConstantOffsets(layout_, offset, true));
    return global == nullptr
               ? Bits::undefined(width)
               : Bits::known(*address_of(*global).pattern() + offset.getZExtValue(), width);
  }
  Bits bits;
  while (llvm::isa<llvm::ConstantAggregate, llvm::ConstantDataSequential>(constant) &&
         bits.width() < width && type->getScalarSizeInBits() != 1) {
    const Bits next = content_of(constant, bits.width() / 8, width);
    bits = std::move(bits).followed_by(next);
  }
  return bits.part(0, width);
}

/// The bits from the offset to the end of the number that lies there, or at most `width` zeros.
Bits Constants::content_of(const llvm::Constant& whole, std::uint64_t offset, unsigned width) {
  llvm::Type* const type = whole.getType();
  if (offset >= layout_.getTypeStoreSize(type) || llvm::isa<llvm::UndefValue>(whole)) {
    return Bits::undefined(8);
  }
  const std::uint64_t left = 8 * (layout_.getTypeStoreSize(type) - offset);
  if (whole.isNullValue()) {
    return Bits::known(0, static_cast<unsigned>(std::min<std::uint64_t>(width, left)));
  }
  if (!llvm::isa<llvm::ConstantAggregate, llvm::ConstantDataSequential>(whole)) {
    return of(whole).part(static_cast<unsigned>(8 * offset), static_cast<unsigned>(left));
  }
  if (auto* record = llvm::dyn_cast<llvm::StructType>(type)) {
    const llvm::StructLayout& fields = *layout_.getStructLayout(record);
    const unsigned index = fields.getElementContainingOffset(offset);
    return content_of(*whole.getAggregateElement(index), offset - fields.getElementOffset(index),
                      width);
  }
  const std::uint64_t size = layout_.getTypeAllocSize(type->getContainedType(0));
  return content_of(*whole.getAggregateElement(static_cast<unsigned>(offset / size)), offset % size,
                    width);
}

Bits Constants::address_of(const llvm::GlobalValue& global) {
  const auto [entry, is_new] = addresses_.try_emplace(&global);
  if (!is_new) {
    return entry->second;
  }
  MemoryObject object;
  if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
      variable != nullptr && variable->hasInitializer()) {
    const llvm::Constant& first = *variable->getInitializer();
    object.size = static_cast<std::int64_t>(layout_.getTypeStoreSize(first.getType()));
    object.content = [this, &first](std::int64_t offset, unsigned width) {
      return content_of(first, static_cast<std::uint64_t>(offset), width);
    };
    if (const auto* table = llvm::dyn_cast<llvm::ConstantDataSequential>(&first);
        table != nullptr && table->getNumElements() >= shortest_long_table) {
      object.look_up = std::bind_front(entry_of, std::ref(heap_.algebra), std::cref(*table));
    }
  }
  return entry->second = heap_.add(std::move(object));
}

} // namespace metarel::facts
