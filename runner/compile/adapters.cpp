#include "runner/compile/adapters.h"

#include "runner/compile/builder.h"

#include <vector>

namespace metarel::runner {

llvm::Function* Adapters::adapter_for(llvm::Function& function) {
  llvm::Function*& adapter =
      made_[{function.getFunctionType(), function.getAttributes(), function.getCallingConv()}];
  if (adapter != nullptr) {
    return adapter;
  }
  llvm::LLVMContext& context = function.getContext();
  Builder builder(context);
  llvm::Type* const pointer = builder.getPtrTy();
  adapter = llvm::Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(), {pointer, pointer, pointer}, false),
      llvm::GlobalValue::InternalLinkage, "adapter", function.getParent());
  // These decide which registers carry a vector.
  for (const char* const name : {"target-cpu", "target-features", "min-legal-vector-width"}) {
    if (function.hasFnAttribute(name)) {
      adapter->addFnAttr(function.getFnAttribute(name));
    }
  }
  adapter->setUWTableKind(llvm::UWTableKind::Default);
  builder.SetInsertPoint(llvm::BasicBlock::Create(context, "", adapter));

  const auto in_memory = [&](llvm::Type* type) {
    return type->isIntegerTy(1) ? builder.getInt8Ty() : type;
  };
  std::vector<llvm::Value*> arguments;
  for (const llvm::Argument& argument : function.args()) {
    llvm::Value* const address = builder.CreateLoad(
        pointer, builder.CreateConstGEP1_32(pointer, adapter->getArg(1), argument.getArgNo()));
    llvm::Value* const value =
        builder.CreateAlignedLoad(in_memory(argument.getType()), address, llvm::Align(1));
    arguments.push_back(builder.CreateTrunc(value, argument.getType()));
  }
  llvm::CallInst* const call =
      builder.CreateCall(function.getFunctionType(), adapter->getArg(0), arguments);
  call->setAttributes(function.getAttributes().removeFnAttributes(context));
  call->setCallingConv(function.getCallingConv());
  if (!call->getType()->isVoidTy()) {
    builder.CreateAlignedStore(builder.CreateZExt(call, in_memory(call->getType())),
                               adapter->getArg(2), llvm::Align(1));
  }
  builder.CreateRetVoid();
  return adapter;
}

} // namespace metarel::runner
