#pragma once

#include "driver/corpus/corpus_writer.h"
#include "driver/session/session.h"
#include "model/corpus/label_table.h"

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace metarel::driver {

/// Writes the code and `labels.csv`, whose order does not depend on that of `rows`' functions. A
/// shard also leaves its rows in a file of its own, so that all shards may write to one folder.
void write_corpus(const CorpusWriter& writer, std::vector<CorpusFile> code,
                  std::vector<model::LabelRow> rows, const Session& session,
                  const std::string& fingerprint = {});

/// Writes the corpus that one run would have, and returns how many rows it has. Throws `UserError`
/// for a missing, repeated or mismatched shard, and for a file of the user's that is in the way.
std::size_t join_corpus_shards(std::span<const std::filesystem::path> folders,
                               const std::filesystem::path& destination, const Session& session);

} // namespace metarel::driver
