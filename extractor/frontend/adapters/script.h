#pragma once

#include "core/adapter.h"
#include "extractor/frontend/unit/types.h"

#include <llvm/ADT/SetVector.h>

#include <set>

namespace metarel::extractor {

using Passing = Adapter::Parameter::Passing;
using Use = Adapter::Use;
using UsedDeclarations = llvm::SetVector<const clang::NamedDecl*>;

/// Spells types so that any C++ compiler can read them, or the text of a C file too.
class Speller {
public:
  explicit Speller(const clang::ASTContext& unit);

  /// With an identifier, it is a declaration.
  std::string spell(QualType type, std::string identifier = "");
  /// With the namespaces and the class, and optionally the template arguments.
  std::string name_of(const clang::FunctionDecl& function, bool is_qualified, bool has_arguments);

  /// The functions, classes and enumerations that have been named.
  UsedDeclarations used;
  const clang::ASTContext& context;

private:
  void note(QualType type);

  clang::PrintingPolicy policy_;
};

/// An adapter while it is being written.
class Script : public Speller {
public:
  Script(const clang::ASTContext& unit, std::string symbol);

  [[nodiscard]] bool is_cpp() const { return context.getLangOpts().CPlusPlus != 0; }
  /// An identifier like the wish that hides nothing.
  std::string fresh(const std::string& wish);

  /// Returns its identifier. It gets one if it has none, and another name if its own is taken.
  std::string add(Adapter::Parameter parameter);
  /// The same for one of the user's types, which is handed on as it is.
  std::string add(Adapter::Parameter parameter, QualType type);

  void line(const std::string& statement) { adapter.body += indent_ + statement + '\n'; }
  /// `body` is given the index.
  void loop(const std::string& bound, llvm::function_ref<void(const std::string&)> body);

  Adapter adapter;
  /// It builds or reads something that a typed call could not.
  bool is_needed = false;
  /// The functions whose default arguments it counts on.
  std::set<const clang::Decl*> defaulted;
  /// The structs that no adapter looks into or copies.
  std::set<const clang::Decl*> handles;

private:
  std::set<std::string> identifiers_{"result"};
  std::vector<std::string> indices_;
  std::string indent_;
};

} // namespace metarel::extractor
