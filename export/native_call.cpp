#include "export/native_call.h"

#include "core/error.h"

#include <fmt/core.h>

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
  return fmt::format("// Stand-ins for your types, and the calls of your functions.\nnamespace mr "
                     "{{\n\n{}\n{}}} // namespace mr\n",
                     declarations_.text(), writer_.text());
}

} // namespace metarel::gtest
