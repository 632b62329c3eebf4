#pragma once

#include "extractor/project/compile/file_set.h"
#include "extractor/project/compile/symbol_index.h"

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace metarel::extractor {

/// Finds the sources that hold a definition only by way of a header or a macro. Many may include
/// that header, while a macro switches its definitions on in one.
class Includers {
public:
  using Chosen = std::set<std::filesystem::path>;

  Includers(FileSet& files, Outlines& outlines) : files_(files), outlines_(outlines) {}

  /// For each name that the index has, the likeliest sources to hold it: one at first, and twice
  /// as many each time that the name is still open.
  [[nodiscard]] Chosen likeliest(std::span<const Compilation> sources, const Names& names);

  /// For variables, and functions that macros define: the sources that may get more from a header
  /// than the files so far did.
  [[nodiscard]] Chosen possible(std::span<const Compilation> sources, const Names& names);

private:
  using HeadersByFile = std::map<std::string, std::vector<std::string>>;
  struct Inclusions {
    HeadersByFile direct;
    HeadersByFile all;
  };

  /// The real paths of what the source includes, directly or not and under any condition.
  [[nodiscard]] const std::vector<std::string>& headers_of(const Compilation& source);

  FileSet& files_;
  Outlines& outlines_;
  /// For each list of folders to search.
  std::map<std::vector<std::string>, Inclusions> inclusions_;
  /// For each file that was searched: the sources that include it, or are it.
  std::map<std::string, std::vector<std::filesystem::path>> includers_;
  SymbolIndex index_;
  /// How many sources have been compiled in search of each name.
  std::map<std::string, std::size_t> tried_;
};

} // namespace metarel::extractor
