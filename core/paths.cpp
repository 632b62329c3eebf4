#include "core/paths.h"

#include <algorithm>

namespace metarel {

namespace fs = std::filesystem;

fs::path real_path_of(const fs::path& path) {
  std::error_code error;
  const fs::path whole = fs::absolute(path, error);
  const fs::path real = fs::weakly_canonical(whole, error);
  const fs::path found = error ? whole.lexically_normal() : real;
  return found.has_filename() ? found : found.parent_path();
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::size_t steps_between(const fs::path& from, const fs::path& to) {
  const auto [up, down] = std::ranges::mismatch(from, to);
  return static_cast<std::size_t>(std::distance(up, from.end()) + std::distance(down, to.end()));
}

std::string shown_path_of(const fs::path& path) {
  const fs::path here = fs::current_path();
  return (lies_within(path, here) && here.has_relative_path() ? path.lexically_relative(here)
                                                              : path)
      .string();
}

} // namespace metarel
