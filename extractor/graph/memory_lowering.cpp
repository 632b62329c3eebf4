#include "extractor/graph/memory_lowering.h"

#include "extractor/graph/markers.h"
#include "extractor/graph/memory_objects.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

namespace metarel::extractor {
namespace {

constexpr int deepest_pointer_choice = 4;

llvm::Value* chosen_load(llvm::IRBuilder<>& builder, llvm::Type* type, llvm::Value* pointer,
                         int depth) {
  auto* choice = llvm::dyn_cast<llvm::SelectInst>(pointer);
  if (choice == nullptr || depth == deepest_pointer_choice) {
    return builder.CreateLoad(type, pointer);
  }
  llvm::Value* if_true = chosen_load(builder, type, choice->getTrueValue(), depth + 1);
  llvm::Value* if_false = chosen_load(builder, type, choice->getFalseValue(), depth + 1);
  return builder.CreateSelect(choice->getCondition(), if_true, if_false);
}

/// Whether the load follows a phi of different objects with no write in between.
bool can_load_in_predecessors(const llvm::LoadInst& load, const llvm::PHINode& phi) {
  if (phi.getParent() != load.getParent()) {
    return false;
  }
  const auto is_local = [](const llvm::Value* pointer) {
    return llvm::isa<llvm::AllocaInst>(pointer->stripInBoundsConstantOffsets());
  };
  return llvm::any_of(phi.incoming_values(), is_local) &&
         llvm::none_of(
             phi.incoming_values(),
             [&](const llvm::Value* from) { return llvm::getUnderlyingObject(from) == &phi; }) &&
         std::none_of(phi.getIterator(), load.getIterator(),
                      [](const llvm::Instruction& between) { return between.mayWriteToMemory(); });
}

llvm::Value* merged_load(llvm::LoadInst& load, llvm::PHINode& phi) {
  llvm::IRBuilder<> builder(&phi);
  llvm::PHINode* merged = builder.CreatePHI(load.getType(), phi.getNumIncomingValues());
  for (const auto& [block, pointer] : llvm::zip(phi.blocks(), phi.incoming_values())) {
    builder.SetInsertPoint(block->getTerminator());
    const int seen = merged->getBasicBlockIndex(block);
    merged->addIncoming(seen >= 0 ? merged->getIncomingValue(static_cast<unsigned>(seen))
                                  : chosen_load(builder, load.getType(), pointer, 0),
                        block);
  }
  return merged;
}

llvm::CallInst* row_table_of(llvm::Value* pointer) {
  llvm::SmallVector<const llvm::Value*> objects;
  llvm::getUnderlyingObjects(pointer, objects, nullptr, 0);
  if (objects.size() != 1 || !marker::is_call(objects.front(), marker::rows)) {
    return nullptr;
  }
  return const_cast<llvm::CallInst*>(llvm::cast<llvm::CallInst>(objects.front()));
}

/// Replaces `bulk` with a loop that calls `write` for each element's index.
void loop_over_elements(llvm::Instruction& bulk, llvm::Value* bytes, llvm::Type* element,
                        llvm::function_ref<void(llvm::IRBuilder<>&, llvm::Value*)> write) {
  llvm::IRBuilder<> builder(&bulk);
  const std::uint64_t size = bulk.getDataLayout().getTypeAllocSize(element);
  llvm::Value* count = builder.CreateExactSDiv(
      builder.CreateZExtOrTrunc(bytes, builder.getInt64Ty()), builder.getInt64(size));
  llvm::BasicBlock* before = bulk.getParent();
  llvm::BasicBlock* after = before->splitBasicBlock(&bulk);
  auto* header = llvm::BasicBlock::Create(bulk.getContext(), "", bulk.getFunction(), after);
  auto* body = llvm::BasicBlock::Create(bulk.getContext(), "", bulk.getFunction(), after);
  before->getTerminator()->setSuccessor(0, header);
  builder.SetInsertPoint(header);
  llvm::PHINode* index = builder.CreatePHI(builder.getInt64Ty(), 2, "i");
  builder.CreateCondBr(builder.CreateICmpSLT(index, count), body, after);
  builder.SetInsertPoint(body);
  write(builder, index);
  index->addIncoming(builder.getInt64(0), before);
  index->addIncoming(builder.CreateAdd(index, builder.getInt64(1)), body);
  builder.CreateBr(header);
  bulk.eraseFromParent();
}

/// The type in which each object is read or written.
llvm::DenseMap<MemoryObjects::Id, llvm::Type*> element_types(llvm::Function& function,
                                                             MemoryObjects& objects) {
  llvm::DenseMap<MemoryObjects::Id, llvm::Type*> types;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&instruction)) {
      types.try_emplace(objects.object_of(pointer), llvm::getLoadStoreType(&instruction));
    }
  }
  for (llvm::Argument& argument : function.args()) {
    const llvm::Attribute element = argument.getAttribute(llvm::Attribute::ElementType);
    if (element.isValid()) {
      types[objects.object_of(&argument)] = element.getValueAsType();
    }
  }
  return types;
}

} // namespace

bool load_before_choosing(llvm::Function& function) {
  bool changed = false;
  for (llvm::LoadInst* load : instructions_of<llvm::LoadInst>(function)) {
    llvm::Value* pointer = load->getPointerOperand();
    llvm::Value* replacement = nullptr;
    if (llvm::isa<llvm::SelectInst>(pointer)) {
      llvm::IRBuilder<> builder(load);
      replacement = chosen_load(builder, load->getType(), pointer, 0);
    } else if (auto* phi = llvm::dyn_cast<llvm::PHINode>(pointer);
               phi != nullptr && can_load_in_predecessors(*load, *phi)) {
      replacement = merged_load(*load, *phi);
    }
    if (replacement != nullptr) {
      load->replaceAllUsesWith(replacement);
      load->eraseFromParent();
      changed = true;
    }
  }
  return changed;
}

bool resolve_row_tables(llvm::Function& function) {
  bool changed = false;
  for (llvm::LoadInst* load : instructions_of<llvm::LoadInst>(function)) {
    llvm::CallInst* table =
        load->getType()->isPointerTy() ? row_table_of(load->getPointerOperand()) : nullptr;
    if (table == nullptr) {
      continue;
    }
    auto* entry_size = llvm::cast<llvm::ConstantInt>(table->getArgOperand(2));
    llvm::APInt offset(load->getDataLayout().getIndexTypeSizeInBits(table->getType()), 0);
    load->getPointerOperand()->stripAndAccumulateConstantOffsets(load->getDataLayout(), offset,
                                                                 true);
    const std::int64_t size = entry_size->getSExtValue();
    const auto field = static_cast<std::uint64_t>(((offset.getSExtValue() % size) + size) % size);
    llvm::IRBuilder<> builder(load);
    // The later fields of a row's vector point at its end, which is the start of the next row.
    llvm::Value* entry =
        builder.CreatePtrAdd(load->getPointerOperand(),
                             builder.getInt64(field == 0 ? 0 : entry_size->getZExtValue() - field));
    llvm::Value* row = builder.CreateExactSDiv(
        builder.CreateSub(builder.CreatePtrToInt(entry, entry_size->getType()),
                          builder.CreatePtrToInt(table, entry_size->getType())),
        entry_size);
    load->replaceAllUsesWith(builder.CreatePtrAdd(
        table->getArgOperand(0), builder.CreateMul(row, table->getArgOperand(1)), "row"));
    load->eraseFromParent();
    changed = true;
  }
  return changed;
}

bool localise_tables(llvm::Function& function) {
  constexpr std::uint64_t longest_table = 16;
  llvm::DenseMap<const llvm::Value*, llvm::Value*> copies;
  llvm::IRBuilder<> builder(&function.getEntryBlock().front());
  for (llvm::GetElementPtrInst* address : instructions_of<llvm::GetElementPtrInst>(function)) {
    const auto* table = llvm::dyn_cast<llvm::GlobalVariable>(address->getPointerOperand());
    const auto* numbers = table != nullptr && table->isConstant() && table->hasInitializer()
                              ? llvm::dyn_cast<llvm::ConstantDataArray>(table->getInitializer())
                              : nullptr;
    if (numbers == nullptr || numbers->getNumElements() > longest_table) {
      continue;
    }
    llvm::Value*& copy = copies[table];
    if (copy == nullptr) {
      copy = builder.CreateAlloca(numbers->getType(), nullptr, "table");
      for (unsigned index = 0; index < numbers->getNumElements(); ++index) {
        builder.CreateStore(numbers->getElementAsConstant(index),
                            builder.CreateConstGEP1_32(numbers->getElementType(), copy, index));
      }
    }
    address->setOperand(0, copy);
  }
  return !copies.empty();
}

bool expand_bulk_operations(llvm::Function& function) {
  std::vector<llvm::CallInst*> calls = instructions_of<llvm::CallInst>(function);
  std::erase_if(calls, [](const llvm::CallInst* call) {
    return !llvm::isa<llvm::MemIntrinsic>(call) && !marker::is_call(call, marker::fill);
  });
  if (calls.empty()) {
    return false;
  }
  MemoryObjects objects(function);
  auto types = element_types(function, objects);
  for (llvm::CallInst* call : calls) {
    llvm::Value* to = call->getArgOperand(0);
    const bool fills = marker::is_call(call, marker::fill);
    llvm::Value* from = llvm::isa<llvm::MemTransferInst>(call) ? call->getArgOperand(1) : nullptr;
    llvm::Type* element = fills ? call->getArgOperand(2)->getType() : nullptr;
    for (const llvm::Value* pointer : {from, to}) {
      if (element == nullptr && pointer != nullptr) {
        element = types.lookup(objects.object_of(pointer));
      }
    }
    element = element != nullptr ? element : llvm::Type::getDoubleTy(call->getContext());
    types.try_emplace(objects.object_of(to), element);
    llvm::Value* filler = fills ? call->getArgOperand(2) : llvm::Constant::getNullValue(element);
    loop_over_elements(*call, call->getArgOperand(fills ? 1 : 2), element,
                       [&](llvm::IRBuilder<>& builder, llvm::Value* index) {
                         llvm::Value* value =
                             from == nullptr
                                 ? filler
                                 : builder.CreateLoad(element,
                                                      builder.CreateGEP(element, from, index));
                         builder.CreateStore(value, builder.CreateGEP(element, to, index));
                       });
  }
  return true;
}

} // namespace metarel::extractor
