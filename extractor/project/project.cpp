#include "extractor/project/project.h"

#include "core/lists.h"
#include "extractor/project/compile/loading.h"
#include "extractor/project/compile/probe.h"
#include "extractor/project/ir_source.h"
#include "extractor/project/link/kin_finder.h"
#include "extractor/project/link/link_plan.h"
#include "extractor/project/link/linking.h"
#include "extractor/project/link/module_reading.h"
#include "extractor/signature/infer.h"

#include <llvm/IR/Module.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace metarel::extractor {
namespace {

/// A definition, and its code in the unit's module.
using PlacedDefinition = std::pair<const Definition*, llvm::Function*>;

std::vector<Function> completed_functions(const std::vector<PlacedDefinition>& definitions) {
  std::map<std::filesystem::path, IrSource> sources;
  std::vector<Function> functions;
  for (const auto& [definition, code] : definitions) {
    Function& function = functions.emplace_back(definition->function);
    // Linking renames a static function if another file needs its name.
    function.symbol = code->getName();
    if (function.location.line == 0) {
      continue;
    }
    const Declared declared = definition->declared
                                  ? *definition->declared
                                  : sources.try_emplace(definition->file, definition->file)
                                        .first->second.declaration_of(*code->getSubprogram());
    function.comment = declared.comment;
    for (const auto& [parameter, size] : declared.sizes) {
      code->addFnAttr(size_mark + parameter, size);
      code->getParent()->getFunction(function.called())->addFnAttr(size_mark + parameter, size);
    }
  }
  return functions;
}

std::vector<Function> in_source_order(std::vector<Function> functions) {
  std::ranges::sort(functions, {}, [](const Function& function) {
    return std::tie(function.location, function.symbol);
  });
  return functions;
}

/// Those that the module defines.
std::vector<PlacedDefinition> placed_in(const llvm::Module& module,
                                        const std::vector<Definition>& definitions) {
  std::vector<PlacedDefinition> placed;
  for (const Definition& definition : definitions) {
    llvm::Function* code = module.getFunction(definition.function.symbol);
    if (code != nullptr && !code->isDeclaration()) {
      placed.emplace_back(&definition, code);
    }
  }
  return placed;
}

} // namespace

struct Project::State {
  explicit State(const ProjectOptions& options)
      : loaded(load_project(options)), planner(loaded.files, options.linked_functions) {
    for (std::size_t file = 0; file < loaded.files.size(); ++file) {
      const CompiledFile& compiled = loaded.files[file];
      std::vector<const Definition*> own;
      Hash identity = combine(compiled.identity, hash_text(compiled.input.shown));
      for (const Definition& definition : compiled.definitions) {
        if (definition.is_listed) {
          own.push_back(&definition);
        }
        identity = combine(identity + own.size(), hash_text(definition.function.location.file +
                                                            definition.function.obstacle.remedy));
      }
      identities.push_back(compiled.identity == 0 ? 0 : identity);
      if (!own.empty()) {
        units.push_back(file);
        listed.push_back(std::move(own));
      }
      is_far.push_back(options.lexicon != nullptr && !options.links_far_kin &&
                       planner.plan(file, {}).parts.size() > 1);
    }
    if (options.lexicon != nullptr) {
      kin.emplace(loaded.files, *options.lexicon);
    }
  }

  [[nodiscard]] std::vector<const Definition*> definitions_in(const Part& part) const {
    return mapped(part.positions, [&](std::size_t at) { return listed.at(part.unit).at(at); });
  }

  [[nodiscard]] KinPlan plan_kin(const Part& part) const {
    const auto is_wanted = [&](const LinkPlanner::Peer& one) { return !is_far[one.file]; };
    return kin ? kin->plan(units[part.unit], definitions_in(part), is_wanted) : KinPlan{};
  }

  LoadedProject loaded;
  LinkPlanner planner;
  /// For each file: whether its functions are no kin to those of other files.
  std::vector<bool> is_far;
  std::optional<KinFinder> kin;
  /// The files that list a function.
  std::vector<std::size_t> units;
  /// For each of those.
  std::vector<std::vector<const Definition*>> listed;
  /// For each file, with the names and the listing that this project gives it.
  std::vector<Hash> identities;
};

Project::Project(const ProjectOptions& options) : state_(std::make_unique<State>(options)) {}
Project::Project(Project&& other) noexcept = default;
Project::~Project() = default;

const std::vector<InputError>& Project::errors() const { return state_->loaded.errors; }
const std::vector<std::string>& Project::notes() const { return state_->loaded.notes; }
Hash Project::fingerprint() const { return state_->loaded.fingerprint; }
std::span<const CompiledFile> Project::files() const { return state_->loaded.files; }
std::size_t Project::unit_count() const { return state_->units.size(); }

const std::string& Project::file_of(std::size_t unit) const {
  return state_->loaded.files[state_->units.at(unit)].input.shown;
}

std::size_t Project::function_count(std::size_t unit) const {
  return state_->listed.at(unit).size();
}

const std::set<std::filesystem::path>& Project::files_read_by(std::size_t unit) const {
  return state_->loaded.files[state_->units.at(unit)].provenance.user_files;
}

std::vector<IndexedFunction> Project::index() const {
  std::vector<IndexedFunction> all;
  std::vector<LinkPlanner::Peer> roots;
  for (std::size_t unit = 0; unit < unit_count(); ++unit) {
    const std::size_t file = state_->units[unit];
    for (std::size_t position = 0; position < function_count(unit); ++position) {
      const Definition* const definition = state_->listed[unit][position];
      const Symbol& symbol = state_->loaded.files[file].symbols[definition->symbol];
      all.push_back(
          {unit, position, &definition->function, definition->file, symbol.type, symbol.code});
      roots.push_back({file, definition});
    }
  }
  auto function = all.begin();
  for (const Hash reach : state_->planner.reach_hashes(roots)) {
    (function++)->reach = reach;
  }
  return all;
}

std::vector<const Function*> Project::kin_of(const IndexedFunction& function) const {
  return mapped(state_->plan_kin({function.unit, {function.position}}).definitions,
                [](const LinkPlanner::Peer& kin) { return &kin.definition->function; });
}

bool Project::compiles_beside(const std::string& text, const Function& function) const {
  for (std::size_t unit = 0; unit < unit_count(); ++unit) {
    if (std::ranges::any_of(state_->listed[unit], [&](const Definition* definition) {
          return definition->function.location == function.location;
        })) {
      const CompiledFile& file = state_->loaded.files[state_->units[unit]];
      return compiles_as_cpp(text, {file.flags, file.directory});
    }
  }
  return false;
}

Hash Project::identity_of(const Part& part) const {
  const KinPlan kin = state_->plan_kin(part);
  Hash hash = std::accumulate(part.positions.begin(), part.positions.end(),
                              static_cast<Hash>(part.is_alone), combine);
  for (const auto& [function, definition, kinship] : kin.ties) {
    const auto& [file, other] = kin.definitions[definition];
    for (const Hash one : {Hash{function}, state_->identities[file], Hash{other->symbol},
                           hash_text(kinship.role), static_cast<Hash>(kinship.bond)}) {
      hash = combine(hash, one);
    }
  }
  for (const LinkPlan::Part& linked :
       state_->planner.plan(state_->units[part.unit], kin.definitions).parts) {
    if (state_->identities[linked.file] == 0) {
      return 0;
    }
    hash = combine(hash, state_->identities[linked.file]);
    for (const std::string& name : linked.wanted) {
      hash = combine(hash, hash_text(name));
    }
  }
  return hash;
}

Unit Project::open(std::size_t unit) const {
  Part whole{unit, std::vector<std::size_t>(function_count(unit))};
  std::iota(whole.positions.begin(), whole.positions.end(), 0);
  return open(whole);
}

Unit Project::open(const Part& part) const {
  try {
    return open(part, true);
  } catch (const UserError&) {
    // A file that only holds kin may be one that cannot be linked with this one.
    return open(part, false);
  }
}

Unit Project::open(const Part& part, bool links_kin) const {
  const CompiledFile& file = state_->loaded.files[state_->units.at(part.unit)];
  auto context = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> module =
      (part.is_alone ? read_module_lazily : read_module)(file.bitcode, file.input.shown, *context);
  const auto listed = mapped(state_->definitions_in(part), [&](const Definition* definition) {
    return PlacedDefinition(definition, module->getFunction(definition->function.symbol));
  });
  const KinPlan kin = links_kin ? state_->plan_kin(part) : KinPlan{};
  const LinkPlan plan = state_->planner.plan(state_->units[part.unit], kin.definitions);
  if (part.is_alone) {
    // Reading must end before linking begins, which frees constants that the reader still holds.
    std::vector<llvm::Function*> wanted;
    std::vector<std::string> names = plan.parts.front().wanted;
    for (const auto& [definition, code] : listed) {
      wanted.push_back(code);
      names.push_back(definition->function.entry);
      names.push_back(definition->function.called());
    }
    for (const std::string& name : names) {
      if (llvm::Function* code = module->getFunction(name)) {
        wanted.push_back(code);
      }
    }
    read_only(*module, std::move(wanted));
  }
  link_into(*module, plan, state_->loaded.files);
  const std::vector<PlacedDefinition> extras = placed_in(*module, plan.extras);
  const std::vector<Function> described = completed_functions(extras);
  KinBySymbol kin_by_symbol;
  for (const KinPlan::Tie& tie :
       extras.size() == plan.extras.size() ? kin.ties : std::vector<KinPlan::Tie>{}) {
    kin_by_symbol[listed[tie.function].second->getName().str()].push_back(
        {described[tie.definition], tie.kinship});
  }
  std::vector<Function> peers =
      in_source_order(completed_functions(placed_in(*module, plan.peers)));
  return {std::move(context), std::move(module), in_source_order(completed_functions(listed)),
          std::move(peers), std::move(kin_by_symbol)};
}

} // namespace metarel::extractor
