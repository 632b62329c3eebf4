#include "extractor/frontend/unit/file_watch.h"

#include <clang/Lex/HeaderSearchOptions.h>

namespace metarel::extractor {

FileWatch::FileWatch(llvm::IntrusiveRefCntPtr<FileSystem> disk, const Replacements& replaced)
    : ProxyFileSystem(std::move(disk)), replaced_(replaced),
      directory_(ProxyFileSystem::getCurrentWorkingDirectory()) {
  for (const auto& [file, text] : replaced) {
    if (text) {
      replacements_.addFileNoOwn(file, 0, {*text, file});
    }
  }
}

FileWatch& FileWatch::install(clang::CompilerInstance& compiler, const FrontendRequest& request) {
  clang::FileManager& files = compiler.getFileManager();
  auto* const watch = new FileWatch(files.getVirtualFileSystemPtr(), request.replaced);
  files.setVirtualFileSystem(watch);
  // The compiler has already looked for these, and opened its main file.
  for (const auto& folder : compiler.getHeaderSearchOpts().UserEntries) {
    std::ignore = watch->status(folder.Path);
  }
  clang::SourceManager& sources = compiler.getSourceManager();
  const clang::OptionalFileEntryRef main = sources.getFileEntryRefForID(sources.getMainFileID());
  if (const auto found = request.replaced.find(watch->real(main->getName()));
      found != request.replaced.end() && found->second) {
    sources.overrideFileContents(*main, llvm::MemoryBufferRef(*found->second, main->getName()));
    sources.setMainFileID(sources.createFileID(*main, {}, clang::SrcMgr::C_User));
  }
  return *watch;
}

llvm::ErrorOr<llvm::vfs::Status> FileWatch::status(const llvm::Twine& path) {
  const std::string file = real(path);
  auto found = ProxyFileSystem::status(path);
  // A folder may have gone with its files.
  if (!file.empty() && (replaced_.contains(file) || !found)) {
    found = replacements_.status(file);
    found = found ? llvm::vfs::Status::copyWithNewName(*found, path) : found;
  }
  states_[whole(path)] = found ? Dependency::present : Dependency::absent;
  return found;
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
FileWatch::openFileForRead(const llvm::Twine& path) {
  const std::string file = real(path);
  auto opened = replaced_.contains(file)
                    ? llvm::vfs::File::getWithPath(replacements_.openFileForRead(file), path)
                    : ProxyFileSystem::openFileForRead(path);
  states_[whole(path)] = opened ? Dependency::present : Dependency::absent;
  return opened;
}

std::vector<Dependency> FileWatch::dependencies(const clang::SourceManager& sources) {
  for (const auto& [file, content] :
       llvm::make_range(sources.fileinfo_begin(), sources.fileinfo_end())) {
    if (const auto text = content->getBufferDataIfLoaded(); text && file.getName() != "<stdin>") {
      states_[whole(file.getName())] = Dependency::state_of(*text);
    }
  }
  std::vector<Dependency> all;
  all.reserve(states_.size());
  for (const auto& [path, state] : states_) {
    all.push_back({path, state});
  }
  return all;
}

std::string FileWatch::whole(const llvm::Twine& path) const {
  llvm::SmallString<256> text;
  path.toVector(text);
  std::ignore = makeAbsolute(text);
  return std::string(text);
}

std::string FileWatch::real(const llvm::Twine& path) const {
  std::error_code ignored;
  return replaced_.empty() ? "" : std::filesystem::weakly_canonical(whole(path), ignored).string();
}

} // namespace metarel::extractor
