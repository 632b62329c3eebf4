#include "extractor/graph/wrapper.h"

#include "core/lists.h"
#include "extractor/graph/markers.h"

#include <llvm/TargetParser/Triple.h>

#include <algorithm>
#include <string>

namespace metarel::extractor {
namespace {

/// Arrays up to this size are copied number by number, so that they can live in registers.
constexpr int most_unpacked_elements = 16;

llvm::Type* machine_type(NumberType type, const llvm::Module& module) {
  llvm::LLVMContext& context = module.getContext();
  switch (type) {
  case NumberType::float16:
    return llvm::Type::getHalfTy(context);
  case NumberType::bfloat16:
    return llvm::Type::getBFloatTy(context);
  case NumberType::float32:
    return llvm::Type::getFloatTy(context);
  case NumberType::float64:
    return llvm::Type::getDoubleTy(context);
  case NumberType::long_double:
    return llvm::Triple(module.getTargetTriple()).isX86() ? llvm::Type::getX86_FP80Ty(context)
                                                          : llvm::Type::getFP128Ty(context);
  case NumberType::float128:
    return llvm::Type::getFP128Ty(context);
  default:
    return llvm::Type::getIntNTy(context, static_cast<unsigned>(8 * size_of(type)));
  }
}

void mark_argument(llvm::Argument& argument, const Signature& signature, VariableId id) {
  const Variable& variable = signature.variables[id];
  llvm::AttrBuilder attributes(argument.getContext());
  attributes.addAttribute(marker::variable_attribute, std::to_string(id));
  if (variable.role != Role::data) {
    attributes.addAttribute(marker::index_attribute);
  }
  if (!variable.is_read()) {
    attributes.addAttribute(marker::unread_attribute);
  }
  if (argument.getType()->isPointerTy()) {
    attributes.addAttribute(llvm::Attribute::NonNull).addAttribute(llvm::Attribute::NoAlias);
    attributes.addTypeAttr(llvm::Attribute::ElementType,
                           machine_type(variable.type, *argument.getParent()->getParent()));
    if (!variable.is_written()) {
      attributes.addAttribute(llvm::Attribute::ReadOnly);
    }
  }
  argument.addAttrs(attributes);
  argument.setName(variable.name);
}

llvm::Function& new_wrapper(llvm::Module& module, llvm::Type* result,
                            llvm::ArrayRef<llvm::Type*> arguments) {
  llvm::Function* wrapper =
      llvm::Function::Create(llvm::FunctionType::get(result, arguments, false),
                             llvm::Function::InternalLinkage, "metarel.wrapper", module);
  llvm::BasicBlock::Create(module.getContext(), "", wrapper);
  return *wrapper;
}

/// Writes the body of a wrapper whose arguments are the signature's variables.
class WrapperWriter {
public:
  WrapperWriter(llvm::Function& wrapper, const Signature& signature)
      : wrapper_(wrapper), signature_(signature), builder_(&wrapper.getEntryBlock()) {}

  void write_call(llvm::Function& callee) {
    auto objects = mapped(signature_.parameters,
                          [&](const Binding& parameter) { return make_object(parameter); });
    llvm::Value* result = signature_.result ? allocate(signature_.result->size) : nullptr;
    std::vector<llvm::Value*> arguments;
    for (const auto& [source, formal] : llvm::zip(signature_.machine_arguments, callee.args())) {
      if (source.kind == MachineArgument::Kind::result) {
        arguments.push_back(result);
      } else if (source.kind == MachineArgument::Kind::address) {
        arguments.push_back(objects[source.parameter]);
      } else {
        arguments.push_back(load_argument(formal, signature_.parameters[source.parameter],
                                          at(objects[source.parameter], source.offset)));
      }
    }
    llvm::Value* returned = builder_.CreateCall(&callee, arguments);
    if (result != nullptr) {
      if (returned->getType()->isIntegerTy(1)) {
        returned = builder_.CreateZExt(returned, builder_.getInt8Ty());
      }
      if (!returned->getType()->isVoidTy()) {
        builder_.CreateStore(returned, result);
      }
      read_outputs(*signature_.result, result, true);
    }
    for (const auto& [parameter, object] : llvm::zip(signature_.parameters, objects)) {
      read_outputs(parameter, object, false);
    }
    builder_.CreateRetVoid();
  }

private:
  llvm::Value* allocate(std::size_t size) {
    // The ABI may load and store an object in whole registers.
    return builder_.CreateAlloca(llvm::ArrayType::get(builder_.getInt8Ty(), size + 16));
  }

  llvm::Value* at(llvm::Value* object, std::size_t offset) {
    return offset == 0 ? object : builder_.CreatePtrAdd(object, builder_.getInt64(offset));
  }

  llvm::Value* load_argument(const llvm::Argument& formal, const Binding& parameter,
                             llvm::Value* place) {
    if (formal.getType()->isIntegerTy(1)) {
      return builder_.CreateIsNotNull(builder_.CreateLoad(builder_.getInt8Ty(), place));
    }
    // An old-style definition takes a wider number than it declares.
    if (parameter.kind == Binding::Kind::number &&
        formal.getType()->getScalarSizeInBits() > 8 * parameter.size) {
      llvm::Value* number = builder_.CreateLoad(type_of(parameter.variable), place);
      const bool has_sign = is_signed(signature_.variables[parameter.variable].type);
      return builder_.CreateCast(
          llvm::CastInst::getCastOpcode(number, has_sign, formal.getType(), has_sign), number,
          formal.getType());
    }
    return builder_.CreateLoad(formal.getType(), place);
  }

  llvm::Value* argument(VariableId id) { return wrapper_.getArg(static_cast<unsigned>(id)); }

  llvm::Type* type_of(VariableId id) {
    return machine_type(signature_.variables[id].type, *wrapper_.getParent());
  }

  llvm::Value* count(const Extent& extent) {
    llvm::Value* total = builder_.getInt64(static_cast<std::uint64_t>(extent.constant));
    for (const Extent::Term& term : extent.terms) {
      llvm::Value* length = argument(term.variable);
      length = length->getType()->isIntegerTy()
                   ? builder_.CreateSExtOrTrunc(length, builder_.getInt64Ty())
                   : builder_.CreateFPToSI(length, builder_.getInt64Ty());
      total = builder_.CreateAdd(
          total,
          builder_.CreateMul(length, builder_.getInt64(static_cast<std::uint64_t>(term.factor))));
    }
    return builder_.CreateSDiv(total,
                               builder_.getInt64(static_cast<std::uint64_t>(extent.divisor)));
  }

  llvm::Value* bytes(llvm::Value* elements, const Variable& variable) {
    return builder_.CreateMul(elements, builder_.getInt64(size_of(variable.type)));
  }

  llvm::Value* element_count(const Variable& variable) {
    return builder_.CreateMul(count(variable.rows), count(variable.columns));
  }

  llvm::Value* end_of(VariableId id) {
    const Variable& variable = signature_.variables[id];
    return variable.sized_by_callee
               ? argument(id)
               : builder_.CreateGEP(type_of(id), argument(id), element_count(variable), "end");
  }

  /// The address of a variable's first number.
  llvm::Value* storage(VariableId id) {
    const Variable& variable = signature_.variables[id];
    if (variable.shape != Shape::scalar) {
      return argument(id);
    }
    llvm::Value*& cell = cells_[id];
    if (cell == nullptr) {
      cell = builder_.CreateAlloca(type_of(id), nullptr, variable.name);
      if (variable.is_read()) {
        builder_.CreateStore(argument(id), cell);
      }
    }
    return cell;
  }

  void copy_elements(VariableId id, llvm::Value* to, llvm::Value* from) {
    const Variable& variable = signature_.variables[id];
    const int elements = variable.rows.constant * variable.columns.constant;
    if (elements > most_unpacked_elements) {
      builder_.CreateMemCpy(to, {}, from, {}, bytes(element_count(variable), variable));
      return;
    }
    for (int index = 0; index < elements; ++index) {
      const std::size_t offset = static_cast<std::size_t>(index) * size_of(variable.type);
      llvm::Value* number = builder_.CreateLoad(type_of(id), at(from, offset));
      builder_.CreateStore(number, at(to, offset));
    }
  }

  llvm::Value* row_table(VariableId id, std::uint64_t entry_size) {
    const Variable& variable = signature_.variables[id];
    llvm::Value* row =
        bytes(count(variable.column_major ? variable.rows : variable.columns), variable);
    return marker::call(builder_, marker::rows, builder_.getPtrTy(),
                        {argument(id), row, builder_.getInt64(entry_size)});
  }

  void write_vector(llvm::Value* place, llvm::Value* first, llvm::Value* last) {
    builder_.CreateStore(first, place);
    builder_.CreateStore(last, at(place, pointer_size()));
    builder_.CreateStore(last, at(place, 2 * pointer_size()));
  }

  [[nodiscard]] std::size_t pointer_size() const {
    return wrapper_.getParent()->getDataLayout().getPointerSize();
  }

  llvm::Value* make_object(const Binding& binding) {
    llvm::Value* object = allocate(binding.size);
    object->setName(binding.name);
    lay_out(binding, object);
    return object;
  }

  void lay_out(const Binding& binding, llvm::Value* place) {
    using Kind = Binding::Kind;
    const VariableId id = binding.variable;
    switch (binding.kind) {
    case Kind::zero:
      builder_.CreateMemSet(place, builder_.getInt8(0), binding.size, {});
      break;
    case Kind::number:
      if (signature_.variables[id].is_read()) {
        builder_.CreateStore(argument(id), place);
      }
      break;
    case Kind::elements:
      if (signature_.variables[id].is_read()) {
        copy_elements(id, place, storage(id));
      }
      break;
    case Kind::buffer:
      builder_.CreateStore(storage(id), place);
      break;
    case Kind::buffer_end:
      builder_.CreateStore(end_of(id), place);
      break;
    case Kind::row_pointers:
      builder_.CreateStore(row_table(id, pointer_size()), place);
      break;
    case Kind::vector:
      write_vector(place, argument(id), end_of(id));
      break;
    case Kind::nested_vector: {
      llvm::Value* table = row_table(id, 3 * pointer_size());
      llvm::Type* entry = llvm::ArrayType::get(builder_.getPtrTy(), 3);
      write_vector(place, table,
                   builder_.CreateGEP(entry, table, count(signature_.variables[id].rows)));
      break;
    }
    case Kind::span:
      builder_.CreateStore(argument(id), place);
      builder_.CreateStore(element_count(signature_.variables[id]), at(place, pointer_size()));
      break;
    case Kind::record:
      for (const Binding& part : binding.parts) {
        lay_out(part, at(place, part.offset));
      }
      break;
    case Kind::pointer:
      pointees_[&binding] = make_object(binding.parts.front());
      builder_.CreateStore(pointees_[&binding], place);
      break;
    }
  }

  void read_outputs(const Binding& binding, llvm::Value* place, bool returned) {
    using Kind = Binding::Kind;
    const VariableId id = binding.variable;
    const auto pointer_at = [&](llvm::Value* cell) {
      return builder_.CreateLoad(builder_.getPtrTy(), cell);
    };
    if (binding.kind == Kind::record) {
      for (const Binding& part : binding.parts) {
        read_outputs(part, at(place, part.offset), returned);
      }
      return;
    }
    if (binding.kind == Kind::pointer) {
      read_outputs(binding.parts.front(), returned ? pointer_at(place) : pointees_[&binding],
                   returned);
      return;
    }
    if (binding.kind == Kind::zero || binding.kind == Kind::buffer_end ||
        !signature_.variables[id].is_written()) {
      return;
    }
    llvm::Value* content = argument(id);
    if (binding.kind == Kind::number) {
      content = place;
    } else if (binding.kind == Kind::elements) {
      content = storage(id);
      copy_elements(id, content, place);
    } else if (returned && binding.kind == Kind::nested_vector) {
      content = pointer_at(pointer_at(place));
    } else if (returned || binding.kind == Kind::vector) {
      content = pointer_at(place);
    } else if (binding.kind == Kind::buffer) {
      content = storage(id);
    }
    if (signature_.variables[id].shape == Shape::scalar) {
      content = builder_.CreateLoad(type_of(id), content);
    }
    marker::call(builder_, marker::output, builder_.getVoidTy(), {builder_.getInt64(id), content});
  }

  llvm::Function& wrapper_;
  const Signature& signature_;
  llvm::IRBuilder<> builder_;
  llvm::DenseMap<VariableId, llvm::Value*> cells_;
  llvm::DenseMap<const Binding*, llvm::Value*> pointees_;
};

bool describes_call(const Signature& signature, const llvm::Function& callee) {
  const auto fits = [&](const MachineArgument& source) {
    return source.kind == MachineArgument::Kind::result
               ? signature.result.has_value()
               : source.parameter < signature.parameters.size();
  };
  return !signature.variables.empty() && signature.machine_arguments.size() == callee.arg_size() &&
         std::ranges::all_of(signature.machine_arguments, fits);
}

/// Arguments and the result are matched to such variables as there are by their names.
llvm::Function& make_plain_wrapper(llvm::Function& callee, const Signature& signature) {
  llvm::Function& wrapper =
      new_wrapper(*callee.getParent(), callee.getReturnType(), callee.getFunctionType()->params());
  std::vector<llvm::Value*> arguments;
  for (const auto& [own, formal] : llvm::zip(wrapper.args(), callee.args())) {
    own.setName(formal.getName());
    if (const auto id = signature.find(formal.getName().str())) {
      mark_argument(own, signature, *id);
    }
    arguments.push_back(&own);
  }
  llvm::IRBuilder<> builder(&wrapper.getEntryBlock());
  llvm::Value* result = builder.CreateCall(&callee, arguments);
  const auto output = [&](const std::string& name, llvm::Value* content) {
    const auto id = signature.find(name);
    if (id && signature.variables[*id].is_written()) {
      marker::call(builder, marker::output, builder.getVoidTy(), {builder.getInt64(*id), content});
    }
  };
  for (llvm::Argument& own : wrapper.args()) {
    output(own.getName().str(), &own);
  }
  if (result->getType()->isVoidTy()) {
    builder.CreateRetVoid();
  } else {
    output("return", result);
    builder.CreateRet(result);
  }
  return wrapper;
}

} // namespace

llvm::Function& make_wrapper(llvm::Function& callee, const Signature& signature) {
  if (!describes_call(signature, callee)) {
    return make_plain_wrapper(callee, signature);
  }
  llvm::Module& module = *callee.getParent();
  const auto types = mapped(signature.variables, [&](const Variable& variable) {
    return variable.shape == Shape::scalar ? machine_type(variable.type, module)
                                           : llvm::PointerType::getUnqual(module.getContext());
  });
  llvm::Function& wrapper = new_wrapper(module, llvm::Type::getVoidTy(module.getContext()), types);
  for (llvm::Argument& argument : wrapper.args()) {
    mark_argument(argument, signature, argument.getArgNo());
  }
  WrapperWriter(wrapper, signature).write_call(callee);
  return wrapper;
}

} // namespace metarel::extractor
