#pragma once

#include "core/descriptor.h"

#include <sys/types.h>

#include <filesystem>

namespace metarel::cli {

/// A new folder that goes when the object does, or when the program is ended in any way: a process
/// of its own waits for either. Make it before any thread starts. Throws `UserError`.
class TemporaryFolder {
public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder(TemporaryFolder&&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(TemporaryFolder&&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
  std::filesystem::path path_;
  Descriptor lifeline_;
  pid_t remover_ = 0;
};

} // namespace metarel::cli
