#pragma once

#include <clang/AST/DeclCXX.h>
#include <clang/AST/Expr.h>

// Searches in the text of a function.
namespace metarel::extractor {

using StatementTest = llvm::function_ref<bool(const clang::Stmt&)>;

/// Whether it or a part of it passes the test. Parts come in the order of the text.
bool any_statement(const clang::Stmt* root, StatementTest test);
/// The same for a function's initialisers and body, if this file has them.
bool any_statement(const clang::FunctionDecl& function, StatementTest test);

/// Which parameter of its function the expression names, if any. An index holds for every
/// declaration of that function.
[[nodiscard]] std::optional<unsigned> parameter_named_by(const clang::Expr* expression);

/// Empty for an operator or a constructor.
[[nodiscard]] inline llvm::StringRef plain_name_of(const clang::NamedDecl& declaration) {
  return declaration.getIdentifier() == nullptr ? "" : declaration.getName();
}

} // namespace metarel::extractor
