#include "extractor/frontend/unit/definitions.h"

#include "core/text.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/AST/Mangle.h>
#include <llvm/ADT/StringExtras.h>

namespace metarel::extractor {

bool is_analysable(const clang::FunctionDecl& function) {
  return function.doesThisDeclarationHaveABody() && !function.isTemplated() &&
         !function.isImplicit() && !function.isImmediateFunction() &&
         function.getParentFunctionOrMethod() == nullptr && !isLambdaCallOperator(&function);
}

bool is_c_inline(const clang::FunctionDecl& function) {
  return !function.isTemplateInstantiation() && function.getASTContext().GetGVALinkageForFunction(
                                                    &function) == clang::GVA_AvailableExternally;
}

std::string simd_stem_of(const clang::FunctionDecl& function) {
  const std::string name = lower_case(function.getNameAsString());
  const std::size_t end = std::min({name.find("_sse"), name.find("_ssse"), name.find("_avx"),
                                    name.find("_neon"), name.find("_simd")});
  return end == std::string::npos ? "" : name.substr(0, end);
}

std::string plain_stem_of(const clang::FunctionDecl& function) {
  const std::string name = lower_case(function.getNameAsString());
  const std::size_t end = name.rfind('_');
  return is_in_list(name.substr(end + 1), "c ref scalar generic") ? name.substr(0, end) : name;
}

std::map<std::string, std::string> sizes_in(const clang::FunctionDecl& function) {
  const clang::ASTContext& context = function.getASTContext();
  std::map<std::string, std::string> sizes;
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    const clang::ArrayType* array = context.getAsArrayType(parameter->getOriginalType());
    const auto* varying = llvm::dyn_cast_if_present<clang::VariableArrayType>(array);
    const clang::Expr* size = varying == nullptr ? nullptr : varying->getSizeExpr();
    if (const auto* fixed = llvm::dyn_cast_if_present<clang::ConstantArrayType>(array)) {
      sizes[parameter->getNameAsString()] = std::to_string(fixed->getZExtSize());
    } else if (clang::Expr::EvalResult folded;
               size != nullptr && size->EvaluateAsInt(folded, context)) {
      sizes[parameter->getNameAsString()] = llvm::toString(folded.Val.getInt(), 10);
    } else if (const auto* named = llvm::dyn_cast_if_present<clang::DeclRefExpr>(
                   size == nullptr ? nullptr : size->IgnoreParenCasts())) {
      sizes[parameter->getNameAsString()] = named->getDecl()->getNameAsString();
    }
  }
  return sizes;
}

void emit(clang::FunctionDecl& function, clang::CompilerInstance& compiler) {
  clang::ASTContext& context = compiler.getASTContext();
  if (context.DeclMustBeEmitted(&function)) {
    return;
  }
  if (is_c_inline(function)) {
    function.addAttr(clang::WeakAttr::CreateImplicit(context));
  }
  // Unlike the attribute `used`, this leaves no trace in the code.
  compiler.getLangOpts().EmitAllDecls = 1;
  compiler.getASTConsumer().HandleTopLevelDecl(clang::DeclGroupRef(&function));
  compiler.getLangOpts().EmitAllDecls = 0;
}

std::vector<std::string> symbols_of(const clang::FunctionDecl& function,
                                    clang::MangleContext& mangler) {
  if (!mangler.shouldMangleDeclName(&function)) {
    return {function.getNameAsString()};
  }
  std::vector<clang::GlobalDecl> variants;
  if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
    variants = {{constructor, clang::Ctor_Complete}, {constructor, clang::Ctor_Base}};
  } else if (const auto* destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(&function)) {
    variants = {{destructor, clang::Dtor_Complete},
                {destructor, clang::Dtor_Deleting},
                {destructor, clang::Dtor_Base}};
  } else {
    variants.emplace_back(&function);
  }
  std::vector<std::string> symbols;
  for (const clang::GlobalDecl& variant : variants) {
    llvm::raw_string_ostream symbol(symbols.emplace_back());
    mangler.mangleName(variant, symbol);
  }
  return symbols;
}

} // namespace metarel::extractor
