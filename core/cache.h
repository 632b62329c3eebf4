#pragma once

#include "core/descriptor.h"
#include "core/hash.h"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace metarel {

/// Bytes by key, on disk and shared by all runs of one build of the program. Whatever goes wrong
/// with it is a miss: no operation fails, and none waits for another process.
class Cache {
public:
  /// What entries hold: a function's result, a worker's whole answer, or a compilation.
  enum class Shelf : std::uint8_t { result, answer, unit };

  /// In METAREL_CACHE_DIR, or else the user's folder for caches, with METAREL_CACHE_SIZE megabytes.
  /// Absent where the user has no such folder.
  [[nodiscard]] static std::optional<Cache> from_environment();
  /// One that forks share, and that ends with its last copy. A key has only one slot to go to.
  [[nodiscard]] static Cache in_memory(std::size_t slots);

  /// The same cache, for entries of that kind. All kinds share the limit on its size.
  [[nodiscard]] Cache on(Shelf shelf) const;

  [[nodiscard]] std::optional<std::string> find(Hash key) const;
  /// Makes room by dropping what has not been used for longest.
  void store(Hash key, std::string_view bytes) const;

private:
  Cache() = default;
  [[nodiscard]] std::filesystem::path path_of(Hash key) const;
  /// With its header, which may not fit. Empty if there is none.
  [[nodiscard]] std::string entry_at(Hash key) const;

  std::filesystem::path folder_;
  std::uintmax_t bucket_limit_ = 0;
  Hash program_ = 0;
  Shelf shelf_ = Shelf::result;
  /// A sparse file, in which each slot has a size and then an entry.
  std::shared_ptr<const Descriptor> memory_;
  std::size_t slots_ = 0;
};

/// Changes when the file is replaced or written. Absent where there is no such file.
[[nodiscard]] std::optional<Hash> file_identity(const std::filesystem::path& file);

} // namespace metarel
