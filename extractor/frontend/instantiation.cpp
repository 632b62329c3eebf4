#include "extractor/frontend/instantiation.h"

#include "extractor/frontend/definitions.h"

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

/// Those of its nested classes too.
void add_members(clang::QualType type, clang::Sema& sema, Functions& members) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr || !sema.isCompleteType(record->getLocation(), type)) {
    return;
  }
  for (clang::Decl* member : record->getDefinition()->decls()) {
    auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(member);
    clang::ConstraintSatisfaction constraints;
    if (method != nullptr && method->isUserProvided() &&
        (method->getTrailingRequiresClause() == nullptr ||
         (!sema.CheckFunctionConstraints(method, constraints) && constraints.IsSatisfied))) {
      members.push_back(method);
    } else if (const auto* inner = llvm::dyn_cast<clang::CXXRecordDecl>(member);
               inner != nullptr && !inner->isImplicit() && inner->isFirstDecl()) {
      add_members(sema.Context.getRecordType(inner), sema, members);
    }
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

/// What the name stands for, in groups that stand or fall together.
std::vector<Functions> meanings_of(const InstantiationName& name, Extender& extender) {
  extender.declare(includes_for(name.text()));
  clang::Parser& reader = extender.start_parsing(name.name + ';');
  if (reader.TryAnnotateTypeOrScopeToken()) {
    return {};
  }
  if (reader.getCurToken().is(clang::tok::annot_typename)) {
    const clang::TypeResult type = reader.ParseTypeName();
    expect_end(reader);
    Functions members;
    if (type.isUsable() && name.parameters.empty()) {
      add_members(clang::Sema::GetTypeFromParser(type.get()), extender.sema(), members);
    }
    return {members};
  }
  // Only its address names a method without an object.
  clang::Parser& parser = extender.start_parsing('&' + name.name + ';');
  const auto* address = llvm::dyn_cast_if_present<clang::UnaryOperator>(
      extender.sema().CorrectDelayedTyposInExpr(parser.ParseExpression()).get());
  expect_end(parser);
  clang::Expr* named = address == nullptr ? nullptr : address->getSubExpr();
  std::vector<Functions> meanings;
  if (const auto* overloads = llvm::dyn_cast_if_present<clang::OverloadExpr>(named)) {
    for (clang::FunctionDecl* function : overloads_of(*overloads, name, extender)) {
      meanings.push_back({function});
    }
  } else if (auto* single = llvm::dyn_cast_if_present<clang::DeclRefExpr>(named);
             single != nullptr && llvm::isa<clang::FunctionDecl>(single->getDecl())) {
    meanings.push_back({single->getDecl()->getAsFunction()});
  }
  return meanings;
}

void define(clang::FunctionDecl& function, clang::Sema& sema) {
  // `extern template` leaves the code to another file, which need not be an input.
  if (function.getTemplateSpecializationKind() == clang::TSK_ExplicitInstantiationDeclaration) {
    function.setTemplateSpecializationKind(clang::TSK_ImplicitInstantiation);
  }
  if (function.isImplicitlyInstantiable()) {
    sema.InstantiateFunctionDefinition(function.getLocation(), &function, true);
  }
}

} // namespace

Instantiated instantiate(const InstantiationName& name, Extender& extender) {
  if (!extender.sema().getLangOpts().CPlusPlus) {
    return {};
  }
  std::vector<Functions> meanings;
  if (auto error = extender.attempt(name.text(), [&] { meanings = meanings_of(name, extender); })) {
    return {.error = *error};
  }
  Instantiated instantiated;
  for (std::size_t at = 0; at < meanings.size(); ++at) {
    const auto error = extender.attempt(name.text() + '#' + std::to_string(at), [&] {
      llvm::for_each(meanings[at], [&](auto* function) { define(*function, extender.sema()); });
    });
    for (clang::FunctionDecl* function : meanings[at]) {
      if (clang::FunctionDecl* code = function->getDefinition();
          !error && code != nullptr && is_analysable(*code)) {
        instantiated.functions.push_back(code);
      }
    }
    if (error && instantiated.error.empty()) {
      instantiated.error = *error;
    }
  }
  return instantiated;
}

} // namespace metarel::extractor
