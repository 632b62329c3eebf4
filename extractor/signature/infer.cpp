#include "extractor/signature/infer.h"

#include "extractor/signature/declared_sizes.h"
#include "extractor/signature/obstacles.h"

#include <llvm/IR/Module.h>

namespace metarel::extractor {
namespace {

std::optional<signature::Prototype> declaration_of(llvm::Module& module, const Function& function) {
  const llvm::Function* code = module.getFunction(function.symbol);
  return code == nullptr ? std::nullopt : signature::prototype_of(*code);
}

void add_names(const std::string& name, const signature::SourceType& type, int depth,
               std::vector<std::string>& names) {
  using Kind = signature::SourceType::Kind;
  constexpr int deepest_field = 3;
  names.push_back(name);
  const signature::SourceType object = type.is(Kind::pointer) ? type.element() : type;
  if (object.is(Kind::record) && depth < deepest_field) {
    for (const signature::Field& field : object.fields()) {
      add_names(name + "." + field.name, field.type, depth + 1, names);
    }
  }
}

} // namespace

void infer_signature(llvm::Module& module, Function& function,
                     const SignatureOverrides& overrides) {
  auto prototype = declaration_of(module, function);
  if (!prototype) {
    function.status = Status::skipped;
    function.obstacle = signature::missing_debug_info(function);
    return;
  }
  const llvm::Function& code = *module.getFunction(function.symbol);
  read_declared_sizes(code, prototype->parameters);
  signature::Draft draft(code, std::move(*prototype), overrides);
  draft.signature.machine_arguments =
      draft.prototype.machine_arguments.value_or(std::vector<MachineArgument>{});
  bind_parameters(draft);
  apply_stated_roles(draft);
  find_extents(draft);
  find_domains(draft);
  find_output_roles(draft);
  apply_overrides(draft, function.name);
  function.signature = draft.finish();
  judge_runnability(draft, function);
}

std::vector<std::string> parameter_names(llvm::Module& module, const Function& function) {
  std::vector<std::string> names;
  if (const auto prototype = declaration_of(module, function)) {
    for (const auto& parameter : prototype->parameters) {
      add_names(parameter.name, parameter.type, 0, names);
    }
    if (!prototype->result.is(signature::SourceType::Kind::nothing)) {
      add_names("return", prototype->result, 0, names);
    }
  }
  return names;
}

} // namespace metarel::extractor
