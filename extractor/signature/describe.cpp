#include "extractor/signature/describe.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <cmath>

namespace metarel::extractor::signature {
namespace {

/// The first such type of a value in the function, or else in its module.
const llvm::Type* find_type(const llvm::Function& code,
                            llvm::function_ref<bool(const llvm::Type&)> is_wanted) {
  const auto find_in = [&](const llvm::Function& function) -> const llvm::Type* {
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      for (const llvm::Value* operand : instruction.operand_values()) {
        if (is_wanted(*operand->getType())) {
          return operand->getType();
        }
      }
    }
    return nullptr;
  };
  const llvm::Type* found = find_in(code);
  for (const llvm::Function& other : *code.getParent()) {
    found = found == nullptr ? find_in(other) : found;
  }
  return found;
}

class Describer {
public:
  Describer(const llvm::Function& code, Signature& signature)
      : code_(code), signature_(signature) {}

  /// `binding` is null for a part that is left as zeros. The parts of a point share its binding.
  Type describe(const SourceType& source, const Binding* binding, std::size_t offset = 0) {
    using enum SourceType::Kind;
    binding = binding == nullptr || binding->kind == Binding::Kind::zero ? nullptr : binding;
    Type type{
        .name = source.bare_spelling(), .size = source.size(), .alignment = source.alignment()};
    if (source.is(number)) {
      describe_number(type, source, binding);
    } else if (source.is(record)) {
      describe_record(type, source, binding, offset);
    } else if (source.is(array)) {
      type.kind = source.is_simd() ? Type::Kind::simd : Type::Kind::array;
      type.count = source.count();
      type.parts = {describe(source.element(), binding)};
    } else if (source.is(pointer) || (source.is(span) && source.count() > 0)) {
      type.kind = Type::Kind::pointer;
      if (binding != nullptr) {
        type.parts = {describe_pointee(source.element().flattened(), *binding)};
      }
    } else if (binding != nullptr && (source.is(vector) || source.is(span))) {
      type.kind = source.is(span) ? Type::Kind::span : Type::Kind::vector;
      type.parts = {describe(source.element(), binding)};
      if (source.is(vector) && source.element().bare_spelling() == "bool") {
        type.kind = Type::Kind::bits;
      }
      type.has_own_allocator =
          source.has_own_allocator() &&
          (!source.is_const() || signature_.variables[binding->variable].is_written());
    }
    return type;
  }

  bool follows_use = false;

private:
  Type describe_pointee(const SourceType& item, const Binding& binding) {
    if (item.is(SourceType::Kind::nothing)) {
      follows_use = true;
      const NumberType number = signature_.variables[binding.variable].type;
      return {.kind = Type::Kind::number, .size = size_of(number), .number = number};
    }
    if (binding.kind != Binding::Kind::pointer) {
      return describe(item, &binding);
    }
    // Pointers within a parameter may lead through all the types of a program, so only those that
    // are used are followed.
    follows_use =
        follows_use || (depth_ > 0 && !item.is(SourceType::Kind::vector) && !item.block());
    ++depth_;
    Type pointee = describe(item, &binding.parts.front());
    --depth_;
    return pointee;
  }

  void describe_number(Type& type, const SourceType& source, const Binding* binding) {
    type.kind = Type::Kind::number;
    type.number = source.number();
    Range range;
    if (type.number == NumberType::long_double) {
      const llvm::Type* wide = find_type(
          code_, [](const llvm::Type& used) { return used.isX86_FP80Ty() || used.isFP128Ty(); });
      type.number = wide != nullptr && wide->isFP128Ty() ? NumberType::float128 : type.number;
    } else if (type.name.find("_BitInt") != std::string::npos) {
      const llvm::Type* odd = find_type(code_, [&](const llvm::Type& used) {
        const unsigned bits = used.isIntegerTy() ? used.getIntegerBitWidth() : 1;
        return !llvm::isPowerOf2_32(bits) && llvm::PowerOf2Ceil((bits + 7) / 8) == type.size;
      });
      type.bits = odd == nullptr ? static_cast<unsigned>(8 * type.size) : odd->getIntegerBitWidth();
      const bool has_sign = is_signed(type.number);
      const Number beyond = std::ldexp(1.0L, static_cast<int>(type.bits) - (has_sign ? 1 : 0));
      range = {has_sign ? -beyond : 0, beyond - 1};
    }
    if (binding != nullptr && signature_.variables[binding->variable].type == source.number()) {
      Variable& variable = signature_.variables[binding->variable];
      variable.type = type.number;
      variable.domain.allowed = overlap(variable.domain.allowed, range);
    }
  }

  void describe_record(Type& type, const SourceType& source, const Binding* binding,
                       std::size_t offset) {
    type.kind = source.is_union()     ? Type::Kind::overlay
                : source.is_complex() ? Type::Kind::complex
                                      : Type::Kind::record;
    ++depth_;
    for (const Field& field : source.members()) {
      const std::size_t start = offset + field.offset;
      const Binding* part = binding;
      if (binding != nullptr && binding->kind == Binding::Kind::record &&
          !(field.name.empty() && field.type.is(SourceType::Kind::record))) {
        const auto found = llvm::find_if(binding->parts, [&](const Binding& candidate) {
          return candidate.name == field.name && candidate.offset == start;
        });
        part = found == binding->parts.end() ? nullptr : &*found;
      }
      Type& member = type.parts.emplace_back(
          field.is_bits ? Type{.size = 1}
                        : describe(field.type, part, part == binding ? start : 0));
      member.field = field.name;
      member.offset = field.offset;
      type.alignment = std::max({type.alignment, member.alignment, field.alignment});
    }
    --depth_;
  }

  const llvm::Function& code_;
  Signature& signature_;
  int depth_ = 0;
};

} // namespace

FunctionType describe(const llvm::Function& code, const Prototype& prototype,
                      Signature& signature) {
  Describer describer(code, signature);
  const auto describe_passed = [&](const SourceType& source, const Binding& binding) {
    Type type = describer.describe(source, &binding);
    type.passing = source.is_passed_by_address() ? Type::Passing::object : Type::Passing::value;
    return type;
  };
  FunctionType function;
  for (const auto& [parameter, binding] : llvm::zip(prototype.parameters, signature.parameters)) {
    Type& type = function.parameters.emplace_back(describe_passed(parameter.type, binding));
    if (parameter.promoted) {
      type.number = *parameter.promoted;
      type.size = size_of(type.number);
    }
  }
  if (signature.result) {
    function.result = describe_passed(prototype.result, *signature.result);
  }
  function.follows_use = describer.follows_use;
  return function;
}

} // namespace metarel::extractor::signature
