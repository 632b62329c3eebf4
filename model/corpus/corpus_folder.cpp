#include "model/corpus/corpus_folder.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

#include <algorithm>
#include <set>

namespace metarel::model {
namespace {

bool holds_code(const std::filesystem::path& path) {
  constexpr std::string_view extensions =
      ".c .cc .cpp .cxx .c++ .h .hh .hpp .hxx .inc .inl .ipp .tcc .ll .bc .o .dot";
  return is_in_list(lower_case(path.extension().string()), extensions);
}

} // namespace

std::vector<std::filesystem::path> corpus_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  try {
    for (auto entry = std::filesystem::recursive_directory_iterator(folder); entry != end(entry);
         ++entry) {
      const std::string name = lower_case(entry->path().filename().string());
      if (name.starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file() &&
                 (holds_code(name) || name == "labels.csv" || name == "metarel.toml")) {
        paths.push_back(entry->path().lexically_relative(folder));
      }
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw UserError("cannot read the corpus " + folder.string() + ": " + error.code().message());
  }
  std::ranges::sort(paths);
  return paths;
}

Hash hash_corpora(std::span<const std::filesystem::path> folders) {
  std::set<Hash> contents;
  for (const std::filesystem::path& folder : folders) {
    for (const std::filesystem::path& path : corpus_files(folder)) {
      if (holds_code(path)) {
        contents.insert(hash_text(read_file(folder / path)));
      }
    }
  }
  Hash hash = 0;
  for (const Hash content : contents) {
    hash = combine(hash, content);
  }
  return hash;
}

} // namespace metarel::model
