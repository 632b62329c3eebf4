#include "core/descriptor.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>

namespace metarel {

void Descriptor::close() {
  if (is_open()) {
    ::close(std::exchange(descriptor_, -1));
  }
}

bool Descriptor::read_all(std::string& content, std::size_t limit) const {
  std::array<char, 1U << 14U> chunk{};
  while (content.size() <= limit) {
    const ssize_t count = read(descriptor_, chunk.data(), chunk.size());
    if (count == 0) {
      return true;
    }
    if (count > 0) {
      content.append(chunk.data(), static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool Descriptor::write_all(std::string_view content) const {
  while (!content.empty()) {
    const ssize_t count = write(descriptor_, content.data(), content.size());
    if (count >= 0) {
      content.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

} // namespace metarel
