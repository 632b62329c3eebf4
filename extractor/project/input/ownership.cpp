#include "extractor/project/input/ownership.h"

#include "extractor/project/paths.h"

#include <algorithm>
#include <array>
#include <utility>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;

constexpr std::array system_folders{"/usr/include", "/usr/local/include", "/usr/lib", "/usr/lib64",
                                    "/usr/local/lib"};

template <class Folders> bool lies_within_any(const fs::path& file, const Folders& folders) {
  return std::ranges::any_of(folders,
                             [&](const auto& folder) { return lies_within(file, folder); });
}

/// Any other file that is included, such as a `.c` or an `.inc`, is part of the source.
bool has_header_name(const fs::path& file) {
  constexpr std::array further{"", ".inl", ".ipp", ".tcc", ".tpp", ".txx"};
  const std::optional<FileKind> kind = kind_by_extension(file);
  return kind ? is_header(*kind)
              : std::ranges::find(further, file.extension().string()) != further.end();
}

} // namespace

Ownership::Ownership(const Inputs& inputs) : folders_(inputs.folders) {
  for (const InputFile& input : inputs.files) {
    named_.emplace(input.real, input.shown);
  }
}

void Ownership::add_umbrella(const fs::path& header) {
  // The neighbours of /usr/include/x.h are other libraries.
  const fs::path folder = header.parent_path();
  const bool is_shared = std::ranges::find(system_folders, folder.string()) != system_folders.end();
  folders_.push_back(is_shared ? folder / header.stem() : folder);
}

void Ownership::add_project_folder(fs::path folder) {
  project_folders_.push_back(std::move(folder));
}

Standing Ownership::standing_of(const fs::path& file, const Provenance& provenance) const {
  if (file == provenance.main_file || named_.contains(file) || lies_within_any(file, folders_)) {
    return Standing::own;
  }
  if (lies_within_any(file, system_folders)) {
    return Standing::system;
  }
  if (!has_header_name(file)) {
    return Standing::own;
  }
  if (!provenance.user_files.empty() && !provenance.user_files.contains(file)) {
    return Standing::system;
  }
  return file.stem() == provenance.main_file.stem() || lies_within_any(file, project_folders_)
             ? Standing::own
             : Standing::borrowed;
}

std::string Ownership::shown_name_of(const fs::path& file) const {
  const auto named = named_.find(file);
  return named == named_.end() ? shown_path_of(file) : named->second;
}

} // namespace metarel::extractor
