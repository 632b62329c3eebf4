#pragma once

#include "core/hash.h"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace metarel::model {

/// A corpus as a model file keeps it, so that a release with other graphs can train it again.
struct KeptCorpus {
  struct File {
    /// Relative to the corpus's folder.
    std::string path;
    std::string content;
  };
  std::vector<File> files;
};

/// The folder's table, sources, headers, IR, graphs and settings: relative to it, and sorted.
[[nodiscard]] std::vector<std::filesystem::path> corpus_files(const std::filesystem::path& folder);

/// A hash of the folders' code and graphs. It ignores labels, and the files' names, places and
/// order, so a labelled copy of some sources has the hash of those sources.
[[nodiscard]] Hash hash_corpora(std::span<const std::filesystem::path> folders);

} // namespace metarel::model
