#include "extractor/project/plain/instrumentation.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ValueHandle.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include <array>

namespace metarel::extractor {
namespace {

/// How the names start that only the rare branch of a check calls or writes.
constexpr std::array failure_symbols{"__ubsan_handle_", "llvm.ubsantrap", "__sancov_lowest_stack",
                                     "_ZSt21__glibcxx_assert_fail", "_ZSt20__replacement_assert"};

/// And those that keep a record of the run.
constexpr std::array record_symbols{"__llvm_gcov_ctr",  "llvm_gcov_init",  "__profc_",
                                    "__profbm_",        "__llvm_profile_", "llvm.instrprof",
                                    "__sanitizer_cov_", "__sancov_gen_",   "__cyg_profile_func_"};

/// The symbol that it calls or writes to, if any.
llvm::StringRef symbol_affected_by(const llvm::Instruction& instruction) {
  const llvm::Value* target = nullptr;
  if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
    target = call->getCalledOperand();
  } else if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    target = llvm::getUnderlyingObject(store->getPointerOperand());
  } else if (const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
    target = llvm::getUnderlyingObject(update->getPointerOperand());
  }
  return llvm::isa_and_nonnull<llvm::GlobalValue>(target) ? target->getName() : "";
}

bool starts_with_any(llvm::StringRef name, llvm::ArrayRef<const char*> prefixes) {
  return name.size() > 1 &&
         llvm::any_of(prefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

/// As `-ftrivial-auto-var-init` marks its stores.
bool is_automatic_initialisation(const llvm::Instruction& instruction) {
  const llvm::MDNode* notes = instruction.getMetadata(llvm::LLVMContext::MD_annotation);
  return notes != nullptr && llvm::any_of(notes->operands(), [](const llvm::MDOperand& note) {
           return note.equalsStr("auto-init");
         });
}

/// To check `abs`, clang spells it as a choice between the value and this, its negation.
void restore_absolute_value(llvm::BinaryOperator& negation) {
  using namespace llvm::PatternMatch;
  llvm::Value* value = nullptr;
  auto* choice =
      negation.hasOneUse() ? llvm::dyn_cast<llvm::SelectInst>(negation.user_back()) : nullptr;
  if (choice != nullptr && choice->hasMetadata(llvm::LLVMContext::MD_nosanitize) &&
      match(&negation, m_Neg(m_Value(value))) && choice->getFalseValue() == value) {
    llvm::IRBuilder<> builder(choice);
    choice->replaceAllUsesWith(
        builder.CreateBinaryIntrinsic(llvm::Intrinsic::abs, value, builder.getTrue()));
    llvm::RecursivelyDeleteTriviallyDeadInstructions(choice);
  }
}

/// Removes the instrumentation of one function.
class Stripper {
public:
  explicit Stripper(llvm::Function& function) : function_(function) {}

  bool run() {
    llvm::SetVector<llvm::BasicBlock*> failures;
    bool changed = false;
    for (llvm::Instruction& instruction :
         llvm::make_early_inc_range(llvm::instructions(function_))) {
      const llvm::StringRef symbol = symbol_affected_by(instruction);
      if (starts_with_any(symbol, failure_symbols)) {
        failures.insert(instruction.getParent());
      } else if (instruction.use_empty() && (starts_with_any(symbol, record_symbols) ||
                                             is_automatic_initialisation(instruction))) {
        release_operands(instruction);
        instruction.eraseFromParent();
        changed = true;
      }
    }
    for (llvm::BasicBlock* failure : failures) {
      bypass(*failure);
    }
    if (!failures.empty()) {
      llvm::EliminateUnreachableBlocks(function_);
    }
    llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(released_);
    if (!failures.empty()) {
      restore_arithmetic();
      join_blocks();
    }
    return changed || !failures.empty();
  }

private:
  void release_operands(llvm::Instruction& instruction) {
    for (llvm::Value* operand : instruction.operand_values()) {
      if (llvm::isa<llvm::Instruction>(operand)) {
        released_.emplace_back(operand);
      }
    }
  }

  /// Lets each check that leads to the block pass.
  void bypass(llvm::BasicBlock& failure) {
    for (llvm::Instruction& instruction : failure) {
      release_operands(instruction);
    }
    for (llvm::BasicBlock* check : llvm::to_vector(llvm::predecessors(&failure))) {
      auto* branch = llvm::dyn_cast<llvm::BranchInst>(check->getTerminator());
      if (branch != nullptr && branch->isConditional()) {
        release_operands(*branch);
        branch->setCondition(
            llvm::ConstantInt::getBool(failure.getContext(), branch->getSuccessor(0) != &failure));
        llvm::ConstantFoldTerminator(check);
        continuations_.emplace_back(check->getSingleSuccessor());
      }
    }
  }

  /// Checked arithmetic whose flag nothing reads any more is the source's plain operator.
  void restore_arithmetic() {
    llvm::SmallVector<llvm::WithOverflowInst*> unchecked;
    for (llvm::Instruction& instruction : llvm::instructions(function_)) {
      auto* checked = llvm::dyn_cast<llvm::WithOverflowInst>(&instruction);
      if (checked != nullptr && checked->hasOneUse() &&
          checked->hasMetadata(llvm::LLVMContext::MD_nosanitize)) {
        const auto* part = llvm::dyn_cast<llvm::ExtractValueInst>(checked->user_back());
        if (part != nullptr && part->getIndices().front() == 0) {
          unchecked.push_back(checked);
        }
      }
    }
    for (llvm::WithOverflowInst* checked : unchecked) {
      llvm::BinaryOperator* plain = llvm::BinaryOperator::Create(
          checked->getBinaryOp(), checked->getLHS(), checked->getRHS(),
          llvm::Instruction::getOpcodeName(checked->getBinaryOp()), checked->getIterator());
      plain->setHasNoSignedWrap(checked->isSigned());
      plain->setDebugLoc(checked->getDebugLoc());
      checked->user_back()->replaceAllUsesWith(plain);
      checked->user_back()->eraseFromParent();
      checked->eraseFromParent();
      restore_absolute_value(*plain);
    }
  }

  void join_blocks() {
    for (const llvm::WeakVH& continuation : continuations_) {
      if (continuation != nullptr) {
        llvm::MergeBlockIntoPredecessor(llvm::cast<llvm::BasicBlock>(continuation));
      }
    }
  }

  llvm::Function& function_;
  /// Values that may have served the instrumentation alone.
  llvm::SmallVector<llvm::WeakTrackingVH> released_;
  /// The blocks that followed a check.
  llvm::SmallVector<llvm::WeakVH> continuations_;
};

} // namespace

bool remove_instrumentation(llvm::Module& module) {
  bool changed = false;
  for (llvm::Function& function : module) {
    changed |= Stripper(function).run();
  }
  return changed;
}

bool is_rewritten_by_sanitizer(const llvm::Module& module) {
  return llvm::any_of(std::array{"__asan_init", "__hwasan_init", "__msan_init", "__tsan_init",
                                 "__memprof_init", "__dfsan_arg_tls"},
                      [&](const char* symbol) { return module.getNamedValue(symbol) != nullptr; });
}

} // namespace metarel::extractor
