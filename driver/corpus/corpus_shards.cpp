#include "driver/corpus/corpus_shards.h"

#include "driver/corpus/corpus_code.h"
#include "driver/corpus/shard_file.h"
#include "model/corpus/corpus_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace metarel::driver {

namespace fs = std::filesystem;

void write_corpus(const CorpusWriter& writer, std::vector<CorpusFile> code,
                  std::vector<model::LabelRow> rows, const Session& session,
                  const std::string& fingerprint) {
  std::ranges::stable_sort(
      rows, {}, [](const model::LabelRow& row) { return std::tie(row.file, row.function); });
  LabelShard shard{{{}, writer.shard(), fingerprint}, rows.size()};
  std::vector<std::string> ids = session.label_ids();
  std::erase_if(ids, [&](const std::string& id) {
    const auto has_it = [&](const model::LabelRow& row) { return row.labels.contains(id); };
    return session.catalogue.find(id) == nullptr && std::ranges::none_of(rows, has_it);
  });
  shard.table = model::format_labels({.relations = std::move(ids), .rows = std::move(rows)});
  writer.write(std::move(code), shard.table, shard_file_text(shard));
}

std::size_t join_corpus_shards(std::span<const fs::path> folders, const fs::path& destination,
                               const Session& session) {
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
      const std::optional<LabelShard> shard = read_shard_file(file);
      if (!shard) {
        throw UserError(fmt::format("{} is damaged, or from another release. Delete it, and label "
                                    "that shard again.",
                                    file.string()));
      }
      stamps.push_back(shard->stamp);
      if (shard->row_count > 0) {
        std::ranges::move(
            model::parse_labels(shard->table, file.string(), session.label_ids()).rows,
            std::back_inserter(rows));
      }
    }
  }
  require_one_whole_run(stamps);

  // Every shard holds all of the code.
  std::vector<CorpusFile> code;
  for (const fs::path& file : model::corpus_files(folders.front())) {
    if (file != table_name) {
      add_copy(code, folders.front() / file, destination, file);
    }
  }
  const std::size_t row_count = rows.size();
  write_corpus(CorpusWriter(destination), std::move(code), std::move(rows), session);
  return row_count;
}

} // namespace metarel::driver
