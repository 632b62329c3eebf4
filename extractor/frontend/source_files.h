#pragma once

#include "extractor/exchange/messages.h"

#include <clang/Lex/Preprocessor.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::extractor {

/// Follows the preprocessor, to know whose each file is and where its comments are.
class SourceFiles : public clang::PPCallbacks, public clang::CommentHandler {
public:
  struct File {
    std::filesystem::path real;
    Standing standing = Standing::own;
  };

  SourceFiles(const clang::SourceManager& sources, const FrontendRequest& request);

  void FileChanged(clang::SourceLocation place, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID previous) override;
  bool HandleComment(clang::Preprocessor& preprocessor, clang::SourceRange comment) override;

  /// The file that debug info names for the place.
  [[nodiscard]] const File& file_of(clang::SourceLocation place);
  [[nodiscard]] std::string comment_on(clang::SourceLocation name);
  [[nodiscard]] const Provenance& provenance() const { return provenance_; }

private:
  [[nodiscard]] std::filesystem::path resolved(llvm::StringRef name) const;

  const clang::SourceManager& sources_;
  const Ownership& ownership_;
  Provenance provenance_;
  /// By the address of the name.
  std::map<const char*, File> files_;
  std::map<clang::FileID, std::vector<std::string_view>> comments_;
};

} // namespace metarel::extractor
