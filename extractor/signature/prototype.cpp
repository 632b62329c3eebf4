#include "extractor/signature/prototype.h"

#include <fmt/format.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>

namespace metarel::extractor::signature {
namespace {

void name_parameters(const llvm::Function& function, std::vector<Parameter>& parameters) {
  const llvm::DISubprogram* subprogram = function.getSubprogram();
  const auto note = [&](const llvm::DILocalVariable* variable) {
    if (variable != nullptr && variable->getScope() == subprogram && variable->isParameter() &&
        variable->getArg() <= parameters.size()) {
      parameters[variable->getArg() - 1].name = variable->getName().str();
    }
  };
  for (const llvm::DINode* node : subprogram->getRetainedNodes()) {
    note(llvm::dyn_cast<llvm::DILocalVariable>(node));
  }
  for (const llvm::Instruction& instruction : function.getEntryBlock()) {
    for (const llvm::DbgVariableRecord& record :
         llvm::filterDbgVars(instruction.getDbgRecordRange())) {
      note(record.getVariable());
    }
    if (const auto* intrinsic = llvm::dyn_cast<llvm::DbgVariableIntrinsic>(&instruction)) {
      note(intrinsic->getVariable());
    }
  }
  // The members of a parameter pack share one name.
  for (auto at = parameters.begin(); at != parameters.end(); ++at) {
    if (at->name.empty() ||
        std::ranges::find(parameters.begin(), at, at->name, &Parameter::name) != at) {
      at->name =
          fmt::format("{}{}", at->name.empty() ? "arg" : at->name, at - parameters.begin() + 1);
    }
  }
}

/// The bytes of an object from its first to its last that are not padding.
struct Payload {
  std::size_t begin = 0;
  std::size_t end = 0;
};

Payload payload_of(const SourceType& type) {
  if (!type.is(SourceType::Kind::record)) {
    return {0, type.size()};
  }
  const std::vector<Field> fields = type.fields();
  Payload whole{type.size(), 0};
  for (const Field& field : fields) {
    if (const Payload part = payload_of(field.type); part.end > 0) {
      whole = {std::min(whole.begin, field.offset + part.begin),
               std::max(whole.end, field.offset + part.end)};
    }
  }
  // Bit-fields are not among the fields, and an empty class takes one byte.
  return fields.empty() && type.size() > 1 ? Payload{0, type.size()} : whole;
}

std::optional<NumberType> promotion_of(const SourceType& declared, const llvm::Type& passed) {
  if (!declared.is(SourceType::Kind::number)) {
    return std::nullopt;
  }
  if (declared.number() == NumberType::float32 && passed.isDoubleTy()) {
    return NumberType::float64;
  }
  return declared.size() < 4 && passed.isIntegerTy(32) ? std::optional(NumberType::int32)
                                                       : std::nullopt;
}

/// Clang has already classified each parameter, so its IR arguments only need to be counted off.
std::optional<std::vector<MachineArgument>> match_arguments(const llvm::Function& function,
                                                            std::vector<Parameter>& parameters) {
  using enum MachineArgument::Kind;
  constexpr std::size_t register_size = 8;
  const llvm::Module& module = *function.getParent();
  const llvm::Triple target(module.getTargetTriple());
  std::vector<MachineArgument> arguments;
  const auto next = [&]() -> const llvm::Argument* {
    for (; arguments.size() < function.arg_size(); arguments.push_back({result, 0, 0})) {
      const llvm::Argument* argument = function.getArg(static_cast<unsigned>(arguments.size()));
      if (!argument->hasStructRetAttr()) {
        return argument;
      }
    }
    return nullptr;
  };
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const SourceType& type = parameters[index].type;
    Payload payload = payload_of(type);
    if (payload.end == 0 &&
        (type.is_passed_by_address() || (target.isAArch64() && !target.isOSDarwin()))) {
      payload = {0, type.size()};
    }
    for (std::size_t offset = payload.begin / register_size * register_size;
         offset < payload.end;) {
      const llvm::Argument* argument = next();
      if (argument == nullptr) {
        return std::nullopt;
      }
      llvm::Type& passed = *argument->getType();
      if (argument->hasByValAttr() || type.is_passed_by_address() ||
          (passed.isPointerTy() && type.size() > 2 * register_size)) {
        arguments.push_back({address, index, 0});
        break;
      }
      parameters[index].promoted = promotion_of(type, passed);
      arguments.push_back({load, index, offset});
      offset += llvm::alignTo(module.getDataLayout().getTypeAllocSize(&passed).getKnownMinValue(),
                              register_size);
    }
  }
  return next() == nullptr ? std::optional(arguments) : std::nullopt;
}

} // namespace

std::optional<Prototype> prototype_of(const llvm::Function& function) {
  const llvm::DISubprogram* subprogram = function.getSubprogram();
  if (function.isDeclaration() || subprogram == nullptr || subprogram->getType() == nullptr ||
      subprogram->getType()->getTypeArray().size() == 0) {
    return std::nullopt;
  }
  const llvm::DITypeRefArray types = subprogram->getType()->getTypeArray();
  Prototype prototype;
  prototype.result = SourceType(types[0]);
  prototype.is_variadic = function.isVarArg();
  for (unsigned index = 1; index < types.size() && types[index] != nullptr; ++index) {
    prototype.is_method = prototype.is_method || types[index]->isObjectPointer();
    prototype.parameters.push_back({"", SourceType(types[index]), std::nullopt});
  }
  name_parameters(function, prototype.parameters);
  prototype.is_constructor = prototype.is_method && subprogram->getScope() != nullptr &&
                             subprogram->getName().ltrim('~').split('<').first ==
                                 subprogram->getScope()->getName().split('<').first;
  if (subprogram->getType()->getCC() != llvm::dwarf::DW_CC_nocall) {
    prototype.machine_arguments = match_arguments(function, prototype.parameters);
  }
  return prototype;
}

} // namespace metarel::extractor::signature
