#include "extractor/frontend/source_files.h"

#include "extractor/exchange/documentation.h"

namespace metarel::extractor {

SourceFiles::SourceFiles(const clang::SourceManager& sources, const FrontendRequest& request)
    : sources_(sources), ownership_(request.ownership),
      provenance_{request.main_file, {request.main_file}} {}

void SourceFiles::FileChanged(clang::SourceLocation place, FileChangeReason reason,
                              clang::SrcMgr::CharacteristicKind kind, clang::FileID /*previous*/) {
  if (reason == EnterFile && !clang::SrcMgr::isSystem(kind)) {
    const clang::OptionalFileEntryRef file =
        sources_.getFileEntryRefForID(sources_.getFileID(place));
    if (file && file->getName() != "<stdin>") {
      provenance_.user_files.insert(resolved(file->getName()));
    }
  }
}

bool SourceFiles::HandleComment(clang::Preprocessor& /*preprocessor*/, clang::SourceRange comment) {
  comments_[sources_.getFileID(comment.getBegin())].emplace_back(
      sources_.getCharacterData(comment.getBegin()), sources_.getCharacterData(comment.getEnd()));
  return false;
}

const SourceFiles::File& SourceFiles::file_of(clang::SourceLocation place) {
  const char* const name = sources_.getPresumedLoc(place).getFilename();
  const auto [entry, is_new] = files_.try_emplace(name);
  if (is_new) {
    entry->second.real = resolved(name);
    entry->second.standing = ownership_.standing_of(entry->second.real, provenance_);
  }
  return entry->second;
}

std::string SourceFiles::comment_on(clang::SourceLocation name) {
  const auto [file, offset] = sources_.getDecomposedExpansionLoc(name);
  return documentation_of(sources_.getBufferData(file), comments_[file], offset);
}

std::filesystem::path SourceFiles::resolved(llvm::StringRef name) const {
  llvm::SmallString<256> whole(name);
  sources_.getFileManager().makeAbsolutePath(whole);
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::string(whole), ignored);
}

} // namespace metarel::extractor
