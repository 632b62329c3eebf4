#include "extractor/project/plain/plain_code.h"

#include "extractor/project/plain/floating_point.h"
#include "extractor/project/plain/instrumentation.h"
#include "extractor/project/plain/signed_arithmetic.h"

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

namespace metarel::extractor {
namespace {

/// Those that have the code generator change the arithmetic, or call into a runtime.
llvm::AttributeMask attributes_of_builds() {
  using llvm::Attribute;
  llvm::AttributeMask mask;
  for (const Attribute::AttrKind kind :
       {Attribute::StrictFP, Attribute::NoFPClass, Attribute::SafeStack, Attribute::ShadowCallStack,
        Attribute::StackProtect, Attribute::StackProtectReq, Attribute::StackProtectStrong,
        Attribute::FnRetThunkExtern, Attribute::SpeculativeLoadHardening}) {
    mask.addAttribute(kind);
  }
  for (const char* name :
       {"unsafe-fp-math", "approx-func-fp-math", "no-infs-fp-math", "no-nans-fp-math",
        "no-signed-zeros-fp-math", "denormal-fp-math", "denormal-fp-math-f32",
        "reciprocal-estimates", "split-stack", "probe-stack", "fentry-call", "function-instrument",
        "xray-instruction-threshold", "patchable-function-entry", "trap-func-name",
        "no-builtins"}) {
    mask.addAttribute(name);
  }
  return mask;
}

/// From a function or a call.
template <class Holder> bool remove_attributes(Holder& holder, const llvm::AttributeMask& mask) {
  const llvm::AttributeList before = holder.getAttributes();
  llvm::AttributeList after = before;
  for (const unsigned index : before.indexes()) {
    if (llvm::any_of(before.getAttributes(index),
                     [&](const llvm::Attribute& attribute) { return mask.contains(attribute); })) {
      after = after.removeAttributesAtIndex(holder.getContext(), index, mask);
    }
  }
  holder.setAttributes(after);
  return after != before;
}

bool remove_attributes_of_builds(llvm::Module& module) {
  const llvm::AttributeMask mask = attributes_of_builds();
  bool changed = false;
  for (llvm::Function& function : module) {
    // A definition of the user's own is marked again when files are linked.
    const bool lacks_builtins = function.hasFnAttribute("no-builtins");
    changed |= remove_attributes(function, mask);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
        changed |= remove_attributes(*call, mask);
        if (lacks_builtins) {
          call->removeFnAttr(llvm::Attribute::NoBuiltin);
        }
      }
    }
  }
  return changed;
}

} // namespace

bool make_plain(llvm::Module& module, Origin origin) {
  bool changed = remove_instrumentation(module);
  changed |= make_floating_point_plain(module, origin);
  changed |= origin == Origin::other_flags && mark_signed_arithmetic(module);
  changed |= remove_attributes_of_builds(module);
  return changed;
}

} // namespace metarel::extractor
