#pragma once

#include "core/results.h"
#include "model/corpus/label_table.h"
#include "relations/catalogue.h"

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace metarel::cli {

/// Writes `labels.csv`, in an order that does not depend on that of `rows`' functions. A shard also
/// leaves its rows in a file of its own, so that all shards may write to one folder.
void write_labels(const std::filesystem::path& folder, std::vector<model::LabelRow> rows,
                  const relations::Catalogue& catalogue, Shard shard = {},
                  const std::string& fingerprint = {});

/// The files that shards of `label` have left in the folder, and that `merge` has not yet joined.
[[nodiscard]] std::vector<std::filesystem::path> shard_files(const std::filesystem::path& folder);

/// Writes the corpus that one run would have, and returns how many rows it has. Throws `UserError`
/// for a missing, repeated or mismatched shard.
std::size_t join_corpus_shards(std::span<const std::filesystem::path> folders,
                               const std::filesystem::path& destination,
                               const relations::Catalogue& catalogue);

} // namespace metarel::cli
