#include "model/model_file.h"

#include "core/error.h"
#include "core/files.h"
#include "core/user_text.h"
#include "model/learning/resources.h"
#include "model/storage/model_json.h"

#include <fmt/format.h>

#include <algorithm>

namespace metarel::model {
namespace {

/// Later graphs show more of the code, and give each label and fact the meaning that it had there.
constexpr int oldest_graph_version = 2;

bool stays_below(const std::filesystem::path& path) {
  return path.is_relative() && path.has_filename() &&
         std::ranges::none_of(path, [](const std::filesystem::path& part) { return part == ".."; });
}

template <typename Parse> auto parse_model_file(const std::filesystem::path& path, Parse parse) {
  // The text, its tree and what that decodes to are held at once.
  const std::size_t most_bytes = usable_memory() / 3;
  if (std::error_code no_size; file_size(path, no_size) > most_bytes && !no_size) {
    refuse_as_too_large(path);
  }
  const std::string text = read_file(path, static_cast<unsigned>(most_bytes >> 20U) + 1);
  refuse_utf16(path, text);
  return within_memory(path, [&] { return parse(text, path.string()); });
}

} // namespace

KeptCorpus keep_corpus(const std::filesystem::path& folder) {
  KeptCorpus corpus;
  for (const std::filesystem::path& path : corpus_files(folder)) {
    corpus.files.push_back({path.generic_string(), read_file(folder / path)});
  }
  return corpus;
}

void save_model(const std::filesystem::path& path, const Model& model,
                std::span<const KeptCorpus> corpora) {
  write_file(path, model_to_json(model.data(), corpora));
}

Model load_model(const std::filesystem::path& path, int graph_version) {
  ModelData model = parse_model_file(path, model_from_json);
  if (model.graph_version > graph_version) {
    throw UserError(fmt::format("{} comes from a newer release of metarel, with graph version {} "
                                "where this one has {}. Upgrade metarel, or train the model again "
                                "with this release.",
                                path.string(), model.graph_version, graph_version));
  }
  if (model.graph_version < oldest_graph_version) {
    throw UserError(fmt::format("{0} was trained on graph version {1}, and this release has {2}. "
                                "Bring it up to date with `metarel train {0} -o NEW_MODEL`.",
                                path.string(), model.graph_version, graph_version));
  }
  return Model(std::make_shared<const ModelData>(std::move(model)));
}

std::vector<std::filesystem::path> restore_corpora(const std::filesystem::path& model_file,
                                                   const std::filesystem::path& folder) {
  const std::vector<KeptCorpus> corpora = parse_model_file(model_file, corpora_from_json);
  if (corpora.empty()) {
    throw UserError(fmt::format("{} does not keep its corpus. Name the corpus's folder instead.",
                                model_file.string()));
  }
  std::vector<std::filesystem::path> folders;
  for (const KeptCorpus& corpus : corpora) {
    folders.push_back(folder / fmt::format("corpus-{}", folders.size() + 1));
    for (const KeptCorpus::File& file : corpus.files) {
      if (!stays_below(file.path)) {
        throw UserError(fmt::format("{} is damaged: its file \"{}\" lies outside its corpus. Train "
                                    "from the corpus's folder instead.",
                                    model_file.string(), file.path));
      }
      write_file(folders.back() / file.path, file.content);
    }
  }
  return folders;
}

} // namespace metarel::model
