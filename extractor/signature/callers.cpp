#include "extractor/signature/callers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/DomConditionCache.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <map>
#include <set>

namespace metarel::extractor::signature {
namespace {

/// What one call passes, by the index of the argument.
struct Site {
  std::map<unsigned, Number> constants;
  std::set<unsigned> never_negative;
  /// Arguments, each with one that it is computed from.
  std::set<std::pair<unsigned, unsigned>> derived;
};

/// The values that go into this one, with the objects that it reads.
llvm::SetVector<const llvm::Value*> sources_of(const llvm::Value* value) {
  constexpr std::size_t most_sources = 200;
  llvm::SetVector<const llvm::Value*> sources;
  sources.insert(value);
  for (std::size_t next = 0; next < std::min(sources.size(), most_sources); ++next) {
    if (const auto* step = llvm::dyn_cast<llvm::Instruction>(sources[next])) {
      sources.insert(step->value_op_begin(), step->value_op_end());
    }
  }
  return sources;
}

Site site_of(const llvm::CallBase& call, const llvm::SimplifyQuery& query) {
  Site site;
  for (unsigned index = 0; index < call.arg_size(); ++index) {
    const llvm::Value* argument = call.getArgOperand(index);
    const bool is_real = argument->getType()->isFloatingPointTy();
    if (const auto* whole = llvm::dyn_cast<llvm::ConstantInt>(argument)) {
      site.constants[index] = whole->getValue().roundToDouble(whole->getBitWidth() > 1);
    }
    if (is_real ? llvm::cannotBeOrderedLessThanZero(argument, 0, query)
                : argument->getType()->isIntegerTy() && llvm::isKnownNonNegative(argument, query)) {
      site.never_negative.insert(index);
    }
    if (!is_real) {
      continue;
    }
    const auto sources = sources_of(argument);
    for (unsigned other = 0; other < call.arg_size(); ++other) {
      const llvm::Value* source = llvm::getUnderlyingObject(call.getArgOperand(other));
      if (source != argument && !llvm::isa<llvm::ConstantData>(source) &&
          sources.contains(source)) {
        site.derived.emplace(index, other);
      }
    }
  }
  return site;
}

/// LLVM reasons about values, so it gets a copy of the caller that keeps its variables in those.
void add_sites(llvm::Function& caller, const llvm::Function& callee, std::vector<Site>& sites) {
  llvm::ValueToValueMapTy copies;
  llvm::Function* const copy = llvm::CloneFunction(&caller, copies);
  llvm::DominatorTree dominators(*copy);
  std::vector<llvm::AllocaInst*> variables;
  for (llvm::Instruction& step : copy->getEntryBlock()) {
    if (auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&step);
        variable != nullptr && llvm::isAllocaPromotable(variable)) {
      variables.push_back(variable);
    }
  }
  llvm::PromoteMemToReg(variables, dominators);
  llvm::DomConditionCache conditions;
  for (llvm::BasicBlock& block : *copy) {
    if (auto* branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
        branch != nullptr && branch->isConditional()) {
      conditions.registerBranch(branch);
    }
  }
  for (const llvm::Instruction& step : llvm::instructions(copy)) {
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&step);
        call != nullptr && call->getCalledFunction() == &callee) {
      sites.push_back(site_of(*call, {copy->getDataLayout(), nullptr, &dominators, nullptr, call,
                                      true, true, &conditions}));
    }
  }
  copy->eraseFromParent();
}

/// None where they are too many to look at, or where the function's address is taken.
std::vector<Site> sites_of(llvm::Function& code) {
  constexpr std::size_t most_callers = 8;
  constexpr unsigned longest_caller = 5000;
  llvm::SetVector<llvm::Function*> callers;
  for (llvm::User* user : code.users()) {
    auto* step = llvm::dyn_cast<llvm::Instruction>(user);
    const llvm::DISubprogram* place =
        step == nullptr ? nullptr : step->getFunction()->getSubprogram();
    if (place == nullptr || place->getFilename() == added_file || step->getFunction() == &code) {
      continue;
    }
    const auto* call = llvm::dyn_cast<llvm::CallBase>(step);
    callers.insert(step->getFunction());
    if (call == nullptr || call->getCalledFunction() != &code || callers.size() > most_callers ||
        step->getFunction()->getInstructionCount() > longest_caller) {
      return {};
    }
  }
  std::vector<Site> sites;
  for (llvm::Function* caller : callers) {
    add_sites(*caller, code, sites);
  }
  return sites;
}

/// The inputs that are one argument each, by its index.
std::map<unsigned, VariableId> plain_inputs(const Signature& signature) {
  std::map<unsigned, VariableId> inputs;
  for (unsigned index = 0; index < signature.machine_arguments.size(); ++index) {
    const MachineArgument& argument = signature.machine_arguments[index];
    if (argument.kind == MachineArgument::Kind::result) {
      continue;
    }
    const auto id = signature.find(signature.parameters.at(argument.parameter).name);
    if (id && signature.variables[*id].is_read() &&
        llvm::is_contained({Role::data, Role::mode}, signature.variables[*id].role)) {
      inputs.emplace(index, *id);
    }
  }
  return inputs;
}

std::optional<Domain> domain_at(unsigned index, const Variable& input,
                                const std::vector<Site>& sites) {
  std::set<Number> values;
  const bool is_constant = llvm::all_of(sites, [&](const Site& site) {
    const auto found = site.constants.find(index);
    return found != site.constants.end() && (values.insert(found->second), true);
  });
  if (is_constant && (is_signed(input.type) || *values.begin() >= 0)) {
    return Domain{.choices = {values.begin(), values.end()}};
  }
  if (is_signed(input.type) &&
      llvm::all_of(sites, [&](const Site& site) { return site.never_negative.contains(index); })) {
    return Domain{.allowed = {.lowest = 0}};
  }
  return std::nullopt;
}

} // namespace

std::vector<Reading> preconditions_of_callers(llvm::Function& code, const Function& function) {
  const std::vector<Variable>& variables = function.signature.variables;
  const std::map<unsigned, VariableId> inputs =
      function.adapter ? std::map<unsigned, VariableId>{} : plain_inputs(function.signature);
  const auto is_array = [&](const auto& input) {
    return variables[input.second].shape != Shape::scalar;
  };
  const bool may_tell = function.is_private
                            ? !llvm::all_of(inputs, is_array)
                            : llvm::any_of(inputs, is_array) && !llvm::all_of(inputs, is_array);
  const std::vector<Site> sites = may_tell ? sites_of(code) : std::vector<Site>{};
  std::vector<Reading> found;
  for (const auto& [index, id] : inputs) {
    if (sites.empty() || variables[id].shape != Shape::scalar) {
      continue;
    }
    if (const auto domain =
            function.is_private ? domain_at(index, variables[id], sites) : std::nullopt) {
      found.push_back({.ground = Reading::Ground::callers, .variables = {id}, .domain = *domain});
    }
    for (const auto& source : inputs) {
      if ((function.is_private || is_array(source)) &&
          llvm::all_of(sites, [tie = std::pair(index, source.first)](const Site& site) {
            return site.derived.contains(tie);
          })) {
        found.push_back(
            {Reading::Kind::derived, Reading::Ground::callers, {id}, {}, source.second});
      }
    }
  }
  return found;
}

} // namespace metarel::extractor::signature
