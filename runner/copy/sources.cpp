#include "runner/copy/sources.h"

#include "core/paths.h"
#include "extractor/project/names/listing.h"

#include <llvm/IR/Module.h>

namespace metarel::runner {
namespace {

/// The installed library that a file is part of, such as /usr/include/boost.
std::optional<std::filesystem::path> installed_library_of(const std::filesystem::path& path) {
  for (const char* const root : {"/usr/include/x86_64-linux-gnu", "/usr/include",
                                 "/usr/local/include", "/usr/lib", "/usr/lib64"}) {
    if (lies_within(path, root) && path != root) {
      return root / *path.lexically_relative(root).begin();
    }
  }
  return std::nullopt;
}

} // namespace

Sources::Sources(const extractor::Unit& unit) {
  for (const Function& function : unit.functions()) {
    const llvm::Function* const code = unit.module().getFunction(function.symbol);
    if (code == nullptr || code->getSubprogram() == nullptr) {
      continue;
    }
    File& file = file_for(code->getSubprogram()->getFile());
    file.name = function.location.file;
    if (!file.own) {
      file.own = true;
      named_libraries_.insert(installed_library_of(file.path).value_or(file.path));
    }
  }
}

Sources::File& Sources::file_for(const llvm::DIFile* file) {
  File*& known = index_[file];
  if (known != nullptr) {
    return *known;
  }
  const std::filesystem::path path = file == nullptr ? "" : extractor::path_of(*file);
  // One file may be spelled in several ways.
  for (File& other : files_) {
    if (other.path == path) {
      return *(known = &other);
    }
  }
  const auto library = installed_library_of(path);
  const bool own = file != nullptr && file->getFilename() != added_file &&
                   (!library || named_libraries_.contains(*library));
  known = &files_.emplace_back(File{path, shown_path_of(path), own, std::nullopt});
  return *known;
}

bool Sources::is_own(const llvm::DIFile* file) { return file_for(file).own; }

const std::string& Sources::name_of(const llvm::DIFile* file) { return file_for(file).name; }

const SourceText& Sources::text_of(const llvm::DIFile* file) {
  File& known = file_for(file);
  return known.text ? *known.text : known.text.emplace(known.path);
}

std::string_view Sources::line_of(const llvm::DILocation& location) {
  return text_of(location.getFile()).line(location.getLine());
}

} // namespace metarel::runner
