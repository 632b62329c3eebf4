#include "runner/compile/entries.h"

#include "core/error.h"
#include "extractor/graph/markers.h"
#include "extractor/project/compile/compiler_pool.h"
#include "extractor/project/link/module_reading.h"
#include "harness/call_writer.h"
#include "harness/declarations.h"

#include <fmt/core.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace metarel::runner {
namespace {

/// The bits of the widest vector that travels in a register.
std::size_t widest_vector_of(const llvm::Function& function) {
  std::size_t widest = 0;
  for (const llvm::Type* type : function.getFunctionType()->subtypes()) {
    widest =
        std::max(widest, type->isVectorTy() ? type->getPrimitiveSizeInBits().getFixedValue() : 0);
  }
  return widest;
}

/// The flag under which clang passes vectors as the functions take them.
const char* vector_flag_for(std::span<const llvm::Function* const> functions) {
  std::size_t widest = 0;
  for (const llvm::Function* const function : functions) {
    // An attribute `target` widens the register of the result, but not those of the arguments.
    if (llvm::none_of(function->args(), [](const llvm::Argument& argument) {
          return argument.hasByValAttr() && argument.getParamByValType()->isVectorTy();
        })) {
      widest = std::max(widest, widest_vector_of(*function));
    }
  }
  if (widest > 256) {
    return "-mavx512f";
  }
  return widest > 128 ? "-mavx" : "-msse2";
}

} // namespace

Entries::Entries(const llvm::Module& module, std::span<const Function> functions)
    : module_(module) {
  std::vector<const Function*> lacking;
  for (const Function& function : functions) {
    if (function.status != Status::ok) {
      continue;
    }
    if (const llvm::Function* const entry = module.getFunction(function.entry);
        entry != nullptr && !function.type.follows_use) {
      entries_[function.called()] = entry;
    } else {
      lacking.push_back(&function);
    }
  }
  compile(lacking);
}

void Entries::compile(std::span<const Function* const> functions) {
  harness::Declarations declarations;
  harness::CallWriter writer({});
  std::map<std::string, std::string> names;
  std::vector<const llvm::Function*> called;
  for (const Function* const function : functions) {
    try {
      names[function->called()] = writer.add_entry(declarations.declare(function->type));
      called.push_back(module_.getFunction(function->called()));
    } catch (const UserError& error) {
      failures_[function->called()] = error.what();
    }
  }
  if (names.empty()) {
    return;
  }
  extractor::CompilerCall call{
      .arguments = {"-w", "-std=c++17", vector_flag_for(called), "-x", "c++", "-"},
      .standard_input = fmt::format("{}{}{}extern \"C\" {{\n{}}}\n",
                                    declarations.needs_vector() ? "#include <vector>\n" : "",
                                    writer.prelude(), declarations.text(), writer.text())};
  extractor::CompilerOutput output;
  extractor::CompilerPool pool(1);
  pool.submit([&] { return call; },
              [&](extractor::CompilerOutput made) { output = std::move(made); });
  pool.finish();
  if (output.ending == extractor::CompilerEnding::interrupted) {
    throw MachineError(output.breakdown);
  }
  if (output.succeeded) {
    compiled_.push_back(extractor::read_module(output.bitcode, "calls", module_.getContext()));
    for (const auto& [symbol, name] : names) {
      entries_[symbol] = compiled_.back()->getFunction(name);
    }
  } else if (functions.size() > 1) {
    // One type that cannot be declared must not cost the other functions their calls.
    compile(functions.first(functions.size() / 2));
    compile(functions.subspan(functions.size() / 2));
  } else {
    failures_[functions.front()->called()] =
        llvm::StringRef(output.diagnostics).split("error: ").second.split('\n').first;
  }
}

const llvm::Function& Entries::entry_of(const std::string& symbol) const {
  if (const auto found = entries_.find(symbol); found != entries_.end()) {
    return *found->second;
  }
  const auto failure = failures_.find(symbol);
  throw UserError(
      fmt::format("no call of it can be compiled{}. Give metarel its source, or analyse "
                  "a wrapper that takes plain numbers and arrays.",
                  failure == failures_.end() ? "" : " (" + failure->second + ")"));
}

bool is_harness(const llvm::Function& function) {
  return function.getName().contains(harness::mover_prefix) ||
         function.getName().starts_with(harness::entry_prefix);
}

void flatten(llvm::Function& mover) {
  constexpr std::size_t most_calls = 1000;
  auto calls = extractor::instructions_of<llvm::CallBase>(mover);
  for (std::size_t next = 0; next < std::min<std::size_t>(calls.size(), most_calls); ++next) {
    const llvm::StringRef name = calls[next]->getCalledOperand()->getName();
    // The allocator stays a function, by which `keep_containers_private` knows it.
    if (llvm::InlineFunctionInfo info;
        name.ltrim("_ZNK").starts_with("St") && !name.contains("new_allocator") &&
        llvm::InlineFunction(*calls[next], info, false, nullptr, false).isSuccess()) {
      llvm::append_range(calls, info.InlinedCallSites);
    }
  }
  auto slots = extractor::instructions_of<llvm::AllocaInst>(mover);
  llvm::erase_if(slots, std::not_fn(llvm::isAllocaPromotable));
  llvm::DominatorTree tree(mover);
  llvm::PromoteMemToReg(slots, tree);
}

llvm::Function* fitted_to(const llvm::Function& function, llvm::Function& entry) {
  if (function.getCallingConv() == llvm::CallingConv::C && widest_vector_of(function) <= 128) {
    return &entry;
  }
  llvm::ValueToValueMapTy unused;
  llvm::Function* const copy = llvm::CloneFunction(&entry, unused);
  for (const char* const name : {"target-cpu", "target-features", "min-legal-vector-width"}) {
    if (function.hasFnAttribute(name)) {
      copy->addFnAttr(function.getFnAttribute(name));
    }
  }
  for (llvm::Instruction& instruction : llvm::instructions(*copy)) {
    if (auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        call != nullptr && call->isIndirectCall()) {
      call->setCallingConv(function.getCallingConv());
    }
  }
  return copy;
}

} // namespace metarel::runner
