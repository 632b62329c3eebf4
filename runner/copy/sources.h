#pragma once

#include "core/source_text.h"
#include "extractor/project/unit.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace metarel::runner {

/// The files that debug info names: which are the user's, what to call them, and their text.
class Sources {
public:
  explicit Sources(const extractor::Unit& unit);

  /// False for system headers, unless the unit's own functions are from that library.
  [[nodiscard]] bool is_own(const llvm::DIFile* file);
  /// As `Location::file` has it.
  [[nodiscard]] const std::string& name_of(const llvm::DIFile* file);
  /// These two are empty where the file cannot be read.
  [[nodiscard]] const SourceText& text_of(const llvm::DIFile* file);
  [[nodiscard]] std::string_view line_of(const llvm::DILocation& location);

private:
  struct File {
    std::filesystem::path path;
    std::string name;
    bool own = false;
    std::optional<SourceText> text;
  };

  File& file_for(const llvm::DIFile* file);

  std::deque<File> files_;
  llvm::DenseMap<const llvm::DIFile*, File*> index_;
  std::set<std::filesystem::path> named_libraries_;
};

} // namespace metarel::runner
