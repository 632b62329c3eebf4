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

  /// A header that the source itself includes.
  struct Header {
    /// As `Visibility::headers` has it.
    std::string spelling;
    /// The names of those within it that only a flag leads to, by the flag's folder.
    std::map<std::string, std::string> flagged;
  };

  SourceFiles(const clang::SourceManager& sources, const FrontendRequest& request);

  void FileChanged(clang::SourceLocation place, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID previous) override;
  void InclusionDirective(clang::SourceLocation hash, const clang::Token& word,
                          llvm::StringRef name, bool is_angled, clang::CharSourceRange range,
                          clang::OptionalFileEntryRef file, llvm::StringRef search_path,
                          llvm::StringRef relative_path, const clang::Module* module,
                          bool is_imported, clang::SrcMgr::CharacteristicKind kind) override;
  bool HandleComment(clang::Preprocessor& preprocessor, clang::SourceRange comment) override;

  /// The file that debug info names for the place.
  [[nodiscard]] const File& file_of(clang::SourceLocation place);
  [[nodiscard]] std::string comment_on(clang::SourceLocation name);
  /// The one through which the place came in. Null for a place in the source itself.
  [[nodiscard]] const Header* header_of(clang::SourceLocation place) const;
  [[nodiscard]] const std::map<clang::FileID, Header>& headers() const { return headers_; }
  /// Like `Header::flagged`, for the whole source.
  [[nodiscard]] const std::map<std::string, std::string>& flagged() const { return flagged_; }
  [[nodiscard]] const Provenance& provenance() const { return provenance_; }

private:
  [[nodiscard]] std::filesystem::path resolved(llvm::StringRef name);

  const clang::SourceManager& sources_;
  const Ownership& ownership_;
  Provenance provenance_;
  /// By the address of the name.
  std::map<const char*, File> files_;
  std::map<clang::FileID, std::vector<std::string_view>> comments_;
  std::map<clang::FileID, Header> headers_;
  std::map<std::string, std::string> flagged_;
  /// The name in the latest `#include`.
  std::string included_;
  /// Each takes a system call for every part of its path.
  std::map<std::filesystem::path, std::filesystem::path> real_folders_;
};

} // namespace metarel::extractor
