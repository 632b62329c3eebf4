#include "extractor/project/compile/includers.h"

#include "core/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <tuple>
#include <unordered_set>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> files_included_by(const fs::path& file, const Outline& outline,
                                           const std::vector<std::string>& folders) {
  std::vector<std::string> files;
  for (const std::string& include : outline.includes) {
    const auto take_from = [&](const fs::path& folder) {
      std::error_code ignored;
      const fs::path path = folder / include.substr(1);
      const bool is_there = is_regular_file(path, ignored);
      if (is_there) {
        files.push_back(real_path_of(path));
      }
      return is_there;
    };
    if (!include.starts_with('"') || !take_from(file.parent_path())) {
      std::ignore = std::ranges::any_of(folders, take_from);
    }
  }
  return files;
}

} // namespace

Includers::Chosen Includers::likeliest(std::span<const Compilation> sources, const Names& names) {
  if (includers_.empty()) {
    for (const Compilation& source : sources) {
      includers_[source.input.real].push_back(source.input.real);
      for (const std::string& header : headers_of(source)) {
        includers_[header].push_back(source.input.real);
      }
    }
    for (const auto& [file, includers] : includers_) {
      index_.add(file, outlines_.of(file));
    }
  }
  std::set<fs::path> left;
  for (const Compilation& source : sources) {
    left.insert(source.input.real);
  }
  using Rank = std::tuple<std::size_t, bool, bool, bool, std::size_t, fs::path>;
  std::map<std::string, std::set<Rank>> candidates;
  for (const std::string& name : names) {
    for (const auto& [header, unexplained] : index_.find(name)) {
      for (const fs::path& file : includers_.at(*header)) {
        if (const Outline& outline = outlines_.of(file); left.contains(file)) {
          candidates[name].emplace(
              unexplained, outline.may_define_plain_functions(), !outline.configures_includes,
              file.stem() != fs::path(*header).stem(), steps_between(file, *header), file);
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
    return entry->second = is_new ? outlines_.mentions_any(header, names) : entry->second;
  };
  Chosen chosen;
  for (const Compilation& source : sources) {
    const Outline& outline = outlines_.of(source.input.real);
    const bool is_bare = !outline.may_define_plain_functions();
    if (std::ranges::any_of(headers_of(source), [&](const std::string& header) {
          return (is_bare && outlines_.of(header).is_opaque) ||
                 ((is_bare || outline.configures_includes || !seen.contains(header)) &&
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
  Inclusions& known = inclusions_[folders];
  const auto [entry, is_new] = known.all.try_emplace(source.input.real);
  std::unordered_set<std::string_view> seen{entry->first};
  for (std::vector pending(is_new ? 1 : 0, &entry->first); !pending.empty();) {
    const auto [direct, is_unread] = known.direct.try_emplace(*pending.back());
    pending.pop_back();
    if (is_unread) {
      direct->second = files_included_by(direct->first, outlines_.of(direct->first), folders);
    }
    for (const std::string& header : direct->second) {
      if (seen.insert(header).second) {
        entry->second.push_back(header);
        pending.push_back(&header);
      }
    }
  }
  return entry->second;
}

} // namespace metarel::extractor
