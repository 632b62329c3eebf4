#include "extractor/frontend/unit/source_files.h"

#include "extractor/exchange/documentation.h"

namespace metarel::extractor {

SourceFiles::SourceFiles(const clang::SourceManager& sources, const FrontendRequest& request)
    : sources_(sources), ownership_(request.ownership),
      provenance_{request.main_file, {request.main_file}} {}

void SourceFiles::FileChanged(clang::SourceLocation place, FileChangeReason reason,
                              clang::SrcMgr::CharacteristicKind kind, clang::FileID /*previous*/) {
  const clang::FileID entered = sources_.getFileID(place);
  const clang::OptionalFileEntryRef file = sources_.getFileEntryRefForID(entered);
  if (reason != EnterFile || !file || file->getName() == "<stdin>") {
    return;
  }
  const bool is_system = clang::SrcMgr::isSystem(kind);
  const std::string real = is_system ? "" : resolved(file->getName());
  if (!is_system) {
    provenance_.user_files.insert(real);
  }
  if (entered != sources_.getMainFileID() && header_of(place) == nullptr &&
      (is_system || has_header_name(real))) {
    headers_[entered].spelling = is_system ? '<' + included_ + '>' : real;
  }
}

void SourceFiles::InclusionDirective(clang::SourceLocation hash, const clang::Token& /*word*/,
                                     llvm::StringRef name, bool is_angled,
                                     clang::CharSourceRange /*range*/,
                                     clang::OptionalFileEntryRef /*file*/,
                                     llvm::StringRef search_path, llvm::StringRef /*relative_path*/,
                                     const clang::Module* /*module*/, bool /*is_imported*/,
                                     clang::SrcMgr::CharacteristicKind kind) {
  included_ = name;
  const auto includer = sources_.getFileEntryRefForID(sources_.getFileID(hash));
  if (clang::SrcMgr::isSystem(kind) || search_path.empty() || !includer ||
      (!is_angled && search_path == includer->getDir().getName())) {
    return;
  }
  flagged_.emplace(search_path, name);
  if (const Header* header = header_of(hash)) {
    const_cast<Header*>(header)->flagged.emplace(search_path, name);
  }
}

const SourceFiles::Header* SourceFiles::header_of(clang::SourceLocation place) const {
  for (place = sources_.getExpansionLoc(place); place.isValid();) {
    const clang::FileID file = sources_.getFileID(place);
    if (const auto found = headers_.find(file); found != headers_.end()) {
      return &found->second;
    }
    place = sources_.getIncludeLoc(file);
  }
  return nullptr;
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

std::filesystem::path SourceFiles::resolved(llvm::StringRef name) {
  llvm::SmallString<256> whole(name);
  sources_.getFileManager().makeAbsolutePath(whole);
  const std::filesystem::path file = std::string(whole);
  std::error_code ignored;
  if (is_symlink(file, ignored)) {
    return weakly_canonical(file, ignored);
  }
  const auto [folder, is_new] = real_folders_.try_emplace(file.parent_path());
  if (is_new) {
    folder->second = weakly_canonical(folder->first, ignored);
  }
  return folder->second / file.filename();
}

} // namespace metarel::extractor
