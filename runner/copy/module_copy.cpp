#include "runner/copy/module_copy.h"

#include "core/adapter.h"
#include "runner/guard/stand_ins.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace metarel::runner {
namespace {

llvm::GlobalValue::LinkageTypes linkage_for(const llvm::GlobalValue& original) {
  return original.hasExternalWeakLinkage() ? llvm::GlobalValue::ExternalWeakLinkage
                                           : llvm::GlobalValue::ExternalLinkage;
}

llvm::GlobalValue* declare_copy(const llvm::GlobalValue& original, llvm::Module& module) {
  // A call that was compiled apart declares some of the same names.
  if (llvm::GlobalValue* const known = module.getNamedValue(original.getName());
      known != nullptr && original.isDeclaration()) {
    return known;
  }
  if (const auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(&original)) {
    auto* const copy =
        new llvm::GlobalVariable(module, variable->getValueType(), variable->isConstant(),
                                 linkage_for(original), nullptr, variable->getName());
    copy->setAlignment(variable->getAlign());
    return copy;
  }
  llvm::Function* const copy =
      llvm::Function::Create(llvm::cast<llvm::FunctionType>(original.getValueType()),
                             linkage_for(original), original.getName(), module);
  if (const auto* const function = llvm::dyn_cast<llvm::Function>(&original)) {
    copy->setAttributes(function->getAttributes());
    copy->setCallingConv(function->getCallingConv());
  }
  return copy;
}

/// The copy runs on one thread, so its thread-local variables are plain ones.
void drop_thread_addresses(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    auto* const call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::threadlocal_address) {
      call->replaceAllUsesWith(call->getArgOperand(0));
      call->eraseFromParent();
    }
  }
}

void copy_declarations(const llvm::Function& original, llvm::ValueToValueMapTy& copies,
                       CopiedFunction& copy) {
  const auto note = [&](const auto& record) {
    const llvm::Value* const place = record.getVariableLocationOp(0);
    if (llvm::isa_and_nonnull<llvm::AllocaInst>(place)) {
      copy.declarations[llvm::cast<llvm::AllocaInst>(copies[place])] = {record.getVariable(),
                                                                        record.getDebugLoc().get()};
    }
  };
  for (const llvm::Instruction& instruction : llvm::instructions(original)) {
    for (const llvm::DbgVariableRecord& record :
         llvm::filterDbgVars(instruction.getDbgRecordRange())) {
      if (record.getType() == llvm::DbgVariableRecord::LocationType::Declare) {
        note(record);
      }
    }
    if (const auto* const declare = llvm::dyn_cast<llvm::DbgDeclareInst>(&instruction)) {
      note(*declare);
    }
  }
}

void copy_body(const llvm::Function& original, llvm::ValueToValueMapTy& copies,
               CopiedFunction& copy, bool keep_names) {
  llvm::Function& function = *copy.code;
  for (const llvm::Argument& argument : original.args()) {
    copies[&argument] = function.getArg(argument.getArgNo());
  }
  for (const llvm::BasicBlock& block : original) {
    auto* const new_block = llvm::BasicBlock::Create(function.getContext(), "", &function);
    copies[&block] = new_block;
    for (const llvm::Instruction& instruction : block) {
      if (llvm::isa<llvm::DbgInfoIntrinsic>(instruction) || instruction.isLifetimeStartOrEnd()) {
        continue;
      }
      llvm::Instruction* const clone = instruction.clone();
      clone->dropUnknownNonDebugMetadata();
      clone->insertInto(new_block, new_block->end());
      if (keep_names && instruction.hasName()) {
        clone->setName(instruction.getName());
      }
      if (const llvm::Function* const own = own_definition_for(instruction)) {
        llvm::cast<llvm::CallInst>(clone)->setCalledOperand(const_cast<llvm::Function*>(own));
      }
      if (!instruction.use_empty() || llvm::isa<llvm::AllocaInst>(instruction)) {
        copies[&instruction] = clone;
      }
    }
  }
  llvm::ValueMapper mapper(copies, llvm::RF_NoModuleLevelChanges);
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    mapper.remapInstruction(instruction);
  }
  if (original.hasPersonalityFn()) {
    function.setPersonalityFn(mapper.mapConstant(*original.getPersonalityFn()));
  }
  const llvm::DISubprogram* const subprogram = original.getSubprogram();
  if (copy.own || (subprogram != nullptr && subprogram->getFilename() == added_file)) {
    copy_declarations(original, copies, copy);
  }
  drop_thread_addresses(function);
}

/// File-scope assembly goes only to the code that needs a symbol from it.
bool needs_file_assembly(const llvm::Module& original, const Reach& reach) {
  const llvm::StringRef assembly = original.getModuleInlineAsm();
  return !assembly.empty() && llvm::any_of(reach, [&](const llvm::GlobalValue* value) {
    return value->isDeclaration() && assembly.contains(value->getName().str() + ":");
  });
}

} // namespace

bool Declaration::is_initialised_by(const llvm::StoreInst& store) const {
  const llvm::DILocation* const place = store.getDebugLoc().get();
  return place == nullptr || place->getLine() == 0 ||
         (location != nullptr && place->getLine() == location->getLine() &&
          place->getColumn() == location->getColumn());
}

const Declaration* CopiedFunction::declaration_of(const llvm::Value* place) const {
  const auto* const found =
      declarations.find(const_cast<llvm::AllocaInst*>(llvm::dyn_cast<llvm::AllocaInst>(place)));
  return found == declarations.end() ? nullptr : &found->second;
}

std::string CopiedFunction::name_of_variable(const llvm::Value* place) const {
  if (const Declaration* const declaration = declaration_of(place)) {
    return declaration->variable->getName().str();
  }
  if (!llvm::isa<llvm::GlobalVariable>(place)) {
    return "";
  }
  // A static local has its function's name before it, and linking may have added a number.
  llvm::StringRef symbol = place->getName();
  if (const llvm::StringRef stem = symbol.rtrim("0123456789"); stem.ends_with(".")) {
    symbol = stem.drop_back();
  }
  const std::string name = llvm::demangle(symbol);
  return name.substr(name.find_last_of(".:") + 1);
}

ModuleCopy copy_module(const llvm::Module& original, const Reach& reach, Sources& sources,
                       bool keep_names) {
  ModuleCopy copy{std::make_unique<llvm::Module>("program", original.getContext())};
  copy.module->setDataLayout(original.getDataLayout());
  copy.module->setTargetTriple(original.getTargetTriple());
  if (needs_file_assembly(original, reach)) {
    copy.module->setModuleInlineAsm(original.getModuleInlineAsm());
  }
  llvm::ValueToValueMapTy copies;
  for (const llvm::GlobalValue* const value : reach) {
    if (stand_in_of(*value) == nullptr) {
      copies[value] = declare_copy(*value, *copy.module);
    }
  }
  for (const llvm::GlobalValue* const value : reach) {
    if (const llvm::Constant* target = stand_in_of(*value)) {
      while (const auto* const alias = llvm::dyn_cast<llvm::GlobalAlias>(target)) {
        target = alias->getAliasee();
      }
      llvm::Constant* const mapped = llvm::MapValue(target, copies);
      copies[value] = mapped;
    }
  }
  for (const llvm::GlobalValue* const value : reach) {
    const auto* const function = llvm::dyn_cast<llvm::Function>(value);
    if (function == nullptr || function->isDeclaration()) {
      continue;
    }
    const llvm::DISubprogram* const subprogram = function->getSubprogram();
    CopiedFunction& copied = copy.functions[function];
    copied.code = llvm::cast<llvm::Function>(copies[function]);
    copied.own = subprogram != nullptr && !subprogram->isArtificial() &&
                 sources.is_own(subprogram->getFile());
    copy_body(*function, copies, copied, keep_names && copied.own);
  }
  for (const llvm::GlobalValue* const value : reach) {
    const auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(value);
    if (variable != nullptr && variable->hasInitializer()) {
      llvm::Constant* const content = llvm::MapValue(variable->getInitializer(), copies);
      auto* const copied = llvm::cast<llvm::GlobalVariable>(copies[variable]);
      copied->setInitializer(content);
      if (is_own_variable(*variable)) {
        copy.changeable_variables[variable] = copied;
      }
    }
  }
  return copy;
}

void keep_containers_private(ModuleCopy& copy) {
  llvm::Function* const plain_new = copy.module->getFunction("_Znwm");
  if (plain_new == nullptr || !plain_new->isDeclaration()) {
    return;
  }
  llvm::FunctionCallee replacement =
      copy.module->getOrInsertFunction(private_new, plain_new->getFunctionType());
  plain_new->replaceUsesWithIf(replacement.getCallee(), [](const llvm::Use& use) {
    const auto* const call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
    const llvm::StringRef element =
        call == nullptr ? "" : call->getFunction()->getName().split("new_allocatorI").second;
    return !element.empty() && !element.starts_with("c") && !element.starts_with("w");
  });
}

void seal(ModuleCopy& copy) {
  for (llvm::GlobalObject& object : copy.module->global_objects()) {
    if (!object.isDeclaration()) {
      object.setLinkage(llvm::GlobalValue::InternalLinkage);
      // Assembly may refer to a variable by name, and the code generator calls only functions.
      if (llvm::isa<llvm::Function>(object)) {
        object.setName("own." + object.getName().str());
      }
    }
  }
  for (llvm::Function& function : *copy.module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      instruction.setDebugLoc({});
    }
  }
}

} // namespace metarel::runner
