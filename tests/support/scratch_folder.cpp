#include "tests/support/scratch_folder.h"

#include "core/files.h"

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

namespace metarel::testing {

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "metarel-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), name);
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name,
                                           std::string_view content) {
  write_file(path_ / name, content);
  return path_ / name;
}

} // namespace metarel::testing
