#pragma once

#include "extractor/project/input/flags.h"
#include "extractor/project/input/inputs.h"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace metarel::extractor {

/// Finds a header for which the flags name no folder: among the inputs, or among those that only
/// gcc brings along.
class HeaderSearch {
public:
  explicit HeaderSearch(std::span<const InputFile> inputs);

  /// The flags that supply the header which the compiler's messages miss. Nothing if there is no
  /// such header, or if several are equally near to the source.
  [[nodiscard]] Flags flags_for(const std::string& diagnostics,
                                const std::filesystem::path& source) const;

private:
  std::vector<std::string> headers_;
};

} // namespace metarel::extractor
