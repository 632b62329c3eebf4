#pragma once

#include <filesystem>
#include <string_view>

namespace metarel::testing {

/// A new temporary folder that goes when the object does.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Writes a file below the folder and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view content);

private:
  std::filesystem::path path_;
};

} // namespace metarel::testing
