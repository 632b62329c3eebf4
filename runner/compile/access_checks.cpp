#include "runner/compile/access_checks.h"

#include "runner/copy/builder.h"
#include "runner/guard/accesses.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

namespace metarel::runner {
namespace {

bool is_variable(const llvm::Value* object) {
  const auto* const parameter = llvm::dyn_cast<llvm::Argument>(object);
  return llvm::isa<llvm::AllocaInst, llvm::GlobalValue>(object) ||
         (parameter != nullptr && parameter->hasByValAttr());
}

/// A constant subscript counts too, as a mutant may change it.
bool is_subscripted(const llvm::Value* pointer) {
  const auto* const address = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer);
  return address != nullptr &&
         (!address->getSourceElementType()->isStructTy() || !address->hasAllConstantIndices() ||
          is_subscripted(address->getPointerOperand()));
}

/// Null for a variable that is defined elsewhere.
llvm::Value* extent_of(llvm::Value& variable, Builder& builder) {
  const llvm::DataLayout& layout = builder.GetInsertBlock()->getModule()->getDataLayout();
  if (auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&variable)) {
    return builder.CreateMul(builder.CreateZExt(local->getArraySize(), builder.getInt64Ty()),
                             builder.getInt64(layout.getTypeAllocSize(local->getAllocatedType())));
  }
  if (const auto* const parameter = llvm::dyn_cast<llvm::Argument>(&variable)) {
    return builder.getInt64(layout.getTypeAllocSize(parameter->getParamByValType()));
  }
  const auto* const global = llvm::dyn_cast<llvm::GlobalVariable>(&variable);
  return global == nullptr || global->isDeclaration()
             ? nullptr
             : builder.getInt64(layout.getTypeAllocSize(global->getValueType()));
}

void check_range(Builder& builder, llvm::Value* pointer, llvm::Value* size, bool writes,
                 const CopiedFunction& function, Image& image) {
  llvm::SmallVector<llvm::Value*, 5> arguments{pointer,
                                               builder.CreateZExt(size, builder.getInt64Ty())};
  llvm::Constant* check =
      address_constant(builder, writes ? accesses::check_write : accesses::check_read);
  if (llvm::Value* const object = llvm::getUnderlyingObject(pointer); is_variable(object)) {
    const bool is_safe = llvm::isa<llvm::Constant>(size) && !is_subscripted(pointer);
    llvm::Value* const extent = is_safe ? nullptr : extent_of(*object, builder);
    if (extent == nullptr) {
      return;
    }
    const std::string name = function.name_of_variable(object);
    const auto kept = image.variable_names.insert(name.empty() ? "a local variable" : name).first;
    arguments.append({object, extent, address_constant(builder, kept->c_str())});
    check = address_constant(builder, writes ? accesses::check_variable_write
                                             : accesses::check_variable_read);
  }
  const llvm::SmallVector<llvm::Type*, 5> types(
      llvm::map_range(arguments, [](const llvm::Value* value) { return value->getType(); }));
  builder.CreateCall(llvm::FunctionType::get(builder.getVoidTy(), types, false), check, arguments);
}

} // namespace

bool may_stray(llvm::Instruction& instruction) {
  const llvm::Value* const pointer = llvm::getLoadStorePointerOperand(&instruction);
  if (pointer == nullptr) {
    return llvm::isa<llvm::MemIntrinsic>(instruction);
  }
  // Most pointers that are loaded are the fields of containers and iterators.
  return pointer->getType()->getPointerAddressSpace() == 0 &&
         (is_subscripted(pointer) || (!llvm::getLoadStoreType(&instruction)->isPointerTy() &&
                                      !is_variable(llvm::getUnderlyingObject(pointer))));
}

void check_bounds(llvm::Instruction& access, const CopiedFunction& function, Image& image) {
  Builder builder(&access);
  if (auto* const bulk = llvm::dyn_cast<llvm::MemIntrinsic>(&access)) {
    if (auto* const transfer = llvm::dyn_cast<llvm::MemTransferInst>(bulk)) {
      check_range(builder, transfer->getRawSource(), bulk->getLength(), false, function, image);
    }
    check_range(builder, bulk->getRawDest(), bulk->getLength(), true, function, image);
    return;
  }
  const llvm::DataLayout& layout = access.getModule()->getDataLayout();
  check_range(builder, llvm::getLoadStorePointerOperand(&access),
              builder.getInt64(layout.getTypeStoreSize(llvm::getLoadStoreType(&access))),
              llvm::isa<llvm::StoreInst>(access), function, image);
}

} // namespace metarel::runner
