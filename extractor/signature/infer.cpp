#include "extractor/signature/infer.h"

#include "core/error.h"
#include "core/lists.h"
#include "extractor/signature/describe.h"
#include "extractor/signature/encodings.h"
#include "extractor/signature/forms.h"
#include "extractor/signature/obstacles.h"
#include "extractor/signature/randomness.h"

#include <llvm/IR/Module.h>

#include <algorithm>
#include <memory>

namespace metarel::extractor {
namespace {

/// That of the adapter, if there is one.
std::optional<signature::Prototype> declaration_of(llvm::Module& module, const std::string& symbol,
                                                   const std::optional<Adapter>& adapter) {
  const llvm::Function* code = module.getFunction(adapter ? adapter->symbol : symbol);
  auto prototype = code == nullptr ? std::nullopt : signature::prototype_of(*code);
  if (prototype && adapter) {
    for (const auto& [parameter, stated] : llvm::zip(prototype->parameters, adapter->parameters)) {
      parameter.name = stated.name;
      parameter.use = stated.use;
      parameter.bound = stated.bound;
    }
  }
  return prototype;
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

std::vector<std::string> names_in(const std::optional<signature::Prototype>& prototype) {
  std::vector<std::string> names;
  if (prototype) {
    for (const auto& parameter : prototype->parameters) {
      add_names(parameter.name, parameter.type, 0, names);
    }
    if (!prototype->result.is(signature::SourceType::Kind::nothing)) {
      add_names("return", prototype->result, 0, names);
    }
  }
  return names;
}

/// Settings for what only the function's own declaration has, such as a callback that is to be null
/// or a field of its struct, ask for a direct call.
bool asks_for_direct_call(llvm::Module& module, const Function& function,
                          const SignatureOverrides& overrides) {
  const auto direct = declaration_of(module, function.symbol, std::nullopt);
  const std::vector<std::string> adapted =
      names_in(declaration_of(module, function.symbol, function.adapter));
  return direct && !direct->is_method &&
         llvm::any_of(overrides.parameters, [&, own = names_in(direct)](
                                                const ParameterOverride& stated) {
           return llvm::is_contained(own, stated.name) && !llvm::is_contained(adapted, stated.name);
         });
}

std::unique_ptr<signature::Draft> drafted(const llvm::Function& code,
                                          signature::Prototype prototype,
                                          const SignatureOverrides& overrides,
                                          const std::string& name) {
  for (signature::Parameter& parameter : prototype.parameters) {
    for (const ParameterOverride& stated : overrides.parameters) {
      if (stated.name == parameter.name && stated.role == Role::mode && stated.values.size() == 1) {
        parameter.fixed_mode = static_cast<double>(stated.values[0]);
      }
    }
  }
  auto draft = std::make_unique<signature::Draft>(code, std::move(prototype), overrides);
  draft->signature.machine_arguments =
      draft->prototype.machine_arguments.value_or(std::vector<MachineArgument>{});
  bind_parameters(*draft);
  apply_adapter_roles(*draft);
  apply_stated_roles(*draft);
  find_layouts(*draft);
  find_extents(*draft);
  find_domains(*draft);
  find_output_roles(*draft);
  apply_adapter_domains(*draft);
  apply_overrides(*draft, name);
  return draft;
}

void place_variables(const Binding& binding, Place place, std::size_t parameter,
                     std::vector<Variable>& variables) {
  const bool is_record = binding.kind == Binding::Kind::record;
  for (const Binding& part : binding.parts) {
    place_variables(part, is_record && place == Place::result ? Place::part_of_result : place,
                    parameter, variables);
  }
  if (binding.kind != Binding::Kind::zero && binding.kind != Binding::Kind::pointer && !is_record) {
    variables[binding.variable].place = place;
    variables[binding.variable].parameter = parameter;
  }
}

/// A returned pointer may lead into a parameter, so the parameters come last.
void place_variables(Signature& signature) {
  if (signature.result) {
    place_variables(*signature.result, Place::result, 0, signature.variables);
  }
  for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
    place_variables(signature.parameters[index], Place::parameter, index, signature.variables);
  }
  // An adapter hands some results back through parameters.
  for (Variable& variable : signature.variables) {
    if (!variable.is_returned() && !variable.is_read() &&
        (variable.name + '.').starts_with("return.")) {
      variable.place = variable.name == "return" ? Place::result : Place::part_of_result;
    }
  }
}

bool have_same_sizes(const Signature& first, const Signature& second) {
  return std::ranges::equal(first.variables, second.variables,
                            [](const Variable& one, const Variable& other) {
                              return std::tie(one.role, one.rows, one.columns) ==
                                     std::tie(other.role, other.rows, other.columns);
                            });
}

/// Where a mode such as `transposed` changes a matrix's sizes, no one signature fits every value.
/// Then this adds to the user's overrides that each mode keeps its first value.
SignatureOverrides with_settled_modes(const llvm::Function& code, const signature::Draft& draft,
                                      const std::string& name) {
  const auto has_free_sides = [](const Variable& variable) {
    return variable.shape == Shape::matrix && !variable.rows.is_fixed();
  };
  SignatureOverrides settled = draft.overrides;
  if (std::ranges::none_of(draft.signature.variables, has_free_sides)) {
    return settled;
  }
  std::vector<std::pair<std::size_t, Number>> trials;
  for (const Variable& variable : draft.signature.variables) {
    if (variable.role == Role::mode && draft.override_of(variable.name) == nullptr) {
      const std::vector<Number>& choices = variable.domain.choices;
      trials.emplace_back(settled.parameters.size(), choices.at(choices.size() > 1 ? 1 : 0));
      settled.parameters.push_back(
          {.name = variable.name, .role = Role::mode, .values = {choices[0]}});
    }
  }
  const Signature general = draft.finish();
  const auto fits = [&](const SignatureOverrides& modes) {
    return have_same_sizes(general, drafted(code, draft.prototype, modes, name)->finish());
  };
  constexpr std::size_t most_modes = 8;
  const auto fits_other_value = [&](const auto& trial) {
    SignatureOverrides other = settled;
    other.parameters[trial.first].values = {trial.second};
    return fits(other);
  };
  try {
    const bool always_fits = trials.empty() || (fits(settled) && trials.size() <= most_modes &&
                                                std::ranges::all_of(trials, fits_other_value));
    return always_fits ? draft.overrides : settled;
  } catch (const UserError&) {
    // One mode's value can leave another unread, and the user stated neither.
    return draft.overrides;
  }
}

/// Debug info has only the pointers that arrays decay to.
void read_declared_sizes(const llvm::Function& code,
                         std::vector<signature::Parameter>& parameters) {
  for (signature::Parameter& parameter : parameters) {
    const llvm::StringRef size = code.getFnAttribute(size_mark + parameter.name).getValueAsString();
    if (size.empty() || !parameter.type.is(signature::SourceType::Kind::pointer) ||
        !parameter.type.element().block()) {
      continue;
    }
    if (llvm::any_of(parameters, [&](const auto& other) { return other.name == size; })) {
      parameter.declared_length = size;
    } else if (unsigned count = 0; !size.rtrim("uUlL").getAsInteger(0, count)) {
      parameter.declared_count = count;
    }
  }
}

} // namespace

void infer_signature(llvm::Module& module, Function& function,
                     const SignatureOverrides& overrides) {
  if (function.adapter && !overrides.parameters.empty() &&
      asks_for_direct_call(module, function, overrides)) {
    function.adapter.reset();
    function.entry.clear();
    function.visibility = {};
  }
  auto prototype = declaration_of(module, function.symbol, function.adapter);
  if (!prototype) {
    function.status = Status::skipped;
    function.obstacle = signature::missing_debug_info(function);
    return;
  }
  const llvm::Function& code = *module.getFunction(function.called());
  read_declared_sizes(code, prototype->parameters);
  auto draft = drafted(code, *prototype, overrides, function.name);
  const SignatureOverrides seeded = with_seeds(*draft);
  if (seeded.parameters.size() > overrides.parameters.size()) {
    draft = drafted(code, *prototype, seeded, function.name);
  }
  const SignatureOverrides settled = with_settled_modes(code, *draft, function.name);
  if (settled.parameters.size() > seeded.parameters.size()) {
    draft = drafted(code, *prototype, settled, function.name);
  }
  function.signature = draft->finish();
  place_variables(function.signature);
  signature::find_forms(function, overrides);
  signature::find_encodings(code, function.signature, overrides);
  signature::find_randomness(code, function);
  judge_runnability(*draft, function);
  if (function.status == Status::ok) {
    function.type = describe(code, *prototype, function.signature);
  }
}

std::vector<std::string> parameter_names(llvm::Module& module, const Function& function) {
  std::vector<std::string> names = names_in(declaration_of(module, function.symbol, std::nullopt));
  if (function.adapter) {
    append(names, names_in(declaration_of(module, function.symbol, function.adapter)));
  }
  return names;
}

} // namespace metarel::extractor
