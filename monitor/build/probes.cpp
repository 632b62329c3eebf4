#include "monitor/build/probes.h"

#include "monitor/exchange/site.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <bit>
#include <map>

namespace metarel::monitor {
namespace {

using llvm::IRBuilder;
using Operands = std::vector<llvm::Value*>;

/// A plain body looks for new sizes above this one.
constexpr std::uint64_t short_size = 64;

llvm::Value* new_slot(IRBuilder<>& code, std::size_t bytes) {
  IRBuilder<> start(&*code.GetInsertBlock()->getParent()->getEntryBlock().begin());
  llvm::AllocaInst* const slot = start.CreateAlloca(llvm::ArrayType::get(code.getInt8Ty(), bytes));
  slot->setAlignment(llvm::Align(alignof(std::max_align_t)));
  return slot;
}

llvm::Value* offset_by(IRBuilder<>& code, llvm::Value* address, std::size_t bytes) {
  return code.CreateConstGEP1_64(code.getInt8Ty(), address, bytes);
}

llvm::Value* load_at(IRBuilder<>& code, llvm::Type* type, llvm::Value* address) {
  return code.CreateAlignedLoad(type, address, llvm::Align(1));
}

/// The address of each parameter's object, put together again from the function's first arguments.
Operands objects_of(IRBuilder<>& code, const Watch& watch) {
  // The last piece may be wider than what is left of the object.
  constexpr std::size_t slack = 16;
  Operands objects;
  for (const std::size_t size : watch.parameter_sizes) {
    objects.push_back(new_slot(code, size + slack));
  }
  for (const auto [argument, given] :
       llvm::zip(watch.arguments, code.GetInsertBlock()->getParent()->args())) {
    if (argument.kind == MachineArgument::Kind::address) {
      objects[argument.parameter] = &given;
    } else if (argument.kind == MachineArgument::Kind::load) {
      code.CreateAlignedStore(
          given.getType()->isIntegerTy(1) ? code.CreateZExt(&given, code.getInt8Ty()) : &given,
          offset_by(code, objects[argument.parameter], argument.offset), llvm::Align(1));
    }
  }
  return objects;
}

/// Writes the code that finds the greatest length among a call's arguments.
class SizeFinder {
public:
  SizeFinder(IRBuilder<>& code, const Watch& watch) : code_(code), watch_(watch) {}

  /// Null if they have none.
  llvm::Value* find() {
    const Operands objects = objects_of(code_, watch_);
    for (const auto [route, binding] :
         llvm::zip(watch_.routes, watch_.function.signature.parameters)) {
      if (!route || route->offsets.size() > 1 || route->takes_address) {
        continue;
      }
      llvm::Value* const object = offset_by(code_, objects[route->parameter], route->offsets[0]);
      if (binding.kind == Binding::Kind::pointer) {
        look_at(binding.parts.front(), pointee(object, binding.parts.front().size));
      } else {
        look_at(binding, object);
      }
    }
    return size_;
  }

private:
  /// Zeros stand in for what a null pointer leads to.
  llvm::Value* pointee(llvm::Value* pointer, std::size_t size) {
    llvm::Type* const type = llvm::ArrayType::get(code_.getInt8Ty(), size);
    llvm::Value* const address = load_at(code_, code_.getPtrTy(), pointer);
    return code_.CreateSelect(code_.CreateIsNull(address),
                              new llvm::GlobalVariable(*code_.GetInsertBlock()->getModule(), type,
                                                       true, llvm::GlobalValue::InternalLinkage,
                                                       llvm::Constant::getNullValue(type)),
                              address);
  }

  void look_at(const Binding& binding, llvm::Value* object) {
    using Kind = Binding::Kind;
    if (binding.kind == Kind::record) {
      for (const Binding& part : binding.parts) {
        look_at(part, offset_by(code_, object, part.offset));
      }
    }
    if (binding.kind == Kind::zero || binding.kind == Kind::record ||
        binding.kind == Kind::pointer) {
      return;
    }
    const Variable& variable = watch_.function.signature.variables[binding.variable];
    const std::size_t width = size_of(variable.type);
    const auto word = [&](std::size_t index) {
      return load_at(code_, code_.getInt64Ty(), offset_by(code_, object, index * sizeof(void*)));
    };
    const auto between = [&](llvm::Value* begin, llvm::Value* end, std::size_t item_size) {
      note(code_.CreateUDiv(code_.CreateSub(end, begin), code_.getInt64(item_size)));
    };
    if (!variable.is_read()) {
      return;
    }
    if (binding.kind == Kind::number && variable.role == Role::length &&
        !is_floating(variable.type)) {
      note(code_.CreateZExtOrTrunc(
          load_at(code_, code_.getIntNTy(static_cast<unsigned>(width * CHAR_BIT)), object),
          code_.getInt64Ty()));
    } else if (binding.kind == Kind::vector || binding.kind == Kind::nested_vector) {
      between(word(0), word(1), binding.kind == Kind::vector ? width : sizeof(std::vector<int>));
    } else if (binding.kind == Kind::span) {
      note(word(1));
    } else if (binding.kind == Kind::buffer) {
      begins_[binding.variable] = word(0);
    } else if (binding.kind == Kind::buffer_end && begins_.contains(binding.variable)) {
      between(begins_[binding.variable], word(0), width);
    }
  }

  void note(llvm::Value* length) {
    size_ = size_ == nullptr ? length
                             : code_.CreateBinaryIntrinsic(llvm::Intrinsic::umax, size_, length);
  }

  IRBuilder<>& code_;
  const Watch& watch_;
  std::map<VariableId, llvm::Value*> begins_;
  llvm::Value* size_ = nullptr;
};

llvm::Value* class_of(IRBuilder<>& code, llvm::Value* size) {
  llvm::Value* const less =
      code.CreateTrunc(code.CreateSub(size, code.getInt64(1)), code.getInt32Ty());
  llvm::Value* const bits =
      code.CreateBitCast(code.CreateUIToFP(less, code.getFloatTy()), code.getInt32Ty());
  return code.CreateZExt(code.CreateLShr(bits, size_class_shift), code.getInt64Ty());
}

/// It takes a body's arguments, a size and branches, and calls `metarel_sight`.
llvm::Function* add_reporter(const Watch& watch, llvm::GlobalVariable& site,
                             const llvm::Function& body) {
  IRBuilder<> code(site.getContext());
  llvm::Type* const word = code.getInt64Ty();
  llvm::SmallVector<llvm::Type*> types(body.getFunctionType()->params());
  types.append(2, word);
  llvm::Function* const reporter = llvm::Function::Create(
      llvm::FunctionType::get(word, types, false), llvm::GlobalValue::InternalLinkage,
      "metarel.report", site.getParent());
  for (const auto kind :
       {llvm::Attribute::Cold, llvm::Attribute::NoInline, llvm::Attribute::NoUnwind}) {
    reporter->addFnAttr(kind);
  }
  for (llvm::Argument& argument : reporter->args()) {
    if (argument.getType()->isPointerTy()) {
      argument.addAttr(llvm::Attribute::NoCapture);
      argument.addAttr(llvm::Attribute::ReadOnly);
    }
  }
  // These decide which registers a vector travels in.
  for (const char* const name : {"target-cpu", "target-features", "min-legal-vector-width"}) {
    if (body.hasFnAttribute(name)) {
      reporter->addFnAttr(body.getFnAttribute(name));
    }
  }
  code.SetInsertPoint(llvm::BasicBlock::Create(code.getContext(), "", reporter));
  llvm::Value* const table =
      code.CreateAlloca(llvm::ArrayType::get(code.getPtrTy(), watch.parameter_sizes.size()));
  for (const auto [index, object] : llvm::enumerate(objects_of(code, watch))) {
    code.CreateStore(object, offset_by(code, table, index * sizeof(void*)));
  }
  const auto count = static_cast<unsigned>(body.arg_size());
  code.CreateRet(code.CreateCall(
      site.getParent()->getOrInsertFunction("metarel_sight", word, code.getPtrTy(), code.getPtrTy(),
                                            word, word),
      {&site, table, class_of(code, reporter->getArg(count)), reporter->getArg(count + 1)}));
  return reporter;
}

/// Where its decisions outside loops lead. An assertion is none.
std::vector<llvm::BasicBlock*> branches_of(llvm::Function& body) {
  const llvm::LoopInfo loops{llvm::DominatorTree(body)};
  llvm::SetVector<llvm::BasicBlock*> taken;
  for (llvm::BasicBlock& block : body) {
    const llvm::Loop* const loop = loops.getLoopFor(&block);
    const auto is_way_on = [](const llvm::BasicBlock* next) {
      return !next->isEHPad() && !llvm::isa<llvm::UnreachableInst>(next->getTerminator());
    };
    if ((loop == nullptr || loop->getHeader() != &block) &&
        llvm::count_if(llvm::successors(&block), is_way_on) > 1) {
      for (llvm::BasicBlock* const next : llvm::successors(&block)) {
        if (loops.getLoopFor(next) == nullptr && next->getSinglePredecessor() != nullptr) {
          taken.insert(next);
        }
      }
    }
  }
  return {taken.begin(), taken.end()};
}

class Prober {
public:
  Prober(const Watch& watch, llvm::GlobalVariable& site, llvm::Function& reporter,
         llvm::Function& body)
      : site_(site), reporter_(reporter), body_(body),
        code_(&*body.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()),
        size_(SizeFinder(code_, watch).find()), taken_(new_slot(code_, sizeof recorded_bit)) {
    // Once the call has ended, what it changed in place is lost.
    if (std::ranges::count(watch.function.signature.variables, Direction::in_out,
                           &Variable::direction) == 0) {
      branches_ = branches_of(body);
    }
    code_.CreateStore(code_.getInt64(0), taken_);
  }

  void report_all() {
    report_start();
    report_branches_if(code_.getTrue());
  }

  void report_news(bool is_heavy) {
    llvm::Value* is_slow = code_.getInt1(is_heavy);
    if (size_ != nullptr) {
      llvm::Value* const is_long = code_.CreateICmpUGT(size_, code_.getInt64(short_size));
      is_slow =
          code_.CreateOr(is_long, code_.CreateNot(code_.CreateIntrinsic(
                                      llvm::Intrinsic::is_constant, {size_->getType()}, {size_})));
      only_if(is_long, nullptr);
      llvm::Value* const known =
          code_.CreateGEP(code_.getInt8Ty(), offset_by(code_, &site_, offsetof(Site, sizes)),
                          class_of(code_, size_));
      only_rarely_if(code_.CreateIsNull(peek(code_.getInt8Ty(), known)));
      report_start();
    }
    if (size_ != nullptr || is_heavy) {
      report_branches_if(is_slow);
    }
  }

private:
  /// Other threads may be writing it.
  llvm::Value* peek(llvm::Type* type, llvm::Value* address) {
    llvm::LoadInst* const value = code_.CreateLoad(type, address);
    value->setAtomic(llvm::AtomicOrdering::Unordered);
    return value;
  }

  void only_if(llvm::Value* condition, llvm::MDNode* weights) {
    code_.SetInsertPoint(
        llvm::SplitBlockAndInsertIfThen(condition, code_.GetInsertPoint(), false, weights));
  }

  void only_rarely_if(llvm::Value* condition) {
    only_if(condition, llvm::MDBuilder(code_.getContext()).createUnlikelyBranchWeights());
  }

  llvm::Value* report(llvm::Value* branches) {
    auto arguments = llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(body_.args()));
    arguments.append({size_ == nullptr ? code_.getInt64(1) : size_, branches});
    return code_.CreateCall(&reporter_, arguments);
  }

  void report_start() { code_.CreateStore(report(code_.getInt64(0)), taken_); }
  llvm::Value* taken() { return code_.CreateLoad(code_.getInt64Ty(), taken_); }

  void report_branches_if(llvm::Value* condition) {
    std::vector<llvm::Instruction*> returns;
    for (llvm::BasicBlock& block : body_) {
      if (!branches_.empty() && llvm::isa<llvm::ReturnInst>(block.getTerminator())) {
        returns.push_back(block.getTerminator());
      }
    }
    for (const auto [index, branch] : llvm::enumerate(branches_)) {
      code_.SetInsertPoint(branch, branch->getFirstInsertionPt());
      const std::uint64_t bit = std::uint64_t{1} << (index % std::countr_zero(recorded_bit));
      code_.CreateStore(code_.CreateOr(taken(), bit), taken_);
    }
    for (llvm::Instruction* const end : returns) {
      code_.SetInsertPoint(end);
      only_if(condition, nullptr);
      llvm::Value* const branches = taken();
      llvm::Value* const known =
          peek(code_.getInt64Ty(), offset_by(code_, &site_, offsetof(Site, branches)));
      only_rarely_if(code_.CreateIsNotNull(code_.CreateAnd(branches, code_.CreateNot(known))));
      report(branches);
    }
  }

  llvm::GlobalVariable& site_;
  llvm::Function& reporter_;
  llvm::Function& body_;
  IRBuilder<> code_;
  llvm::Value* size_;
  /// A bit for each of the branches that the call has taken.
  llvm::Value* taken_;
  std::vector<llvm::BasicBlock*> branches_;
};

} // namespace

llvm::GlobalVariable* add_site(const Watch& watch, std::size_t number, llvm::Function& entry,
                               llvm::Function* code) {
  llvm::Module& module = *entry.getParent();
  IRBuilder<> make(module.getContext());
  const std::string tap = packed(Tap{watch.function.signature, watch.routes});
  llvm::Constant* const content = llvm::ConstantStruct::getAnon(
      {make.CreateGlobalString(tap, "", 0, &module), make.getInt64(tap.size()),
       make.getInt64(number), &entry,
       code == nullptr ? llvm::Constant::getNullValue(make.getPtrTy()) : code,
       llvm::Constant::getNullValue(
           llvm::ArrayType::get(make.getInt8Ty(), sizeof(Site) - offsetof(Site, branches)))});
  return new llvm::GlobalVariable(module, content->getType(), false,
                                  llvm::GlobalValue::InternalLinkage, content, "metarel.site");
}

void add_probes(const Watch& watch, llvm::GlobalVariable& site, const Bodies& bodies,
                bool is_heavy) {
  llvm::Function& reporter = *add_reporter(watch, site, *bodies.plain);
  Prober(watch, site, reporter, *bodies.watched).report_all();
  Prober(watch, site, reporter, *bodies.plain).report_news(is_heavy);
}

} // namespace metarel::monitor
