#include "extractor/frontend/adapters/call_text.h"

#include <clang/AST/ASTContext.h>

namespace metarel::extractor {
namespace {

std::string operator_text(clang::OverloadedOperatorKind kind,
                          llvm::ArrayRef<std::string> operands) {
  const std::string sign = clang::getOperatorSpelling(kind);
  if (kind == clang::OO_Call || kind == clang::OO_Subscript) {
    return operands[0] + sign[0] + llvm::join(operands.drop_front(), ", ") + sign[1];
  }
  if (operands.size() == 1) {
    return sign + operands[0];
  }
  return kind == clang::OO_PlusPlus || kind == clang::OO_MinusMinus
             ? operands[0] + sign
             : operands[0] + ' ' + sign + ' ' + operands[1];
}

} // namespace

std::string Object::passed_as(QualType parameter) const {
  const bool wants_pointer = bare(parameter)->isPointerType();
  if (wants_pointer && object_of(parameter)->isPointerType()) {
    return '&' + name;
  }
  return wants_pointer == is_pointer ? name : (is_pointer ? "(*" + name + ')' : '&' + name);
}

std::string call_text(const Member& member, const Object& object,
                      std::vector<std::string> arguments, bool is_exact, Script& script) {
  const clang::FunctionDecl& function = *member.function;
  script.used.insert(&function);
  if (member.handle) {
    arguments.insert(arguments.begin() +
                         std::min<std::ptrdiff_t>(*member.handle, std::ssize(arguments)),
                     object.passed_as(function.getParamDecl(*member.handle)->getType()));
  }
  for (const auto& [argument, parameter] : llvm::zip(arguments, function.parameters())) {
    const QualType type = parameter->getType();
    if (type->isRValueReferenceType() || (is_exact && type->isReferenceType())) {
      argument = "static_cast<" + script.spell(type) + ">(" + argument + ')';
    }
  }
  if (arguments.size() < function.getNumParams()) {
    script.defaulted.insert(&function);
  }
  const std::string list = '(' + llvm::join(arguments, ", ") + ')';
  if (member.is_constructor()) {
    return arguments.empty() ? "{}" : list;
  }
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  const QualType value = script.context.getLValueReferenceType(
      object.type.isNull() ? script.context.IntTy : object.type.withConst());
  if (function.isOverloadedOperator() && !is_exact) {
    if (member.is_method()) {
      arguments.insert(arguments.begin(), object.passed_as(value));
    }
    return operator_text(function.getOverloadedOperator(), arguments);
  }
  if (!member.is_method()) {
    return script.name_of(function, true, is_exact) + list;
  }
  const std::string name = script.name_of(function, is_exact, is_exact);
  return (is_exact && method->isConst()
              ? "static_cast<" + script.spell(value) + ">(" + object.passed_as(value) + ")."
              : object.access()) +
         name + list;
}

} // namespace metarel::extractor
