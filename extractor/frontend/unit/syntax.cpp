#include "extractor/frontend/unit/syntax.h"

namespace metarel::extractor {

bool any_statement(const clang::Stmt* root, StatementTest test) {
  // A long sum is as deep as it is long, so there is no recursion.
  for (std::vector<const clang::Stmt*> pending{root}; !pending.empty();) {
    const clang::Stmt* next = pending.back();
    pending.pop_back();
    if (next == nullptr) {
      continue;
    }
    if (test(*next)) {
      return true;
    }
    const auto known = std::ssize(pending);
    pending.insert(pending.end(), next->child_begin(), next->child_end());
    std::reverse(pending.begin() + known, pending.end());
  }
  return false;
}

bool any_statement(const clang::FunctionDecl& function, StatementTest test) {
  const auto* constructor =
      llvm::dyn_cast_if_present<clang::CXXConstructorDecl>(function.getDefinition());
  return (constructor != nullptr &&
          llvm::any_of(constructor->inits(),
                       [&](const auto* one) { return any_statement(one->getInit(), test); })) ||
         any_statement(function.getBody(), test);
}

std::optional<unsigned> parameter_named_by(const clang::Expr* expression) {
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(expression->IgnoreParenCasts());
  const auto* parameter =
      name == nullptr ? nullptr : llvm::dyn_cast<clang::ParmVarDecl>(name->getDecl());
  return parameter == nullptr ? std::nullopt : std::optional(parameter->getFunctionScopeIndex());
}

} // namespace metarel::extractor
