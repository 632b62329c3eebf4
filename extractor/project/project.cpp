#include "extractor/project/project.h"

#include "core/lists.h"
#include "extractor/project/compile/loading.h"
#include "extractor/project/ir_source.h"
#include "extractor/project/link/kin_finder.h"
#include "extractor/project/link/link_plan.h"
#include "extractor/project/link/linking.h"
#include "extractor/project/link/module_reading.h"
#include "extractor/signature/infer.h"

#include <llvm/IR/Module.h>

#include <algorithm>
#include <map>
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
      if (std::ranges::any_of(loaded.files[file].definitions, &Definition::is_listed)) {
        units.push_back(file);
      }
      is_far.push_back(options.lexicon != nullptr && !options.links_far_kin &&
                       planner.plan(file, {}).parts.size() > 1);
    }
    if (options.lexicon != nullptr) {
      kin.emplace(loaded.files, *options.lexicon);
    }
  }

  LoadedProject loaded;
  LinkPlanner planner;
  /// For each file: whether its functions are no kin to those of other files.
  std::vector<bool> is_far;
  std::optional<KinFinder> kin;
  /// The files that list a function.
  std::vector<std::size_t> units;
};

Project::Project(const ProjectOptions& options) : state_(std::make_unique<State>(options)) {}
Project::Project(Project&& other) noexcept = default;
Project::~Project() = default;

const std::vector<InputError>& Project::errors() const { return state_->loaded.errors; }
const std::vector<std::string>& Project::notes() const { return state_->loaded.notes; }
Hash Project::fingerprint() const { return state_->loaded.fingerprint; }
std::size_t Project::unit_count() const { return state_->units.size(); }

const std::string& Project::file_of(std::size_t unit) const {
  return state_->loaded.files[state_->units.at(unit)].input.shown;
}

std::size_t Project::function_count(std::size_t unit) const {
  const CompiledFile& file = state_->loaded.files[state_->units.at(unit)];
  return static_cast<std::size_t>(std::ranges::count_if(file.definitions, &Definition::is_listed));
}

Unit Project::open_part(std::size_t unit, std::size_t part, std::size_t parts) const {
  try {
    return open_part(unit, part, parts, true);
  } catch (const UserError&) {
    // A file that only holds kin may be one that cannot be linked with this one.
    return open_part(unit, part, parts, false);
  }
}

Unit Project::open_part(std::size_t unit, std::size_t part, std::size_t parts,
                        bool links_kin) const {
  const CompiledFile& file = state_->loaded.files[state_->units.at(unit)];
  auto context = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> module =
      (parts == 1 ? read_module : read_module_lazily)(file.bitcode, file.input.shown, *context);
  std::vector<PlacedDefinition> listed;
  const std::size_t count = function_count(unit);
  std::size_t position = 0;
  for (const Definition& definition : file.definitions) {
    if (definition.is_listed && position++ * parts / count == part) {
      listed.emplace_back(&definition, module->getFunction(definition.function.symbol));
    }
  }

  const auto is_wanted = [&](const LinkPlanner::Peer& one) { return !state_->is_far[one.file]; };
  const KinPlan kin = state_->kin && links_kin
                          ? state_->kin->plan(state_->units[unit],
                                              mapped(listed, &PlacedDefinition::first), is_wanted)
                          : KinPlan{};
  const LinkPlan plan = state_->planner.plan(state_->units[unit], kin.definitions);
  if (parts > 1) {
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
