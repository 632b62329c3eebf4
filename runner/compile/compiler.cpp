#include "runner/compile/compiler.h"

#include "core/error.h"
#include "core/lists.h"
#include "runner/compile/code_generator.h"
#include "runner/compile/constructors.h"
#include "runner/compile/entries.h"
#include "runner/compile/linker.h"
#include "runner/compile/probes.h"
#include "runner/copy/module_copy.h"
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
  const llvm::Function* call = nullptr;
  Image::Entry* entry = nullptr;
  std::vector<const llvm::Function*> helpers;
  std::vector<Constructors::Needed> constructors;
  std::vector<const llvm::GlobalVariable*> variables;
};

/// Mutates what the roots reach, and adds the probes to everything.
void prepare(ModuleCopy& copy, std::span<const Root> roots, Mutants mutants, Sources& sources,
             Mutator& mutator, Image& image) {
  std::vector<Probes> probes;
  probes.reserve(copy.functions.size());
  llvm::DenseMap<const llvm::Function*, const Probes*> probes_of;
  for (const auto& [original, function] : copy.functions) {
    if (!is_harness(*original)) {
      probes_of[original] = &probes.emplace_back(function, sources, image);
    } else {
      flatten(*function.code);
    }
  }
  for (const Root& root : roots) {
    llvm::SetVector<std::uint32_t> reached;
    for (const llvm::Function* const helper : root.helpers) {
      if (const Probes* const own = probes_of.lookup(helper)) {
        own->list_comparisons(root.entry->comparisons);
      }
      if (mutants != Mutants::none) {
        const std::span<const std::uint32_t> made = mutator.mutate(copy.functions[helper]);
        reached.insert(made.begin(), made.end());
      }
    }
    root.entry->mutants.assign(reached.begin(), reached.end());
  }
  image.mutants = mutator.take_mutants();
  for (const Probes& each : probes) {
    each.insert(image);
  }
}

/// The one symbol that is looked up: each root, its call, its constructors and its variables.
void add_address_table(ModuleCopy& copy, std::span<const Root> roots) {
  std::vector<llvm::Constant*> addresses;
  for (const Root& root : roots) {
    llvm::Function* const code = copy.functions[root.function].code;
    addresses.insert(addresses.end(), {code, fitted_to(*code, *copy.functions[root.call].code)});
    for (const Constructors::Needed& constructor : root.constructors) {
      addresses.push_back(copy.functions[constructor.function].code);
    }
    for (const llvm::GlobalVariable* const variable : root.variables) {
      addresses.push_back(copy.changeable_variables[variable]);
    }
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

void read_address_table(const Linked& linked, std::span<const Root> roots, bool links_shared) {
  const auto* address = static_cast<void* const*>(linked.symbol);
  for (const Root& root : roots) {
    Image::Entry& entry = *root.entry;
    entry.code = reinterpret_cast<engine::Code>(*address++);
    entry.call = reinterpret_cast<engine::Entry>(*address++);
    for (auto* const constructor : linked.library_constructors) {
      entry.constructors.push_back({.run = constructor, .shares_heap = true});
    }
    for (const Constructors::Needed& constructor : root.constructors) {
      entry.constructors.push_back({reinterpret_cast<void (*)()>(*address++), constructor.essential,
                                    links_shared || constructor.shares_heap});
    }
    entry.variables = linked.library_variables;
    for (const llvm::GlobalVariable* const variable : root.variables) {
      entry.variables.emplace_back(
          static_cast<std::byte*>(*address++),
          variable->getParent()->getDataLayout().getTypeAllocSize(variable->getValueType()));
    }
  }
}

} // namespace

struct Compiler::State {
  State(const extractor::Unit& unit, std::span<const Function> functions)
      : module(unit.module()), entries(module, functions), sources(unit),
        constructors(module, finder) {}

  Root add_root(const std::string& symbol, std::span<const Library> libraries, Reach& all,
                Image& image) {
    const llvm::Function* const function = module.getFunction(symbol);
    if (function == nullptr || function->isDeclaration()) {
      throw UserError(fmt::format("{} has no body here. Add its source to the inputs.", symbol));
    }
    Reach reach;
    finder.extend(reach, *function);
    Root root{function, &entries.entry_of(symbol), &image.entries[symbol]};
    root.entry->shares_heap =
        std::ranges::any_of(libraries, &Library::handle) || hands_over_memory(reach);
    for (const llvm::GlobalValue* const value : reach) {
      if (llvm::isa<llvm::Function>(value) && !value->isDeclaration()) {
        root.helpers.push_back(llvm::cast<llvm::Function>(value));
      }
    }
    finder.extend(reach, *root.call);
    // What a library keeps or deletes cannot be seen.
    root.entry->keeps_state = !libraries.empty() || has_variables(reach);
    root.constructors = constructors.choose(reach, !libraries.empty());
    for (const llvm::GlobalValue* const value : reach) {
      if (is_own_variable(*value)) {
        root.variables.push_back(llvm::cast<llvm::GlobalVariable>(value));
      }
    }
    all.insert(reach.begin(), reach.end());
    return root;
  }

  const llvm::Module& module;
  Entries entries;
  Sources sources;
  ReachFinder finder;
  Constructors constructors;
  CodeGenerator generator;
};

Compiler::Compiler(const extractor::Unit& unit, std::span<const Function> functions)
    : state_(std::make_unique<State>(unit, functions)) {}

Compiler::~Compiler() = default;

Image Compiler::compile(std::span<const std::string> symbols, Mutants mutants,
                        std::span<const Library> libraries) {
  Image image;
  Reach all;
  auto roots = mapped(symbols, [&](const std::string& symbol) {
    return state_->add_root(symbol, libraries, all, image);
  });
  const bool links_shared = std::ranges::any_of(libraries, &Library::handle);
  ModuleCopy copy = copy_module(state_->module, all, state_->sources, mutants != Mutants::none);
  Mutator mutator(state_->sources, mutants == Mutants::all);
  prepare(copy, roots, mutants, state_->sources, mutator, image);
  if (!links_shared) {
    keep_containers_private(copy);
  }
  seal(copy);
  if (mutants == Mutants::scored) {
    mutator.add_bypasses(*copy.module);
  }
  add_address_table(copy, roots);
  const Linked linked = link_object(state_->generator.generate(std::move(copy.module)),
                                    address_table, libraries, image);
  read_address_table(linked, roots, links_shared);
  return image;
}

} // namespace metarel::runner
