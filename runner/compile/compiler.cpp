#include "runner/compile/compiler.h"

#include "core/error.h"
#include "runner/compile/adapters.h"
#include "runner/compile/code_generator.h"
#include "runner/compile/linker.h"
#include "runner/compile/module_copy.h"
#include "runner/compile/probes.h"
#include "runner/mutate/mutator.h"

#include <fmt/core.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>

namespace metarel::runner {
namespace {

constexpr const char* address_table = "metarel.addresses";

/// A function to compile, with all that it reaches.
struct Root {
  const llvm::Function* function = nullptr;
  Image::Entry* entry = nullptr;
  std::vector<const llvm::Function*> helpers;
};

/// Mutates what the roots reach, and adds the probes to everything.
void prepare(ModuleCopy& copy, std::span<const Root> roots, Mutants mutants, Sources& sources,
             Image& image) {
  std::vector<Probes> probes;
  probes.reserve(copy.functions.size());
  for (const auto& [original, function] : copy.functions) {
    probes.emplace_back(function, sources, image);
  }
  Mutator mutator(sources, mutants == Mutants::all);
  for (const Root& root : roots) {
    llvm::SetVector<std::uint32_t> reached;
    for (const llvm::Function* const helper : root.helpers) {
      const std::span<const std::uint32_t> made = mutator.mutate(copy.functions[helper]);
      reached.insert(made.begin(), made.end());
    }
    root.entry->mutants.assign(reached.begin(), reached.end());
  }
  image.mutants = mutator.take_mutants();
  for (const Probes& each : probes) {
    each.insert();
  }
}

/// The one symbol that is looked up: each root and its adapter, and then the constructors.
void add_address_table(ModuleCopy& copy, std::span<const Root> roots,
                       std::span<const llvm::Function* const> constructors) {
  Adapters adapters;
  std::vector<llvm::Constant*> addresses;
  for (const Root& root : roots) {
    llvm::Function* const code = copy.functions[root.function].code;
    addresses.insert(addresses.end(), {code, adapters.adapter_for(*code)});
  }
  for (const llvm::Function* const constructor : constructors) {
    addresses.push_back(copy.functions[constructor].code);
  }
  llvm::Module& module = *copy.module;
  auto* const pointer = llvm::PointerType::getUnqual(module.getContext());
  auto* const type = llvm::ArrayType::get(pointer, addresses.size());
  auto* const table =
      llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal(address_table, type));
  table->setInitializer(llvm::ConstantArray::get(type, addresses));
  table->setConstant(true);
  // C++ objects expect this nearby, from the start-up files of an executable.
  auto* const handle =
      llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal("__dso_handle", pointer));
  handle->setInitializer(llvm::Constant::getNullValue(handle->getValueType()));
  handle->setLinkage(llvm::GlobalValue::ExternalLinkage);
}

} // namespace

struct Compiler::State {
  explicit State(const extractor::Unit& unit) : module(unit.module()), sources(unit) {}

  Root add_root(const std::string& symbol, Mutants mutants, Reach& all, Image& image) {
    const llvm::Function* const function = module.getFunction(symbol);
    if (function == nullptr || function->isDeclaration()) {
      throw UserError(fmt::format("{} has no body here. Add its source to the inputs.", symbol));
    }
    Reach reach;
    finder.extend(reach, *function);
    all.insert(reach.begin(), reach.end());
    Root root{function, &image.entries[symbol], {}};
    root.entry->keeps_state = has_variables(reach);
    root.entry->shares_heap = hands_over_memory(reach);
    for (const llvm::GlobalValue* const value : reach) {
      if (mutants != Mutants::none && llvm::isa<llvm::Function>(value) && !value->isDeclaration()) {
        root.helpers.push_back(llvm::cast<llvm::Function>(value));
      }
    }
    return root;
  }

  const llvm::Module& module;
  Sources sources;
  ReachFinder finder;
  CodeGenerator generator;
};

Compiler::Compiler(const extractor::Unit& unit) : state_(std::make_unique<State>(unit)) {}

Compiler::~Compiler() = default;

Image Compiler::compile(std::span<const std::string> symbols, Mutants mutants,
                        std::span<const Library> libraries) {
  Image image;
  Reach all;
  std::vector<Root> roots;
  const bool links_shared = std::ranges::any_of(libraries, &Library::handle);
  for (const std::string& symbol : symbols) {
    roots.push_back(state_->add_root(symbol, mutants, all, image));
    // What a library keeps or deletes cannot be seen.
    roots.back().entry->keeps_state |= !libraries.empty();
    roots.back().entry->shares_heap |= links_shared;
  }
  std::vector<const llvm::Function*> constructors;
  if (std::ranges::any_of(roots, [](const Root& root) { return root.entry->keeps_state; })) {
    constructors = constructors_of(state_->module);
    Reach reach;
    for (const llvm::Function* const constructor : constructors) {
      state_->finder.extend(reach, *constructor);
    }
    image.constructors_share_heap = links_shared || hands_over_memory(reach);
    all.insert(reach.begin(), reach.end());
  }

  ModuleCopy copy = copy_module(state_->module, all, state_->sources, mutants != Mutants::none);
  prepare(copy, roots, mutants, state_->sources, image);
  seal(copy);
  add_address_table(copy, roots, constructors);
  const auto* address = static_cast<void* const*>(link_object(
      state_->generator.generate(std::move(copy.module)), address_table, libraries, image));

  for (const Root& root : roots) {
    root.entry->code = *address++;
    root.entry->adapter = reinterpret_cast<Image::Adapter>(*address++);
  }
  for (void* const constructor : std::span(address, constructors.size())) {
    image.constructors.push_back(reinterpret_cast<void (*)()>(constructor));
  }
  return image;
}

} // namespace metarel::runner
