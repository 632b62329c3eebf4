#include "driver/corpus/shard_file.h"

#include "core/files.h"
#include "core/hash.h"
#include "core/text.h"
#include "model/corpus/label_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace metarel::driver {

std::string shard_file_name(Shard shard) {
  return fmt::format("labels-{}-of-{}.shard", shard.index, shard.count);
}

/// One line of `FORMAT K N FINGERPRINT ROWS CHECKSUM`, then the table.
std::string shard_file_text(const LabelShard& shard) {
  return fmt::format("metarel-label-shard-1 {} {} {} {} {}\n{}", shard.stamp.shard.index,
                     shard.stamp.shard.count, shard.stamp.fingerprint, shard.row_count,
                     hash_text(shard.table), shard.table);
}

std::optional<LabelShard> read_shard_file(const std::filesystem::path& file) {
  const std::string text = read_file(file, model::most_table_mebibytes);
  const std::size_t header_size = text.find('\n') + 1;
  LabelShard shard{.stamp = {file.string()}, .table = text.substr(header_size)};
  std::string format;
  std::istringstream(text.substr(0, header_size)) >> format >> shard.stamp.shard.index >>
      shard.stamp.shard.count >> shard.stamp.fingerprint >> shard.row_count;
  return shard_file_text(shard) == text ? std::optional(std::move(shard)) : std::nullopt;
}

std::vector<std::filesystem::path> shard_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (matches_glob("labels-[0-9]*-of-[0-9]*.shard", entry.path().filename()) &&
        entry.is_regular_file(ignored)) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

} // namespace metarel::driver
