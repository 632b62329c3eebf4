#pragma once

#include "extractor/frontend/adapters/recipes.h"
#include "extractor/frontend/adapters/visibility.h"

namespace metarel::extractor {

/// Adds adapters to a translation unit.
class Adapters {
public:
  struct Added {
    Adapter adapter;
    Visibility visibility;
    clang::FunctionDecl* code = nullptr;
  };

  Adapters(Extender& extender, const SourceFiles& files, llvm::ArrayRef<ObjectRule> rules);

  /// One for each function, with no code where it needs none or can get none. `symbols` are the
  /// functions'. It switches macros off.
  [[nodiscard]] std::vector<Added> add(llvm::ArrayRef<clang::FunctionDecl*> functions,
                                       llvm::ArrayRef<std::string> symbols);

  /// As `FrontendReport::rules` has them.
  [[nodiscard]] const std::map<std::string, std::string>& rules_met() const {
    return recipes_.rules_met;
  }

private:
  [[nodiscard]] std::optional<Script> script_for(const clang::FunctionDecl& function,
                                                 const std::string& symbol, bool is_exact);
  /// Null if it does not compile, or calls another overload.
  clang::FunctionDecl* compile(const Script& script, const clang::FunctionDecl& function);

  Extender& extender_;
  Recipes recipes_;
  VisibilityFinder visibility_;
};

} // namespace metarel::extractor
