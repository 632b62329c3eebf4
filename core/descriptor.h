#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace metarel {

/// Owns a POSIX file descriptor. Operations that fail return false and leave the cause in `errno`.
class Descriptor {
public:
  Descriptor() = default;
  explicit Descriptor(int descriptor) : descriptor_(descriptor) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor(Descriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Descriptor& operator=(const Descriptor&) = delete;
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Descriptor() { close(); }

  [[nodiscard]] int get() const { return descriptor_; }
  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
  void close();

  /// Appends everything up to the end of the file, but stops once `content` is beyond the limit.
  [[nodiscard]] bool read_all(std::string& content, std::size_t limit = std::string::npos) const;
  [[nodiscard]] bool write_all(std::string_view content) const;

private:
  int descriptor_ = -1;
};

} // namespace metarel
