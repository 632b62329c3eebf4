#pragma once

#include "extractor/exchange/messages.h"

#include <clang/Frontend/CompilerInstance.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <map>
#include <string>
#include <vector>

namespace metarel::extractor {

/// Stands between the compiler and the disk. It shows the replaced files as the request has them,
/// and notes each file that is looked for.
class FileWatch : public llvm::vfs::ProxyFileSystem {
public:
  /// Call it before the preprocessor starts. The compiler owns the result.
  static FileWatch& install(clang::CompilerInstance& compiler, const FrontendRequest& request);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override;
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override { return directory_; }

  [[nodiscard]] std::vector<Dependency> dependencies(const clang::SourceManager& sources);

private:
  FileWatch(llvm::IntrusiveRefCntPtr<FileSystem> disk, const Replacements& replaced);

  [[nodiscard]] std::string whole(const llvm::Twine& path) const;
  /// Empty where nothing is replaced, as it takes many system calls to find.
  [[nodiscard]] std::string real(const llvm::Twine& path) const;

  const Replacements& replaced_;
  /// Asked for with each file.
  llvm::ErrorOr<std::string> directory_;
  llvm::vfs::InMemoryFileSystem replacements_;
  std::map<std::string, Hash> states_;
};

} // namespace metarel::extractor
