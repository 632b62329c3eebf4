#include "cli/corpus/corpus_shards.h"

#include "cli/corpus/corpus_code.h"
#include "cli/pipeline/shards.h"
#include "core/files.h"
#include "core/hash.h"
#include "model/corpus/corpus_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <tuple>

namespace metarel::cli {
namespace {

namespace fs = std::filesystem;

/// A shard's file is one line of `FORMAT K N FINGERPRINT ROWS CHECKSUM`, then its `labels.csv`.
constexpr std::string_view shard_format = "metarel-label-shard-1";
constexpr std::string_view shard_extension = ".shard";

ShardStamp read_shard_file(const fs::path& file, const relations::Catalogue& catalogue,
                           std::vector<model::LabelRow>& rows) {
  const std::string text = read_file(file);
  const std::size_t header_size = text.find('\n') + 1;
  const std::string table = text.substr(header_size);
  ShardStamp stamp{file.string()};
  std::string format;
  std::size_t row_count = 0;
  Hash checksum = 0;
  std::istringstream header(text.substr(0, header_size));
  header >> format >> stamp.shard.index >> stamp.shard.count >> stamp.fingerprint >> row_count >>
      checksum;
  if (!header || format != shard_format || checksum != hash_text(table)) {
    throw UserError(fmt::format("{} is damaged, or from another release. Label that shard again.",
                                file.string()));
  }
  if (row_count > 0) {
    std::ranges::move(model::parse_labels(table, file.string(), catalogue.ids()).rows,
                      std::back_inserter(rows));
  }
  return stamp;
}

} // namespace

void write_labels(const fs::path& folder, std::vector<model::LabelRow> rows,
                  const relations::Catalogue& catalogue, Shard shard,
                  const std::string& fingerprint) {
  std::ranges::stable_sort(
      rows, {}, [](const model::LabelRow& row) { return std::tie(row.file, row.function); });
  const std::size_t row_count = rows.size();
  const std::string table =
      model::format_labels({.relations = catalogue.ids(), .rows = std::move(rows)});
  write_file(folder / "labels.csv", table);
  if (shard.count > 1) {
    write_file(folder / fmt::format("labels-{}-of-{}{}", shard.index, shard.count, shard_extension),
               fmt::format("{} {} {} {} {} {}\n{}", shard_format, shard.index, shard.count,
                           fingerprint, row_count, hash_text(table), table));
  } else {
    for (const fs::path& joined : shard_files(folder)) {
      fs::remove(joined);
    }
  }
}

std::vector<fs::path> shard_files(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == shard_extension &&
        entry.path().filename().native().starts_with("labels-")) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

std::size_t join_corpus_shards(std::span<const fs::path> folders, const fs::path& destination,
                               const relations::Catalogue& catalogue) {
  std::vector<ShardStamp> stamps;
  std::vector<model::LabelRow> rows;
  for (const fs::path& folder : folders) {
    const std::vector<fs::path> files = shard_files(folder);
    if (files.empty()) {
      throw UserError(fmt::format("{} holds no shard of a corpus. Name the folders that "
                                  "`metarel label --shard K/N` wrote.",
                                  folder.string()));
    }
    for (const fs::path& file : files) {
      stamps.push_back(read_shard_file(file, catalogue, rows));
    }
  }
  require_one_whole_run(stamps);

  // Every shard holds all of the code.
  for (const fs::path& file : model::corpus_files(folders.front())) {
    if (file != "labels.csv") {
      copy_into_corpus(folders.front() / file, destination / file);
    }
  }
  const std::size_t row_count = rows.size();
  write_labels(destination, std::move(rows), catalogue);
  return row_count;
}

} // namespace metarel::cli
