#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>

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

/// Any other file that is included, such as a `.c` or an `.inc`, is part of the source.
[[nodiscard]] bool has_header_name(const std::filesystem::path& file);

/// Tells the user's code from the rest. All paths are real.
class Ownership {
public:
  void add_folder(const std::filesystem::path& folder);
  void add_file(const std::filesystem::path& file);
  /// The header defines nothing itself, so it stands for those beside and below it.
  void add_umbrella(const std::filesystem::path& header);
  /// The headers in it are the user's, unless they are included as system headers.
  void add_project_folder(const std::filesystem::path& folder);

  [[nodiscard]] Standing standing_of(const std::filesystem::path& file,
                                     const Provenance& provenance) const;

  void serialize(auto& archive) { archive(places_, project_folders_); }

private:
  std::set<std::string> places_;
  std::set<std::string> project_folders_;
};

} // namespace metarel::extractor
