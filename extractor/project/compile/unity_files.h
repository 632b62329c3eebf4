#pragma once

#include "extractor/project/compile/file_set.h"

#include <filesystem>
#include <vector>

namespace metarel::extractor {

/// The files in which a unity build joins its sources. The work list has both them and the sources.
class UnityFiles {
public:
  /// Leaves one of the two in the list: the unity file if it is an input, and else its sources.
  void take_from(WorkList& work);

  /// Compiles a unity file in place of each input that counts on the sources before it.
  void add_needed(FileSet& files, Outlines& outlines);

  /// Whether such a unity file has brought along that source, which is not what it stands for.
  [[nodiscard]] bool is_bystander(const Compilation& compilation,
                                  const std::filesystem::path& source) const;

private:
  struct Unity {
    Compilation compilation;
    std::vector<std::filesystem::path> sources;
    /// The inputs in whose place it is compiled.
    std::vector<std::filesystem::path> stands_for;
  };

  std::vector<Unity> spare_;
};

} // namespace metarel::extractor
