#include "runner/compile/probes.h"

#include "runner/compile/access_checks.h"
#include "runner/compile/overflow.h"
#include "runner/copy/builder.h"
#include "runner/guard/guarded_call.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/IntrinsicInst.h>

#include <algorithm>
#include <ranges>

namespace metarel::runner {
namespace {

/// A step is about as long as copying 64 bytes, or running 64 unoptimised instructions.
constexpr unsigned step_bits = 6;

bool is_real_call(const llvm::Instruction& instruction) {
  return llvm::isa<llvm::CallBase>(instruction) && !llvm::isa<llvm::IntrinsicInst>(instruction);
}

/// In unoptimised instructions. Libraries count no steps themselves, so a call of one counts here.
std::size_t work_of(const llvm::Instruction& instruction) {
  constexpr std::size_t library_call = 2U << step_bits;
  constexpr std::size_t formatted_output = 32U << step_bits;
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  const llvm::Function* const callee = call == nullptr ? nullptr : call->getCalledFunction();
  if (callee == nullptr || !callee->isDeclaration() || callee->isIntrinsic()) {
    return 1;
  }
  const bool prints =
      callee->getName().contains("printf") || callee->getName().starts_with("_ZNSols");
  return prints ? formatted_output : library_call;
}

void count_steps_before(llvm::Instruction& place, llvm::Value* work) {
  if (const auto* const fixed = llvm::dyn_cast<llvm::ConstantInt>(work);
      fixed != nullptr && fixed->getZExtValue() >> step_bits == 0) {
    return;
  }
  Builder builder(&place);
  builder.CreateCall(llvm::FunctionType::get(builder.getVoidTy(), {builder.getInt64Ty()}, false),
                     address_constant(builder, count_steps),
                     builder.CreateLShr(builder.CreateZExt(work, builder.getInt64Ty()), step_bits));
}

/// Whether steering the data could change its outcome. Loops compare with 0, 1 or a length.
bool is_steerable(const llvm::CmpInst& comparison) {
  const llvm::Type* const type = comparison.getOperand(0)->getType();
  const auto* const limit = llvm::dyn_cast<llvm::ConstantInt>(comparison.getOperand(1));
  return type->isFloatTy() || type->isDoubleTy() ||
         (limit != nullptr && limit->getBitWidth() <= 64 && limit->getValue().abs().ugt(16));
}

bool starts_uninitialised(const llvm::AllocaInst& place, const Declaration& declaration) {
  return !declaration.variable->isParameter() &&
         llvm::none_of(place.users(), [&](const auto* user) {
           const auto* const store = llvm::dyn_cast<llvm::StoreInst>(user);
           return store != nullptr && store->getPointerOperand() == &place &&
                  declaration.is_initialised_by(*store);
         });
}

} // namespace

Probes::Probes(const CopiedFunction& function, Sources& sources, Image& image)
    : function_(function) {
  bool calls = false;
  for (llvm::BasicBlock& block : *function.code) {
    std::size_t work = 0;
    for (llvm::Instruction& instruction : block) {
      work += work_of(instruction);
      calls = calls || is_real_call(instruction);
      if (may_stray(instruction)) {
        accesses_.push_back(&instruction);
      } else if (may_overflow(instruction)) {
        overflowing_.push_back(&instruction);
      } else if (auto* const comparison = llvm::dyn_cast<llvm::CmpInst>(&instruction);
                 comparison != nullptr && function.own && is_steerable(*comparison) &&
                 image.comparison_count < address_map::operand_count) {
        comparisons_.emplace_back(comparison, image.comparison_count++);
      }
    }
    if (work >> step_bits > 1) {
      long_blocks_.emplace_back(&block, work);
    }
    if (function.own) {
      note_lines(block, sources, image);
    }
  }
  // The many tiny accessors of the C++ library can neither loop nor recurse.
  if (calls || function.own) {
    counted_.push_back(&function.code->getEntryBlock());
  }
  llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> back_edges;
  llvm::FindFunctionBackedges(*function.code, back_edges);
  for (const auto& [from, header] : back_edges) {
    if (!llvm::is_contained(counted_, header)) {
      counted_.push_back(const_cast<llvm::BasicBlock*>(header));
    }
  }
  for (const auto& [place, declaration] : function.declarations) {
    if (starts_uninitialised(*place, declaration)) {
      uninitialised_.push_back(place);
    }
  }
}

void Probes::note_lines(llvm::BasicBlock& block, Sources& sources, Image& image) {
  const std::size_t first = image.lines.size();
  const std::uint32_t mark = first == 0 ? 0 : image.lines.back().mark + 1;
  for (const llvm::Instruction& instruction : block) {
    const llvm::DILocation* const location = instruction.getDebugLoc().get();
    // A jump is placed at a brace or at the head of its statement, where nothing happens.
    if (location == nullptr || location->getLine() == 0 || mark == address_map::mark_count ||
        llvm::isa<llvm::BranchInst>(instruction) ||
        (image.lines.size() > first && image.lines.back().line == location->getLine()) ||
        !sources.is_own(location->getFile())) {
      continue;
    }
    const std::string& name = sources.name_of(location->getFile());
    const auto file =
        static_cast<std::uint32_t>(std::ranges::find(image.files, name) - image.files.begin());
    if (file == image.files.size()) {
      image.files.push_back(name);
    }
    image.lines.push_back({mark, file, location->getLine()});
  }
  if (image.lines.size() > first) {
    marked_.emplace_back(&block, mark);
  }
}

void Probes::insert(Image& image) const {
  for (llvm::Instruction* const access : accesses_) {
    check_bounds(*access, function_, image);
    if (const auto* const bulk = llvm::dyn_cast<llvm::MemIntrinsic>(access)) {
      count_steps_before(*access, bulk->getLength());
    }
  }
  for (const auto& [block, work] : long_blocks_) {
    count_steps_before(*start_of(*block), Builder(block).getInt64(work));
  }
  for (llvm::Instruction* const operation : overflowing_) {
    note_overflow(*operation);
  }
  for (const auto& [block, mark] : marked_) {
    Builder builder(start_of(*block));
    builder.CreateStore(
        builder.CreateLoad(builder.getInt32Ty(), address_constant(builder, &call_state.serial)),
        address_constant(builder, address_map::marks + (mark * sizeof call_state.serial)));
  }
  for (llvm::BasicBlock* const block : counted_) {
    Builder builder(start_of(*block));
    builder.CreateCall(llvm::FunctionType::get(builder.getVoidTy(), false),
                       address_constant(builder, count_step));
  }
  note_operands();
  fill_variables();
}

void Probes::list_comparisons(std::vector<std::uint32_t>& places) const {
  std::ranges::copy(comparisons_ | std::views::values, std::back_inserter(places));
}

void Probes::note_operands() const {
  for (const auto& [comparison, place] : comparisons_) {
    Builder builder(comparison);
    llvm::Type* const number = builder.getDoubleTy();
    for (std::uintptr_t side = 0; side < 2; ++side) {
      llvm::Value* const operand = comparison->getOperand(static_cast<unsigned>(side));
      builder.CreateStore(
          comparison->isFPPredicate() ? builder.CreateFPExt(operand, number)
                                      : builder.CreateSIToFP(operand, number),
          address_constant(builder, address_map::operands +
                                        (((2 * std::uintptr_t{place}) + side) * sizeof(double))));
    }
  }
}

void Probes::fill_variables() const {
  // A larger array keeps what earlier calls left, as filling it would take most of a call's time.
  constexpr std::uint64_t most_filled = 4096;
  const llvm::DataLayout& layout = function_.code->getParent()->getDataLayout();
  for (llvm::AllocaInst* const place : uninitialised_) {
    Builder builder(place->isStaticAlloca() && place->comesBefore(start_of(*place->getParent()))
                        ? start_of(*place->getParent())
                        : place->getNextNode());
    const std::uint64_t each = layout.getTypeAllocSize(place->getAllocatedType());
    if (!place->isArrayAllocation() && llvm::isPowerOf2_64(each) && each <= 8) {
      const llvm::APInt pattern =
          llvm::APInt::getSplat(static_cast<unsigned>(each * 8), llvm::APInt(8, unwritten_byte));
      builder.CreateAlignedStore(builder.getInt(pattern), place, place->getAlign());
      continue;
    }
    llvm::Value* const size = builder.CreateMul(
        builder.CreateZExt(place->getArraySize(), builder.getInt64Ty()), builder.getInt64(each));
    llvm::Value* const cap = builder.getInt64(most_filled);
    builder.CreateMemSet(place, builder.getInt8(unwritten_byte),
                         builder.CreateSelect(builder.CreateICmpULT(size, cap), size, cap),
                         place->getAlign());
  }
}

} // namespace metarel::runner
