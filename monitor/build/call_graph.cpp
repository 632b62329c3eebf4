#include "monitor/build/call_graph.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/TargetParser/Triple.h>
#include <llvm/Transforms/Utils/BuildLibCalls.h>
#include <llvm/Transforms/Utils/GlobalStatus.h>

namespace metarel::monitor {
namespace {

bool always(const llvm::Function& /*function*/) { return true; }

template <class Test> bool makes_call(const llvm::Function& function, Test test) {
  return llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction& instruction) {
    const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    return call != nullptr && test(*call);
  });
}

/// Also by way of constants, such as the address of a field.
void add_users(llvm::Value& value, Functions& functions) {
  for (llvm::User* const user : value.users()) {
    if (auto* const instruction = llvm::dyn_cast<llvm::Instruction>(user)) {
      functions.insert(instruction->getFunction());
    } else if (!llvm::isa<llvm::GlobalValue>(user)) {
      add_users(*user, functions);
    }
  }
}

/// The C and C++ runtimes count as pure, apart from their streams and files.
bool may_keep_state(llvm::Function& declared, const llvm::TargetLibraryInfo& library) {
  llvm::inferNonMandatoryLibFuncAttrs(declared, library);
  const llvm::StringRef name = declared.getName();
  return !declared.isIntrinsic() && !declared.doesNotReturn() && !name.starts_with("__") &&
         !name.starts_with("_Zn") && !name.starts_with("_Zd") && !name.starts_with("_ZSt") &&
         isRefSet(declared.getMemoryEffects().getModRef(llvm::IRMemLocation::Other));
}

} // namespace

Functions with_callers(Functions functions,
                       llvm::function_ref<bool(const llvm::Function&)> passes) {
  for (std::size_t next = 0; next < functions.size(); ++next) {
    for (const llvm::Use& use : functions[next]->uses()) {
      if (auto* const call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
          call != nullptr && call->isCallee(&use) && !functions.contains(call->getFunction()) &&
          passes(*call->getFunction())) {
        functions.insert(call->getFunction());
      }
    }
  }
  return functions;
}

Functions stateful_functions(llvm::Module& module) {
  const llvm::TargetLibraryInfoImpl known{llvm::Triple(module.getTargetTriple())};
  const llvm::TargetLibraryInfo library(known);
  Functions stateful;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (llvm::GlobalStatus status;
        !variable.isConstant() &&
        (variable.isDeclaration() || llvm::GlobalStatus::analyzeGlobal(&variable, status) ||
         status.StoredType != llvm::GlobalStatus::NotStored)) {
      add_users(variable, stateful);
    }
  }
  for (llvm::Function& function : module) {
    if (function.isDeclaration()
            ? may_keep_state(function, library)
            : makes_call(function, std::mem_fn(&llvm::CallBase::isIndirectCall))) {
      stateful.insert(&function);
    }
  }
  return with_callers(std::move(stateful), always);
}

Functions heavy_functions(llvm::Module& module) {
  constexpr unsigned most_light_instructions = 200;
  Functions heavy;
  for (llvm::Function& function : module) {
    llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> back_edges;
    if (!function.isDeclaration()) {
      llvm::FindFunctionBackedges(function, back_edges);
    }
    if (!back_edges.empty() || function.getInstructionCount() > most_light_instructions ||
        (function.isDeclaration() && !function.isIntrinsic() && !function.doesNotReturn())) {
      heavy.insert(&function);
    }
  }
  return with_callers(std::move(heavy), always);
}

} // namespace metarel::monitor
