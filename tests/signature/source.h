#pragma once

#include "extractor/project/unit.h"

#include <filesystem>
#include <string>
#include <vector>

namespace metarel::testing {

/// One source file, compiled by clang.
class Source {
public:
  explicit Source(const std::filesystem::path& file, const std::vector<std::string>& flags = {});

  [[nodiscard]] const std::vector<Function>& functions() const { return unit_.functions(); }
  /// With its signature, under the settings in the text of a `metarel.toml`.
  [[nodiscard]] Function infer(Function function, const std::string& settings = "") const;
  [[nodiscard]] Function infer(const std::string& name, const std::string& settings = "") const;

private:
  extractor::Unit unit_;
};

} // namespace metarel::testing
