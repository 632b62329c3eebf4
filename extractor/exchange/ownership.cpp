#include "extractor/exchange/ownership.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <array>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 5> system_folders{
    "/usr/include", "/usr/local/include", "/usr/lib", "/usr/lib64", "/usr/local/lib"};

bool lies_within_any(const fs::path& file, const auto& places) {
  for (llvm::StringRef path = file.native(); path.contains('/'); path = path.rsplit('/').first) {
    if (llvm::is_contained(places, path.str())) {
      return true;
    }
  }
  return llvm::is_contained(places, "/");
}

} // namespace

bool has_header_name(const fs::path& file) {
  return llvm::is_contained(
      {"", ".h", ".hh", ".hpp", ".hxx", ".h++", ".H", ".inl", ".ipp", ".tcc", ".tpp", ".txx"},
      file.extension().native());
}

void Ownership::add_folder(const fs::path& folder) { places_.insert(folder); }

void Ownership::add_file(const fs::path& file) {
  // Each compiler is sent the places, so a project's sources must not be among them.
  if (standing_of(file, {}) != Standing::own) {
    places_.insert(file);
  }
}

void Ownership::add_umbrella(const fs::path& header) {
  // The neighbours of /usr/include/x.h are other libraries.
  const fs::path folder = header.parent_path();
  add_folder(llvm::is_contained(system_folders, folder.native()) ? folder / header.stem() : folder);
}

void Ownership::add_project_folder(const fs::path& folder) { project_folders_.insert(folder); }

Standing Ownership::standing_of(const fs::path& file, const Provenance& provenance) const {
  if (file == provenance.main_file || lies_within_any(file, places_)) {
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

} // namespace metarel::extractor
