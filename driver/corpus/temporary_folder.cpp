#include "driver/corpus/temporary_folder.h"

#include "core/error.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace metarel::driver {
namespace {

std::filesystem::path make_temporary_folder() {
  std::string name = std::filesystem::temp_directory_path() / "metarel-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw UserError(fmt::format("cannot make {}: {}. Set TMPDIR to a folder that you can write to.",
                                name, std::generic_category().message(errno)));
  }
  return name;
}

} // namespace

TemporaryFolder::TemporaryFolder() : TransientPath(make_temporary_folder()) {}

} // namespace metarel::driver
