#include "extractor/signature/infer.h"

#include "extractor/signature/prototype.h"

#include <llvm/IR/Module.h>

namespace metarel::extractor {
namespace {

using signature::SourceType;
using Kind = SourceType::Kind;

/// Binds by type alone: every array has the one `length`.
std::optional<Binding> bind_by_type(const std::string& name, const SourceType& type,
                                    Direction direction, Signature& made) {
  Binding binding{Binding::Kind::number, name, type.spelling(), type.size()};
  Variable variable{.name = name, .direction = direction};
  if (type.is(Kind::pointer) && type.element().is(Kind::vector)) {
    const Direction access = type.element().is_const() ? Direction::in : Direction::in_out;
    const auto part = bind_by_type(name, type.element(), access, made);
    binding.kind = Binding::Kind::pointer;
    binding.parts = {part.value_or(Binding{})};
    return part ? std::optional(binding) : std::nullopt;
  }
  if (type.is(Kind::number)) {
    variable.type = type.number();
  } else if ((type.is(Kind::pointer) || type.is(Kind::vector)) && type.element().is(Kind::number)) {
    binding.kind = type.is(Kind::vector) ? Binding::Kind::vector : Binding::Kind::buffer;
    variable.type = type.element().number();
    variable.shape = Shape::array;
    variable.sized_by_callee = direction == Direction::out;
    if (type.is(Kind::pointer) && !type.element().is_const()) {
      variable.direction = Direction::in_out;
    }
    if (type.is(Kind::vector) && !made.find("size")) {
      made.variables.push_back({.name = "size", .type = NumberType::uint64, .implicit = true});
    }
  } else {
    return std::nullopt;
  }
  binding.variable = made.variables.size();
  made.variables.push_back(variable);
  return binding;
}

} // namespace

void infer_signature(llvm::Module& module, Function& function, const SignatureOverrides&) {
  const auto prototype = signature::prototype_of(*module.getFunction(function.symbol));
  bool bound = prototype && prototype->machine_arguments;
  Signature made;
  if (bound) {
    made.machine_arguments = *prototype->machine_arguments;
    for (const auto& parameter : prototype->parameters) {
      const auto binding = bind_by_type(parameter.name, parameter.type, Direction::in, made);
      bound = bound && binding;
      made.parameters.push_back(binding.value_or(Binding{}));
    }
    if (!prototype->result.is(Kind::nothing)) {
      made.result = bind_by_type("return", prototype->result, Direction::out, made);
      bound = bound && made.result;
    }
  }
  std::optional<VariableId> length = made.find("size");
  for (VariableId id = 0; id < made.variables.size() && !length; ++id) {
    const Variable& variable = made.variables[id];
    if (variable.shape == Shape::scalar && variable.is_read() && !is_floating(variable.type)) {
      length = id;
    }
  }
  for (Variable& variable : made.variables) {
    if (variable.shape == Shape::array && length) {
      variable.rows = Extent::of(*length);
      made.variables[*length].role = Role::length;
    }
    bound = bound && (variable.shape == Shape::scalar || length);
  }
  if (!bound || made.data_inputs().empty() || made.data_outputs().empty()) {
    function.status = Status::skipped;
    function.obstacle = {"unsupported signature", "It takes more than scalars and arrays."};
  }
  function.signature = std::move(made);
}

std::vector<std::string> parameter_names(llvm::Module& module, const Function& function) {
  std::vector<std::string> names;
  if (const auto prototype = signature::prototype_of(*module.getFunction(function.symbol))) {
    for (const auto& parameter : prototype->parameters) {
      names.push_back(parameter.name);
    }
  }
  return names;
}

} // namespace metarel::extractor
