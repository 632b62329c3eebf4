#pragma once

#include "core/results.h"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace metarel::driver {

inline constexpr const char* table_name = "labels.csv";

struct CorpusFile {
  /// Relative to the corpus's folder.
  std::string name;
  std::string content;
};

/// Writes into a corpus's folder, and replaces only what metarel wrote there and nobody edited. A
/// hidden record in the folder tells which files those are. Each shard keeps a record of its own,
/// so that all may write to one folder at once, without a lock.
class CorpusWriter {
public:
  explicit CorpusWriter(std::filesystem::path folder, Shard shard = {});

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] Shard shard() const { return shard_; }

  /// Throws the `UserError` that `write` would, as far as that can be known: `pending` names the
  /// files whose content is still to be worked out.
  void check(std::span<const CorpusFile> files, std::span<const std::string> pending) const;

  /// Writes the code, the table and, for a shard, its file. A whole corpus takes the place of the
  /// shards in the folder. Throws `UserError`, with nothing changed, if a file is in the way.
  void write(std::vector<CorpusFile> code, const std::string& table,
             const std::string& shard_text = {}) const;

private:
  std::filesystem::path folder_;
  Shard shard_;
};

} // namespace metarel::driver
