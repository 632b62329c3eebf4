#include "extractor/project/link/compiled_file.h"

#include "core/lists.h"
#include "extractor/project/link/adapter_marks.h"
#include "extractor/project/link/content_hasher.h"
#include "extractor/project/link/module_reading.h"
#include "extractor/project/link/use_graph.h"
#include "extractor/project/names/listing.h"
#include "extractor/project/plain/instrumentation.h"
#include "extractor/project/plain/plain_code.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

#include <map>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;
using KeptGlobals = llvm::SetVector<llvm::GlobalValue*>;

/// Where each function of one module comes from.
class SourceFinder {
public:
  struct Source {
    fs::path file;
    Standing standing = Standing::own;
  };

  SourceFinder(const CompiledFile& file, const Ownership& ownership)
      : file_(file), ownership_(ownership) {
    sources_[nullptr] = {file.input.real};
  }

  const Source& source_of(const llvm::Function& function) {
    const llvm::DISubprogram* subprogram = function.getSubprogram();
    const llvm::DIFile* named = subprogram == nullptr ? nullptr : subprogram->getFile();
    const auto [entry, is_new] = sources_.try_emplace(named);
    if (is_new) {
      const fs::path real = path_of(*named);
      entry->second = {real, ownership_.standing_of(real, file_.provenance)};
    }
    return entry->second;
  }

private:
  const CompiledFile& file_;
  const Ownership& ownership_;
  std::map<const llvm::DIFile*, Source> sources_;
};

/// All that reaches an instance which does not compile.
std::set<const llvm::Function*> doomed_functions(const llvm::Module& module,
                                                 const FrontendReport& report) {
  std::set<const llvm::Function*> doomed;
  std::vector<const llvm::Function*> pending =
      mapped(report.broken, [&](const std::string& symbol) -> const llvm::Function* {
        return module.getFunction(symbol);
      });
  while (!pending.empty()) {
    const llvm::Function* next = pending.back();
    pending.pop_back();
    if (next == nullptr || !doomed.insert(next).second) {
      continue;
    }
    for (const llvm::User* user : next->users()) {
      const auto* use = llvm::dyn_cast<llvm::Instruction>(user);
      pending.push_back(use == nullptr ? nullptr : use->getFunction());
    }
  }
  return doomed;
}

/// Gives the function its adapter and its entry, as far as they have code.
void add_calls_to(Definition& definition, const llvm::Function& code,
                  const std::set<const llvm::Function*>& doomed) {
  Function& function = definition.function;
  const llvm::Module& module = *code.getParent();
  function.adapter =
      definition.declared ? std::move(definition.declared->adapter) : marked_adapter_of(code);
  const llvm::Function* called = module.getFunction(function.called());
  if (called == nullptr || called->isDeclaration() || doomed.contains(called)) {
    function.adapter.reset();
  } else if (definition.declared) {
    function.entry =
        module.getFunction(definition.declared->entry) == nullptr ? "" : definition.declared->entry;
    function.visibility = std::move(definition.declared->visibility);
  }
}

/// All of the user's own, those instantiations and borrowed functions that they reach, and the
/// instantiations that the user named.
std::vector<llvm::Function*> users_functions(llvm::Module& module, const FrontendReport& report,
                                             SourceFinder& sources, UseGraph& graph) {
  UseGraph::Globals roots;
  UseGraph::Globals if_reached;
  for (llvm::Function& function : module) {
    if (!is_written_by_user(function)) {
      continue;
    }
    if (function.hasMetadata(listed_mark)) {
      roots.push_back(&function);
      continue;
    }
    const Standing standing = sources.source_of(function).standing;
    const bool is_plain = !is_instantiation(function);
    if (standing == Standing::system) {
      continue;
    }
    if (!function.isDiscardableIfUnused() || (standing == Standing::own && is_plain)) {
      roots.push_back(&function);
    } else if (standing == Standing::own || is_plain) {
      if_reached.push_back(&function);
    }
  }
  const KeptGlobals reached = graph.reach(roots);
  llvm::copy_if(if_reached, std::back_inserter(roots),
                [&](llvm::GlobalValue* global) { return reached.contains(global); });
  for (const auto& [symbol, declared] : report.functions) {
    llvm::Function* code = declared.is_requested ? module.getFunction(symbol) : nullptr;
    if (code != nullptr && is_written_by_user(*code) && !llvm::is_contained(roots, code)) {
      roots.push_back(code);
    }
  }
  return mapped(roots, [](llvm::GlobalValue* root) { return llvm::cast<llvm::Function>(root); });
}

/// Returns whether the module changed.
bool prune_module(llvm::Module& module, const KeptGlobals& kept) {
  bool changed = false;
  UseGraph::Globals unused;
  for (llvm::GlobalValue& global : module.global_values()) {
    if (!kept.contains(&global)) {
      unused.push_back(&global);
      changed = changed || !global.isDeclaration();
    }
  }
  for (llvm::GlobalValue* global : unused) {
    if (auto* function = llvm::dyn_cast<llvm::Function>(global)) {
      function->dropAllReferences();
    } else {
      global->dropAllReferences();
    }
  }
  for (llvm::GlobalValue* global : unused) {
    global->replaceAllUsesWith(llvm::PoisonValue::get(global->getType()));
    global->eraseFromParent();
  }
  // The `using` declarations of C++'s headers are most of a small file's debug info.
  for (llvm::DICompileUnit* unit : module.debug_compile_units()) {
    changed = changed || !unit->getImportedEntities().empty();
    unit->replaceImportedEntities(nullptr);
  }
  return changed;
}

/// A C `inline` function may have no other definition, so its code must not be thrown away.
bool keep_inline_definitions(const std::vector<llvm::Function*>& functions) {
  bool changed = false;
  for (llvm::Function* function : functions) {
    if (function->hasAvailableExternallyLinkage()) {
      function->setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
      changed = true;
    }
  }
  return changed;
}

Symbol symbol_for(const llvm::GlobalValue& global) {
  using enum Symbol::Linkage;
  const auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
  Symbol symbol{global.getName().str(), strong, variable != nullptr,
                variable != nullptr && variable->isConstant()};
  if (global.isDeclarationForLinker()) {
    symbol.linkage = undefined;
  } else if (global.hasLocalLinkage() || global.hasAppendingLinkage()) {
    symbol.linkage = local;
  } else if (global.hasWeakAnyLinkage()) {
    symbol.linkage = weak;
  } else if (global.isWeakForLinker()) {
    symbol.linkage = shared;
  }
  if (const auto* type = llvm::dyn_cast<llvm::FunctionType>(global.getValueType())) {
    for (const llvm::Type* part : type->subtypes()) {
      symbol.type = combine(combine(symbol.type, part->getTypeID()), part->getScalarSizeInBits());
    }
  }
  return symbol;
}

llvm::DenseMap<const llvm::GlobalValue*, SymbolId> add_symbols(const llvm::Module& module,
                                                               const KeptGlobals& kept,
                                                               UseGraph& graph,
                                                               CompiledFile& file) {
  ContentHasher hasher(module);
  llvm::DenseMap<const llvm::GlobalValue*, SymbolId> ids;
  for (const llvm::GlobalValue* global : kept) {
    ids.try_emplace(global, static_cast<SymbolId>(ids.size()));
  }
  for (llvm::GlobalValue* global : kept) {
    Symbol& symbol = file.symbols.emplace_back(symbol_for(*global));
    for (const llvm::GlobalValue* used : graph.uses_of(*global)) {
      symbol.uses.push_back(ids.lookup(used));
    }
    const ContentHasher::Summary& summary = hasher.summary_of(*global);
    symbol.code = summary.code;
    symbol.operands = mapped(summary.uses, [&](const auto* used) { return ids.lookup(used); });
    if (symbol.name == "llvm.global_ctors") {
      file.constructors = ids.lookup(global);
    }
    file.has_main = file.has_main || (symbol.name == "main" && !global->isDeclaration());
  }
  return ids;
}

} // namespace

void index_file(CompiledFile& file, const Ownership& ownership) {
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = read_module(file.bitcode, file.input.shown, context);
  file.target = is_host_target(module->getTargetTriple()) ? "" : module->getTargetTriple();
  Origin origin = Origin::own_flags;
  if (file.input.kind == FileKind::ir) {
    check_module(*module);
    const bool is_snapshot = llvm::any_of(
        *module, [](const llvm::Function& function) { return function.hasMetadata(listed_mark); });
    for (const llvm::DICompileUnit* unit : module->debug_compile_units()) {
      file.provenance.main_file = path_of(*unit->getFile());
      file.is_optimised = file.is_optimised || (unit->isOptimized() && !is_snapshot);
    }
    if (!is_snapshot) {
      origin = file.is_optimised ? Origin::optimiser : Origin::other_flags;
    }
  }
  const bool is_sanitized = origin != Origin::own_flags && is_rewritten_by_sanitizer(*module);
  bool rewritten = make_plain(*module, origin);
  for (const auto& [symbol, declared] : file.report.functions) {
    if (llvm::Function* code = declared.is_c_inline ? module->getFunction(symbol) : nullptr;
        code != nullptr && !code->isDeclaration()) {
      code->setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
      rewritten = true;
    }
  }

  SourceFinder sources(file, ownership);
  UseGraph graph;
  std::vector<llvm::Function*> functions = users_functions(*module, file.report, sources, graph);
  const std::set<const llvm::Function*> doomed = doomed_functions(*module, file.report);
  std::erase_if(functions,
                [&](const llvm::Function* function) { return doomed.contains(function); });
  const bool relinked = keep_inline_definitions(functions);
  UseGraph::Globals roots(functions.begin(), functions.end());
  for (llvm::GlobalValue& global : module->global_values()) {
    if (global.hasAppendingLinkage() ||
        (!global.isDeclaration() && !global.isDiscardableIfUnused())) {
      roots.push_back(&global);
    }
  }
  const KeptGlobals kept = graph.reach(roots);
  const auto ids = add_symbols(*module, kept, graph, file);

  for (const llvm::Function* function : functions) {
    Definition definition{describe_function(*function), sources.source_of(*function).file,
                          ids.lookup(function), is_instantiation(*function)};
    if (auto declared = file.report.functions.extract(definition.function.symbol)) {
      definition.declared = std::move(declared.mapped());
    }
    add_calls_to(definition, *function, doomed);
    if (is_sanitized) {
      definition.function.status = Status::skipped;
      definition.function.obstacle = {"built with a sanitizer",
                                      "A sanitizer has rewritten its use of memory. Compile it "
                                      "without -fsanitize, or give metarel the source file."};
    }
    file.definitions.push_back(std::move(definition));
  }
  file.report.functions.clear();
  if (prune_module(*module, kept) || relinked || rewritten) {
    std::string pruned;
    llvm::raw_string_ostream stream(pruned);
    llvm::WriteBitcodeToFile(*module, stream);
    file.bitcode = std::move(pruned);
  }
}

bool answers_to(const Function& function, const std::string& name) {
  return function.name == name || function.name.ends_with("::" + name);
}

} // namespace metarel::extractor
