#pragma once

#include "extractor/frontend/adapters/script.h"
#include "extractor/frontend/unit/source_files.h"

namespace metarel::extractor {

/// Finds out how another file could see declarations of this one.
class VisibilityFinder {
public:
  VisibilityFinder(const clang::ASTContext& context, const SourceFiles& files)
      : context_(context), files_(files) {}

  /// For all that the script has named. It may come to name more.
  [[nodiscard]] Visibility of(Script& script);

private:
  /// The header that has as much of it as a call needs.
  [[nodiscard]] const SourceFiles::Header* header_of(const clang::NamedDecl& declaration) const;
  [[nodiscard]] bool is_self_contained(const clang::DeclContext& scope) const;

  const clang::ASTContext& context_;
  const SourceFiles& files_;
  std::optional<bool> may_enclose_;
};

} // namespace metarel::extractor
