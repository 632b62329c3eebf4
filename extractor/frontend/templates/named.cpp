#include "extractor/frontend/templates/named.h"

#include "extractor/frontend/templates/unasked.h"
#include "extractor/frontend/unit/types.h"

#include <clang/Sema/Overload.h>
#include <clang/Sema/TemplateDeduction.h>

namespace metarel::extractor {
namespace {

using Functions = std::vector<clang::FunctionDecl*>;

/// The file need not know the containers that its templates are to take.
std::string includes_for(llvm::StringRef text) {
  std::string includes = "#include <cstddef>\n#include <cstdint>\n";
  for (const std::string type :
       {"vector", "array", "span", "pair", "complex", "deque", "list", "valarray"}) {
    if (text.contains("std::" + type + '<')) {
      includes += "#include <" + (type == "pair" ? "utility" : type) + ">\n";
    }
  }
  return includes;
}

void expect_end(clang::Parser& parser) {
  if (const clang::Token& token = parser.getCurToken(); token.isNot(clang::tok::semi)) {
    parser.Diag(token, clang::diag::err_expected) << "the end of the name";
  }
}

/// Values of the types in brackets.
std::vector<clang::Expr*> arguments_of(const std::string& parameters, Extender& extender) {
  clang::Parser& parser = extender.start_parsing("void" + parameters + ';');
  const clang::TypeResult parsed = parser.ParseTypeName();
  expect_end(parser);
  const auto* prototype =
      parsed.isUsable()
          ? clang::Sema::GetTypeFromParser(parsed.get())->getAs<clang::FunctionProtoType>()
          : nullptr;
  std::vector<clang::Expr*> arguments;
  for (unsigned at = 0; prototype != nullptr && at < prototype->getNumParams(); ++at) {
    const clang::QualType type = prototype->getParamType(at);
    arguments.push_back(new (extender.sema().Context) clang::OpaqueValueExpr(
        parser.getCurToken().getLocation(), type.getNonReferenceType(),
        type->isLValueReferenceType() ? clang::VK_LValue : clang::VK_XValue));
  }
  return arguments;
}

/// The one that a call with the name's parameters reaches, or else all that need no deduction.
Functions overloads_of(const clang::OverloadExpr& overloads, const InstantiationName& name,
                       Extender& extender) {
  clang::Sema& sema = extender.sema();
  const clang::SourceLocation place = overloads.getNameLoc();
  clang::TemplateArgumentListInfo stated;
  overloads.copyTemplateArgumentsInto(stated);
  const bool is_call = !name.parameters.empty();
  const auto arguments =
      is_call ? arguments_of(name.parameters, extender) : std::vector<clang::Expr*>();
  clang::OverloadCandidateSet candidates(place, clang::OverloadCandidateSet::CSK_Normal);
  Functions functions;
  for (clang::NamedDecl* found : overloads.decls()) {
    const auto access = clang::DeclAccessPair::make(found, clang::AS_public);
    auto* pattern = llvm::dyn_cast<clang::FunctionTemplateDecl>(found->getUnderlyingDecl());
    auto* function = llvm::dyn_cast<clang::FunctionDecl>(found->getUnderlyingDecl());
    if (pattern != nullptr && is_call) {
      sema.AddTemplateOverloadCandidate(pattern, access, &stated, arguments, candidates);
    } else if (clang::sema::TemplateDeductionInfo deduction(place);
               pattern != nullptr &&
               sema.DeduceTemplateArguments(pattern, &stated, function, deduction) ==
                   clang::TemplateDeductionResult::Success) {
      functions.push_back(function);
    } else if (pattern == nullptr && function != nullptr && !overloads.hasExplicitTemplateArgs()) {
      functions.push_back(function);
      sema.AddOverloadCandidate(function, access, arguments, candidates);
    }
  }
  if (clang::OverloadCandidate* best = nullptr; is_call) {
    return candidates.BestViableFunction(sema, place, best) == clang::OR_Success
               ? Functions{best->Function}
               : Functions{};
  }
  return functions;
}

/// A class, or the overloads of a function.
struct Meaning {
  clang::QualType type;
  Functions functions;
};

Meaning meaning_of(const InstantiationName& name, Extender& extender) {
  extender.declare(includes_for(name.text()));
  clang::Parser& reader = extender.start_parsing(name.name + ';');
  if (reader.TryAnnotateTypeOrScopeToken()) {
    return {};
  }
  if (reader.getCurToken().is(clang::tok::annot_typename)) {
    const clang::TypeResult type = reader.ParseTypeName();
    expect_end(reader);
    return {type.isUsable() && name.parameters.empty() ? clang::Sema::GetTypeFromParser(type.get())
                                                       : clang::QualType()};
  }
  // Only its address names a method without an object.
  clang::Parser& parser = extender.start_parsing('&' + name.name + ';');
  const auto* address = llvm::dyn_cast_if_present<clang::UnaryOperator>(
      extender.sema().CorrectDelayedTyposInExpr(parser.ParseExpression()).get());
  expect_end(parser);
  clang::Expr* named = address == nullptr ? nullptr : address->getSubExpr();
  if (const auto* overloads = llvm::dyn_cast_if_present<clang::OverloadExpr>(named)) {
    return {.functions = overloads_of(*overloads, name, extender)};
  }
  auto* single = llvm::dyn_cast_if_present<clang::DeclRefExpr>(named);
  return {.functions = single != nullptr && llvm::isa<clang::FunctionDecl>(single->getDecl())
                           ? Functions{single->getDecl()->getAsFunction()}
                           : Functions{}};
}

/// The first number type among its template arguments, or else `double`.
clang::QualType number_in(clang::QualType type, const clang::ASTContext& context) {
  for (const clang::TemplateArgument& argument : template_arguments_of(type)) {
    if (argument.getKind() == clang::TemplateArgument::Type && is_number(argument.getAsType())) {
      return argument.getAsType();
    }
  }
  return context.DoubleTy;
}

} // namespace

Instantiated instantiate(const InstantiationName& name, Extender& extender) {
  if (!extender.sema().getLangOpts().CPlusPlus) {
    return {};
  }
  Meaning meaning;
  if (auto error = extender.attempt([&] { meaning = meaning_of(name, extender); })) {
    return {.error = *error};
  }
  Instantiated instantiated;
  if (!meaning.type.isNull()) {
    instantiated.functions = instantiate_members(
        meaning.type, number_in(meaning.type, extender.sema().Context), extender);
  }
  for (clang::FunctionDecl* function : meaning.functions) {
    if (clang::FunctionDecl* code = define(*function, extender)) {
      instantiated.functions.push_back(code);
    }
  }
  for (const auto& [function, error] : extender.broken()) {
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
    if (llvm::is_contained(meaning.functions, function) ||
        (method != nullptr && !meaning.type.isNull() &&
         !function->isFunctionTemplateSpecialization() &&
         method->getParent() == meaning.type->getAsCXXRecordDecl())) {
      instantiated.error = instantiated.error.empty() ? error : instantiated.error;
    }
  }
  return instantiated;
}

} // namespace metarel::extractor
