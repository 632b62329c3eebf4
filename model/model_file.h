#pragma once

#include "model/corpus/corpus_folder.h"
#include "model/model.h"

#include <filesystem>
#include <span>
#include <vector>

namespace metarel::model {

/// The folder's `labels.csv`, sources, headers, IR, graphs and `metarel.toml`.
[[nodiscard]] KeptCorpus keep_corpus(const std::filesystem::path& folder);

/// Writes one JSON file. Throws `UserError`.
void save_model(const std::filesystem::path& path, const Model& model,
                std::span<const KeptCorpus> corpora = {});

/// Throws `UserError` for a file that is damaged, newer, or made for another graph version.
[[nodiscard]] Model load_model(const std::filesystem::path& path, int graph_version);

/// Writes the corpora that a model file keeps, whatever its graph version, each to a folder of its
/// own below `folder`, and returns those. This is how `metarel train OLD_MODEL -o NEW` migrates.
/// Throws `UserError` if the file keeps none.
[[nodiscard]] std::vector<std::filesystem::path>
restore_corpora(const std::filesystem::path& model_file, const std::filesystem::path& folder);

} // namespace metarel::model
