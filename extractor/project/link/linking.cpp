#include "extractor/project/link/linking.h"

#include "extractor/project/link/library_names.h"
#include "extractor/project/link/module_reading.h"

#include <fmt/format.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/IRMover.h>

#include <algorithm>

namespace metarel::extractor {
namespace {

void apply_renames(llvm::Module& module, const LinkPlan::Part& part) {
  for (const auto& [old, name] : part.renames) {
    llvm::GlobalValue* global = module.getNamedValue(old);
    if (global == nullptr) {
      continue; // Only a part of the unit was read.
    }
    global->setName(name);
    // A group is known by its first member's name.
    if (auto* object = llvm::dyn_cast<llvm::GlobalObject>(global)) {
      object->setComdat(nullptr);
    }
  }
}

llvm::GlobalVariable* constructor_list(llvm::Module& module) {
  return module.getGlobalVariable("llvm.global_ctors");
}

/// Lets the first `count` constructors run after the others.
void postpone_constructors(llvm::Module& module, std::size_t count) {
  llvm::GlobalVariable* list = constructor_list(module);
  const auto* entries = llvm::dyn_cast<llvm::ConstantArray>(list->getInitializer());
  if (entries == nullptr || count >= entries->getNumOperands()) {
    return;
  }
  auto order = llvm::map_to_vector(entries->operands(), [](const llvm::Use& entry) {
    return llvm::cast<llvm::Constant>(entry.get());
  });
  std::ranges::rotate(order, order.begin() + static_cast<std::ptrdiff_t>(count));
  list->setInitializer(llvm::ConstantArray::get(entries->getType(), order));
}

void move_part(llvm::IRMover& mover, const LinkPlan::Part& part, const CompiledFile& file) {
  llvm::Module& module = mover.getModule();
  std::unique_ptr<llvm::Module> source =
      read_module_lazily(file.bitcode, file.input.shown, module.getContext());
  // Files that differ in a flag, such as the size of wchar_t, would be refused.
  if (llvm::NamedMDNode* flags = source->getModuleFlagsMetadata()) {
    source->eraseNamedMetadata(flags);
  }
  source->setModuleInlineAsm("");
  source->setDataLayout(module.getDataLayout());

  std::vector<llvm::GlobalValue*> wanted;
  wanted.reserve(part.wanted.size() + 1);
  for (const std::string& name : part.wanted) {
    wanted.push_back(source->getNamedValue(name));
    if (wanted.back()->hasLocalLinkage()) {
      wanted.back()->setLinkage(llvm::GlobalValue::ExternalLinkage);
    }
  }
  apply_renames(*source, part);
  std::erase_if(wanted, [&](const llvm::GlobalValue* global) {
    const llvm::GlobalValue* present = module.getNamedValue(global->getName());
    return present != nullptr && !present->isDeclarationForLinker() && !present->hasLocalLinkage();
  });
  if (llvm::GlobalVariable* constructors = constructor_list(*source)) {
    wanted.push_back(constructors);
  }
  const auto take_too = [](llvm::GlobalValue& used, const llvm::IRMover::ValueAdder& add) {
    add(used);
  };
  if (llvm::Error error = mover.move(std::move(source), wanted, take_too, false)) {
    throw UserError(fmt::format("cannot link it with {}: {}. Analyse the two files apart.",
                                file.input.shown, llvm::toString(std::move(error))));
  }
}

} // namespace

void link_into(llvm::Module& module, const LinkPlan& plan, std::span<const CompiledFile> files) {
  apply_renames(module, plan.parts.front());
  if (plan.parts.size() > 1) {
    const llvm::GlobalVariable* own = constructor_list(module);
    const std::size_t own_constructors =
        own == nullptr ? 0 : own->getValueType()->getArrayNumElements();
    // A file's constructors run after those of the files that it uses.
    llvm::IRMover mover(module);
    for (const LinkPlan::Part& part : llvm::reverse(llvm::drop_begin(plan.parts))) {
      move_part(mover, part, files[part.file]);
    }
    if (own_constructors > 0) {
      postpone_constructors(module, own_constructors);
    }
  }
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() && is_replaceable_library_name(function.getName().str())) {
      function.addFnAttr(llvm::Attribute::NoBuiltin);
    }
  }
}

} // namespace metarel::extractor
