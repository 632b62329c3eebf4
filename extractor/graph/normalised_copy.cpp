#include "extractor/graph/normalised_copy.h"

#include "extractor/graph/inliner.h"
#include "extractor/graph/markers.h"
#include "extractor/graph/memory_lowering.h"
#include "extractor/graph/operations.h"
#include "extractor/graph/wrapper.h"

#include <llvm/Analysis/AssumptionCache.h>

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/MemorySSA.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Scalar/ADCE.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/Scalarizer.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

namespace metarel::extractor {
namespace {

/// Each round can expose more: a direct call where there was a function pointer, or a variable
/// whose address no longer escapes.
constexpr int most_rounds = 4;

template <typename... Analyses> void register_analyses(llvm::FunctionAnalysisManager& manager) {
  (manager.registerPass([] { return Analyses(); }), ...);
}

/// A path that aborts leaves an assumption behind. Marks the arguments that it keeps from falling
/// below zero.
void mark_guarded(llvm::Value* condition, bool holds) {
  namespace pattern = llvm::PatternMatch;
  llvm::Value* left = nullptr;
  llvm::Value* right = nullptr;
  if (pattern::match(condition, pattern::m_Not(pattern::m_Value(left)))) {
    mark_guarded(left, !holds);
  } else if (holds ? pattern::match(condition, pattern::m_LogicalAnd(pattern::m_Value(left),
                                                                     pattern::m_Value(right)))
                   : pattern::match(condition, pattern::m_LogicalOr(pattern::m_Value(left),
                                                                    pattern::m_Value(right)))) {
    mark_guarded(left, holds);
    mark_guarded(right, holds);
  } else if (auto* test = llvm::dyn_cast<llvm::CmpInst>(condition)) {
    auto* argument = llvm::dyn_cast<llvm::Argument>(test->getOperand(0));
    const Operation operation = meaning_of(*test).operation;
    const bool is_above =
        holds ? operation == Operation::greater || operation == Operation::greater_equal
              : operation == Operation::less || operation == Operation::less_equal;
    if (argument != nullptr && is_above &&
        (pattern::match(test->getOperand(1), pattern::m_AnyZeroFP()) ||
         pattern::match(test->getOperand(1), pattern::m_NonNegative()))) {
      argument->addAttr(llvm::Attribute::get(test->getContext(), marker::positive_attribute));
    }
  }
}

/// Drops what only debuggers and optimisers read. Source lines stay.
void drop_annotations(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    instruction.dropDbgRecords();
    if (llvm::isa<llvm::AssumeInst>(instruction)) {
      mark_guarded(instruction.getOperand(0), true);
      instruction.eraseFromParent();
    }
  }
}

/// SimplifyCFG gives what it lifts out of a branch the line of the condition, or none. Annotations
/// survive both a move and a copy, and sway no pass, so each line waits there meanwhile.
void put_lines_aside(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    llvm::Metadata* place = instruction.getDebugLoc().getAsMDNode();
    instruction.setMetadata(llvm::LLVMContext::MD_annotation,
                            place == nullptr ? nullptr
                                             : llvm::MDTuple::get(function.getContext(), place));
  }
}

void take_lines_back(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (const llvm::MDNode* kept = instruction.getMetadata(llvm::LLVMContext::MD_annotation)) {
      instruction.setDebugLoc(llvm::cast<llvm::DILocation>(kept->getOperand(0)));
      instruction.setMetadata(llvm::LLVMContext::MD_annotation, nullptr);
    }
  }
}

/// Nothing is run, so a buffer that is never used can go like any pure value.
void drop_unused_buffers(llvm::Function& function) {
  for (llvm::CallInst* call : instructions_of<llvm::CallInst>(function)) {
    if (call->use_empty() &&
        (marker::is_call(call, marker::buffer) || marker::is_call(call, marker::rows) ||
         call->getIntrinsicID() == llvm::Intrinsic::stacksave)) {
      call->eraseFromParent();
    }
  }
}

/// Makes each switch a chain of tests for equality, as the source would have it. LLVM's own
/// lowering searches by halves.
void lower_switches(llvm::Function& function) {
  for (llvm::SwitchInst* choice : instructions_of<llvm::SwitchInst>(function)) {
    llvm::BasicBlock* origin = choice->getParent();
    llvm::IRBuilder<> builder(choice);
    const auto arrive = [&](llvm::BasicBlock* next) {
      for (llvm::PHINode& phi : next->phis()) {
        phi.setIncomingBlock(static_cast<unsigned>(phi.getBasicBlockIndex(origin)),
                             builder.GetInsertBlock());
      }
    };
    const auto new_block = [&] {
      return llvm::BasicBlock::Create(function.getContext(), "", &function);
    };
    llvm::BasicBlock* rest = new_block();
    builder.CreateBr(rest);
    for (const auto& option : choice->cases()) {
      builder.SetInsertPoint(std::exchange(rest, new_block()));
      builder.CreateCondBr(builder.CreateICmpEQ(choice->getCondition(), option.getCaseValue()),
                           option.getCaseSuccessor(), rest);
      arrive(option.getCaseSuccessor());
    }
    builder.SetInsertPoint(rest);
    builder.CreateBr(choice->getDefaultDest());
    arrive(choice->getDefaultDest());
    choice->eraseFromParent();
  }
}

} // namespace

NormalisedCopy::NormalisedCopy(llvm::Function& original, const Signature& signature)
    : last_original_(original.getParent()->getFunctionList().back()),
      copy_(make_wrapper(original, signature)) {
  register_analyses<llvm::PassInstrumentationAnalysis, llvm::AssumptionAnalysis,
                    llvm::DominatorTreeAnalysis, llvm::PostDominatorTreeAnalysis,
                    llvm::LoopAnalysis, llvm::TargetLibraryAnalysis, llvm::TargetIRAnalysis,
                    llvm::ScalarEvolutionAnalysis, llvm::MemorySSAAnalysis>(analyses_);
  Inliner inliner(copy_);
  for (int round = 0; round < most_rounds; ++round) {
    bool changed = inliner.run();
    changed |= round > 0 && load_before_choosing(copy_);
    changed |= round > 0 && resolve_row_tables(copy_);
    if (!changed && round > 0) {
      break;
    }
    simplify();
  }
  if (expand_bulk_operations(copy_)) {
    simplify();
  }
  drop_annotations(copy_);
  drop_unused_buffers(copy_);
  lower_switches(copy_);
  localise_tables(copy_);
  analyses_.invalidate(copy_, llvm::PreservedAnalyses::none());

  run(llvm::ADCEPass());
  run(llvm::LoopSimplifyPass());
}

NormalisedCopy::~NormalisedCopy() {
  analyses_.clear();
  auto& functions = last_original_.getParent()->getFunctionList();
  const auto first_added = std::next(last_original_.getIterator());
  for (llvm::Function& added : llvm::make_range(first_added, functions.end())) {
    added.dropAllReferences();
  }
  functions.erase(first_added, functions.end());
}

template <typename Pass> void NormalisedCopy::run(Pass pass) {
  analyses_.invalidate(copy_, pass.run(copy_, analyses_));
}

void NormalisedCopy::simplify() {
  drop_annotations(copy_);
  analyses_.invalidate(copy_, llvm::PreservedAnalyses::none());
  run(llvm::SROAPass(llvm::SROAOptions::PreserveCFG));
  // The ABI passes two floats as a vector.
  if (llvm::any_of(llvm::instructions(copy_),
                   [](const auto& one) { return one.getType()->isVectorTy(); })) {
    llvm::ScalarizerPass scalarizer;
    scalarizer.setScalarizeLoadStore(true);
    run(scalarizer);
  }
  run(llvm::EarlyCSEPass());
  put_lines_aside(copy_);
  run(llvm::SimplifyCFGPass());
  take_lines_back(copy_);
  run(llvm::EarlyCSEPass());
}

} // namespace metarel::extractor
