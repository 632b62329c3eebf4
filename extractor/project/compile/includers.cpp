#include "extractor/project/compile/includers.h"

#include "extractor/project/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <tuple>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;

bool only_includes(const Sketch& sketch) {
  return !sketch.defines_plain_functions() && !sketch.is_opaque;
}

} // namespace

Includers::Chosen Includers::likeliest(std::span<const Compilation> sources, const Names& names) {
  using Rank = std::tuple<bool, bool, bool, std::size_t, fs::path>;
  std::map<std::string, std::set<Rank>> candidates;
  for (const Compilation& source : sources) {
    const fs::path& file = source.input.real;
    const Sketch& sketch = sketches_.of(file);
    for (const std::string& header : headers_of(source)) {
      for (const std::string& name : sketches_.of(header).outlined) {
        if (names.contains(name)) {
          candidates[name].emplace(!only_includes(sketch), !sketch.configures_includes,
                                   file.stem() != fs::path(header).stem(),
                                   steps_between(file, header), file);
        }
      }
    }
  }
  Chosen chosen;
  for (const auto& [name, ranks] : candidates) {
    std::size_t& tried = tried_[name];
    const std::size_t count = std::min(tried + 1, ranks.size());
    std::transform(ranks.begin(), std::next(ranks.begin(), static_cast<std::ptrdiff_t>(count)),
                   std::inserter(chosen, chosen.end()),
                   [](const Rank& rank) { return std::get<fs::path>(rank); });
    tried += count;
  }
  return chosen;
}

Includers::Chosen Includers::possible(std::span<const Compilation> sources, const Names& names) {
  std::set<std::string_view> seen;
  for (const FileSet::Entry& entry : files_.entries()) {
    if (entry.compiled && entry.compilation.input.kind != FileKind::ir) {
      const std::vector<std::string>& headers = headers_of(entry.compilation);
      seen.insert(headers.begin(), headers.end());
    }
  }
  std::map<std::string_view, bool> mentions;
  const auto mentions_one = [&](const std::string& header) {
    const auto [entry, is_new] = mentions.try_emplace(header);
    return entry->second = is_new ? mentions_any(header, names) : entry->second;
  };
  Chosen chosen;
  for (const Compilation& source : sources) {
    const Sketch& sketch = sketches_.of(source.input.real);
    const bool is_bare = only_includes(sketch);
    if (std::ranges::any_of(headers_of(source), [&](const std::string& header) {
          return (is_bare && sketches_.of(header).is_opaque) ||
                 ((is_bare || sketch.configures_includes || !seen.contains(header)) &&
                  mentions_one(header));
        })) {
      chosen.insert(source.input.real);
    }
  }
  return chosen;
}

const std::vector<std::string>& Includers::headers_of(const Compilation& source) {
  std::vector<std::string> folders;
  bool is_folder = false;
  for (llvm::StringRef word :
       llvm::concat<const std::string>(source.build_flags, files_.user_flags())) {
    is_folder = is_folder || word.consume_front("-I") || word.consume_front("-iquote") ||
                word.consume_front("-isystem") || word.consume_front("-idirafter");
    if (is_folder && !word.empty()) {
      folders.push_back(source.directory / word.str());
      is_folder = false;
    }
  }
  folders.insert(folders.end(), {"/usr/local/include", "/usr/include"});
  return sketches_.headers_of(source.input.real, folders);
}

} // namespace metarel::extractor
