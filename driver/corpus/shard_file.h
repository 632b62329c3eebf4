#pragma once

#include "driver/session/shards.h"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace metarel::driver {

/// What one shard of `label` leaves for `merge`, in a file of its own.
struct LabelShard {
  ShardStamp stamp;
  std::size_t row_count = 0;
  /// The text of its `labels.csv`.
  std::string table;
};

[[nodiscard]] std::string shard_file_name(Shard shard);
[[nodiscard]] std::string shard_file_text(const LabelShard& shard);

/// Absent if the file was damaged or edited, or is none of metarel's.
[[nodiscard]] std::optional<LabelShard> read_shard_file(const std::filesystem::path& file);

/// The files that shards have left in the folder, and that `merge` has not yet joined.
[[nodiscard]] std::vector<std::filesystem::path> shard_files(const std::filesystem::path& folder);

} // namespace metarel::driver
