#pragma once

#include <clang/AST/Decl.h>

#include <map>
#include <set>

namespace metarel::extractor {

using Fields = std::set<const clang::FieldDecl*>;

/// What the text of a function, and of those that it calls, does to fields and parameters.
struct Effects {
  /// False where this file lacks its definition.
  bool is_known = false;
  Fields mentioned;
  /// A field is written too where what it points to is.
  Fields written;
  /// Those that get more than a constant.
  Fields derived;
  /// These are indices of its own parameters.
  std::set<unsigned> written_through;
  std::set<unsigned> indexed;
  /// The first thing that it does is to replace the whole value.
  std::set<unsigned> replaced;
  /// The integer constant that its last statement returns.
  std::optional<std::int64_t> final_status;
};

class EffectFinder {
public:
  const Effects& of(const clang::FunctionDecl& function);

private:
  std::map<const clang::FunctionDecl*, Effects> known_;
  int depth_ = 0;
};

} // namespace metarel::extractor
