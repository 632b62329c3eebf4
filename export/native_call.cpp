#include "export/native_call.h"

#include "core/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace metarel::gtest {
namespace {

void require_portable(const Type& type, bool is_passed) {
  constexpr std::size_t widest_usual_vector = 16;
  if (type.bits > 0) {
    throw Unexportable("standard C++ has no _BitInt");
  }
  if (is_passed && type.kind == Type::Kind::simd && type.size > widest_usual_vector) {
    throw Unexportable(fmt::format("the compiler's flags decide how its {} is passed", type.name));
  }
  const bool is_inline = type.kind != Type::Kind::pointer && type.kind != Type::Kind::span &&
                         type.kind != Type::Kind::vector;
  for (const Type& part : type.parts) {
    require_portable(part, is_passed && is_inline);
  }
}

bool is_plain_type(const Type& type) {
  const bool is_number = type.kind == Type::Kind::number && type.bits == 0 &&
                         type.number != NumberType::float16 && type.number < NumberType::float128;
  return is_number ||
         (type.kind == Type::Kind::pointer && !type.parts.empty() &&
          type.passing != Type::Passing::rvalue_reference && is_plain_type(type.parts[0]));
}

} // namespace

NativeCall NativeCalls::add(const Function& function) {
  for (const Variable& variable : function.signature.variables) {
    if (variable.type == NumberType::float16 || variable.type >= NumberType::float128) {
      throw Unexportable(fmt::format("standard C++ has no {}", name_of(variable.type)));
    }
  }
  for (const Type& parameter : function.type.parameters) {
    require_portable(parameter, true);
  }
  require_portable(function.type.result.value_or(Type{}), true);
  try {
    const FunctionType declared = declarations_.declare(function.type);
    return {declared.name, writer_.add_entry(declared)};
  } catch (const UserError& error) {
    throw Unexportable(error.what());
  }
}

std::string NativeCalls::text() const {
  return writer_.text().empty()
             ? ""
             : fmt::format("// Stand-ins for your types, and the calls of your functions.\n{}\n{}",
                           declarations_.text(), writer_.text());
}

bool is_plain(const Function& function) {
  const FunctionType& type = function.type;
  return !type.follows_use && std::ranges::all_of(type.parameters, is_plain_type) &&
         (!type.result ||
          (type.result->passing == Type::Passing::value && is_plain_type(*type.result)));
}

} // namespace metarel::gtest
