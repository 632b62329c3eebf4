#pragma once

#include "core/descriptor.h"

#include <sys/types.h>

#include <filesystem>

namespace metarel {

/// Whatever lies at the path goes when the object does, or when the program is ended in any way: a
/// process of its own waits for that.
class TransientPath {
public:
  explicit TransientPath(std::filesystem::path path);
  TransientPath(const TransientPath&) = delete;
  TransientPath& operator=(const TransientPath&) = delete;
  ~TransientPath();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
  void remove() const;

  std::filesystem::path path_;
  Descriptor lifeline_;
  pid_t remover_ = 0;
};

} // namespace metarel
