#include "driver/corpus/corpus_writer.h"

#include "core/error.h"
#include "core/files.h"
#include "core/hash.h"
#include "core/paths.h"
#include "driver/corpus/shard_file.h"
#include "model/corpus/spreadsheet.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace metarel::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view record_name = ".metarel-written";
constexpr std::string_view record_heading = "file that metarel wrote,hash of its content\n";
/// How `label` has always begun its table.
constexpr std::string_view table_heading = "function,file,on,of,group,";

/// A file's name, and the hash of a content.
using Version = std::pair<std::string, std::string>;

Version version_of(const std::string& name, std::string_view content) {
  return {name, fmt::format("{:016x}", hash_text(content))};
}

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

/// Absent unless it is a regular file that no link leads to, as metarel makes no other kind.
std::optional<std::string> plain_content(const fs::path& folder, const fs::path& name) {
  const fs::path path = real_path_of(folder) / name;
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored) || real_path_of(path) != path) {
    return std::nullopt;
  }
  return read_file(folder / name);
}

std::optional<Version> present_version(const fs::path& folder, const std::string& name) {
  const std::optional<std::string> content = plain_content(folder, name);
  return content ? std::optional(version_of(name, *content)) : std::nullopt;
}

/// What a folder tells of the files that metarel wrote in it.
struct Provenance {
  std::set<Version> versions;
  std::vector<fs::path> records;
  /// Its table looks like one from a release that kept no record.
  bool predates_records = false;
};

Provenance provenance_of(const fs::path& folder) {
  Provenance provenance;
  const bool has_table = plain_content(folder, table_name).value_or("").starts_with(table_heading);
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    const std::string text =
        name.starts_with(record_name) ? plain_content(folder, name).value_or("") : "";
    if (text.starts_with(record_heading)) {
      provenance.records.push_back(entry.path());
      const model::Sheet sheet =
          model::parse_sheet(std::string_view(text).substr(record_heading.size()), ',');
      for (const model::Cells& cells : sheet.rows) {
        if (cells.size() == 2) {
          provenance.versions.emplace(cells[0], cells[1]);
        }
      }
    }
  }
  provenance.predates_records = has_table && provenance.records.empty();
  return provenance;
}

/// A shard's file has a checksum, and so needs no record. It vouches for its table too.
bool is_from_a_shard(const fs::path& folder, const Version& version) {
  return std::ranges::any_of(shard_files(folder), [&](const fs::path& file) {
    const bool is_itself = file.filename() == version.first;
    const std::optional<LabelShard> shard =
        is_itself || version.first == table_name ? read_shard_file(file) : std::nullopt;
    return shard && (is_itself || version_of(table_name, shard->table) == version);
  });
}

std::string text_of_record(const std::set<Version>& versions) {
  std::string text(record_heading);
  for (const auto& [name, hash] : versions) {
    text += model::format_row(model::Cells{name, hash});
  }
  return text;
}

std::string record_name_of(Shard shard) {
  return shard.count > 1 ? fmt::format("{}-{}-of-{}", record_name, shard.index, shard.count)
                         : std::string(record_name);
}

void require_room_for(const fs::path& path) {
  fs::path folder = fs::absolute(path).parent_path();
  while (!is_taken(folder) && folder.has_relative_path()) {
    folder = folder.parent_path();
  }
  std::error_code ignored;
  if (!fs::is_directory(folder, ignored) || access(folder.c_str(), W_OK | X_OK) != 0) {
    throw UserError(fmt::format(
        "cannot write {}: {} is not a folder that you can write to. Name another with -o.",
        path.string(), shown_path_of(folder)));
  }
}

[[noreturn]] void refuse_to_replace(std::span<const std::string> files, bool predates_records) {
  constexpr std::size_t most_named = 5;
  const bool is_one = files.size() == 1;
  throw UserError(fmt::format(
      "the corpus would replace {}{}, which {}. Name another folder with -o, or delete {}.",
      fmt::join(files.first(std::min(files.size(), most_named)), ", "),
      files.size() > most_named ? fmt::format(" and {} more", files.size() - most_named) : "",
      predates_records ? "may have been edited: the folder has no record of what metarel wrote"
      : is_one         ? "metarel did not write, or which was edited since"
                       : "metarel did not write, or which were edited since",
      is_one ? "that file" : "those files"));
}

/// What may be done in a folder.
struct Clearance {
  Provenance provenance;
  /// The files whose content is not there yet.
  std::vector<const CorpusFile*> changes;
};

Clearance clear_the_way(const fs::path& folder, Shard shard, std::span<const CorpusFile> files,
                        std::span<const std::string> pending) {
  struct Occupant {
    std::string name;
    std::optional<Version> version;
    bool is_pending = false;
  };
  Clearance clearance;
  std::vector<Occupant> occupants;
  const auto make_way = [&](const std::string& name, bool is_pending) {
    require_room_for(folder / name);
    if (is_taken(folder / name)) {
      occupants.push_back({name, present_version(folder, name), is_pending});
    }
  };
  for (const CorpusFile& file : files) {
    std::error_code ignored;
    const fs::path path = folder / file.name;
    if (fs::file_size(path, ignored) != file.content.size() || read_file(path) != file.content) {
      make_way(file.name, false);
      clearance.changes.push_back(&file);
    }
  }
  for (const std::string& name : pending) {
    make_way(name, true);
  }

  // A shard records a file before it writes it, so the records are read after the files.
  const fs::path record = folder / record_name_of(shard);
  const bool has_record = is_taken(record);
  clearance.provenance = provenance_of(folder);
  const Provenance& provenance = clearance.provenance;
  std::vector<std::string> in_the_way;
  if (has_record && std::ranges::count(provenance.records, record) == 0) {
    in_the_way.push_back(record);
  }
  for (const auto& [name, version, is_pending] : occupants) {
    // A run that repeats an earlier release's may give the same content. No shard gives its table.
    const bool may_stay =
        is_pending && provenance.predates_records && (shard.count == 1 || name != table_name);
    if (!version || !(may_stay || provenance.versions.contains(*version) ||
                      is_from_a_shard(folder, *version))) {
      in_the_way.push_back(folder / name);
    }
  }
  if (!in_the_way.empty()) {
    refuse_to_replace(in_the_way, provenance.predates_records);
  }
  return clearance;
}

/// Leaves one record, of the files as they are, and no shard.
void tidy_whole_corpus(const fs::path& folder, Provenance provenance) {
  for (const fs::path& file : shard_files(folder)) {
    if (!fs::is_symlink(file) && read_shard_file(file)) {
      fs::remove(file);
    }
  }
  std::erase_if(provenance.versions, [&](const Version& version) {
    return present_version(folder, version.first) != version;
  });
  write_file(folder / record_name, text_of_record(provenance.versions));
  for (const fs::path& record : provenance.records) {
    if (record.filename() != record_name) {
      fs::remove(record);
    }
  }
}

} // namespace

CorpusWriter::CorpusWriter(fs::path folder, Shard shard)
    : folder_(std::move(folder)), shard_(shard) {}

void CorpusWriter::check(std::span<const CorpusFile> files,
                         std::span<const std::string> pending) const {
  std::vector<std::string> all_pending{table_name};
  all_pending.insert(all_pending.end(), pending.begin(), pending.end());
  if (shard_.count > 1) {
    all_pending.push_back(shard_file_name(shard_));
  }
  clear_the_way(folder_, shard_, files, all_pending);
}

void CorpusWriter::write(std::vector<CorpusFile> code, const std::string& table,
                         const std::string& shard_text) const {
  // The table goes first: by it, a shard that starts later knows the folder for none of its inputs.
  // The shard's file goes last, as `merge` takes it to mean that the rest is there.
  std::vector<CorpusFile> files{{table_name, table}};
  std::ranges::move(code, std::back_inserter(files));
  if (shard_.count > 1) {
    files.push_back({shard_file_name(shard_), shard_text});
  }
  auto [provenance, changes] = clear_the_way(folder_, shard_, files, {});

  for (const CorpusFile* file : changes) {
    provenance.versions.insert(version_of(file->name, file->content));
  }
  // A file that had its content already may be the user's, unless all of it is an earlier corpus.
  if (provenance.predates_records) {
    for (const CorpusFile& file : files) {
      provenance.versions.insert(version_of(file.name, file.content));
    }
  }
  // With the old versions too, so that a run that is interrupted can be repeated.
  write_file(folder_ / record_name_of(shard_), text_of_record(provenance.versions));
  for (const CorpusFile* file : changes) {
    write_file(folder_ / file->name, file->content);
  }
  if (shard_.count == 1) {
    tidy_whole_corpus(folder_, std::move(provenance));
  }
}

} // namespace metarel::driver
