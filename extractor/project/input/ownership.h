#pragma once

#include "extractor/project/input/inputs.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace metarel::extractor {

/// Whose the functions in a file are.
enum class Standing : std::uint8_t {
  /// All are analysed.
  own,
  /// Another header that is not the system's. Those that the user's code calls are analysed.
  borrowed,
  system,
};

/// What one compiled input was made from.
struct Provenance {
  /// The real path of its main source.
  std::filesystem::path main_file;
  /// The real paths of all that it read, apart from system headers. Empty for IR.
  std::set<std::filesystem::path> user_files;
};

/// Tells the user's code from the rest. All paths are real.
class Ownership {
public:
  explicit Ownership(const Inputs& inputs);

  /// The header defines nothing itself, so it stands for those beside and below it.
  void add_umbrella(const std::filesystem::path& header);
  /// The headers in it are the user's, unless they are included as system headers.
  void add_project_folder(std::filesystem::path folder);

  [[nodiscard]] Standing standing_of(const std::filesystem::path& file,
                                     const Provenance& provenance) const;
  /// As the user named it, if they did.
  [[nodiscard]] std::string shown_name_of(const std::filesystem::path& file) const;

private:
  std::map<std::filesystem::path, std::string> named_;
  std::vector<std::filesystem::path> folders_;
  std::vector<std::filesystem::path> project_folders_;
};

} // namespace metarel::extractor
