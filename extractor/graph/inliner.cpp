#include "extractor/graph/inliner.h"

#include "core/lists.h"
#include "extractor/graph/library_models.h"
#include "extractor/graph/markers.h"
#include "extractor/graph/operations.h"
#include "extractor/graph/recursion.h"

#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

namespace metarel::extractor {
namespace {

/// Unoptimised instructions that callees may add. The wrapped function itself is always inlined.
constexpr std::size_t inlining_budget = 8000;
/// Accessors are inlined beyond the budget, up to this multiple: they hide loads and stores.
constexpr std::size_t accessor_size = 24;
constexpr std::size_t accessor_allowance = 4;

/// Where calls fan out at each level, copies multiply. Past both of these, branching code stays a
/// call.
constexpr std::size_t most_copies = 32;
constexpr std::size_t most_levels = 6;

void declare_pure(llvm::CallBase& call) {
  call.setDoesNotAccessMemory();
  call.setDoesNotThrow();
  call.addFnAttr(llvm::Attribute::WillReturn);
}

} // namespace

bool Inliner::run() {
  auto sites = mapped(instructions_of<llvm::CallBase>(caller_),
                      [&](llvm::CallBase* call) { return Site{call, 0}; });
  bool changed = false;
  for (std::size_t next = 0; next < sites.size(); ++next) {
    changed |= expand(sites[next], sites);
  }
  for (llvm::CallInst* call : instructions_of<llvm::CallInst>(caller_)) {
    // The inliner does not report the intrinsics that it brings in.
    changed |=
        call->getIntrinsicID() != llvm::Intrinsic::not_intrinsic && replace_library_call(*call);
  }
  // A call that never returns goes last, so that no pending site is deleted with it.
  for (llvm::BasicBlock& block : caller_) {
    const auto aborts = llvm::find_if(block, [](const llvm::Instruction& instruction) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      return call != nullptr && call->doesNotReturn();
    });
    if (aborts != block.end()) {
      llvm::changeToUnreachable(&*block.getFirstNonPHIIt());
    }
  }
  llvm::removeUnreachableBlocks(caller_);
  return changed;
}

bool Inliner::expand(Site site, std::vector<Site>& sites) {
  if (auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(site.call)) {
    site.call = llvm::changeToCall(invoke);
  }
  auto* call = llvm::dyn_cast<llvm::CallInst>(site.call);
  // A constructor is often an alias of another.
  if (auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(site.call->getCalledOperand())) {
    site.call->setCalledOperand(alias->getAliasee());
  }
  llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  if (callee == nullptr) {
    return false;
  }
  const bool is_wrapped = history_.size() == 1;
  if (!is_wrapped || callee->isDeclaration()) {
    if (replace_library_call(*call)) {
      return true;
    }
    if (mathematical_meaning(*call)) {
      declare_pure(*call);
      return false;
    }
  }
  if (callee->isDeclaration() || callee->isVarArg() || is_within(*callee, site.origin)) {
    return false;
  }
  if (!is_wrapped) {
    const std::size_t size = callee->getInstructionCount();
    const std::size_t allowed = inlining_budget * (size <= accessor_size ? accessor_allowance : 1);
    const Step& outer = history_[site.origin];
    if (callee->size() > 1 && outer.level > most_levels &&
        copies_.lookup(outer.callee) > most_copies) {
      // A later run no longer knows where the call came from.
      multiplying_.insert(callee);
    }
    if (spent_ + size > allowed || multiplying_.contains(callee) || call->doesNotReturn() ||
        llvm::isa<llvm::UnreachableInst, llvm::ResumeInst>(call->getParent()->getTerminator()) ||
        call->getParent()->isLandingPad()) {
      return false;
    }
    spent_ += size;
  }
  call->setCalledFunction(&body_for(*callee));
  llvm::InlineFunctionInfo inlined;
  if (!llvm::InlineFunction(*call, inlined, false, nullptr, false).isSuccess()) {
    return false;
  }
  ++copies_[callee];
  history_.push_back(
      {callee, site.origin, history_[site.origin].level + (callee->size() > 1 ? 1 : 0)});
  for (llvm::CallBase* inner : inlined.InlinedCallSites) {
    sites.push_back({inner, history_.size() - 1});
  }
  return true;
}

bool Inliner::is_within(const llvm::Function& callee, std::size_t origin) const {
  for (; origin != 0; origin = history_[origin].origin) {
    if (history_[origin].callee == &callee) {
      return true;
    }
  }
  return false;
}

llvm::Function& Inliner::body_for(llvm::Function& callee) {
  llvm::Function*& body = bodies_[&callee];
  if (body == nullptr) {
    body = calls_itself(callee) ? &loop_for_recursion(callee) : &callee;
  }
  return *body;
}

} // namespace metarel::extractor
