#include "cli/storage/result_cache.h"

#include "cli/storage/relocation.h"
#include "cli/storage/serialise.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

#include <algorithm>

namespace metarel::cli {
namespace {

std::string text_or_nothing(const std::string& file) {
  try {
    std::error_code ignored;
    return std::filesystem::is_regular_file(file, ignored) ? read_file(file) : "";
  } catch (const UserError&) {
    return {};
  }
}

bool is_comment(std::string_view line) {
  return trim(line).starts_with("//") || trim(line).starts_with("/*");
}

} // namespace

ResultCache::ResultCache(Hash plan, std::span<const std::filesystem::path> libraries) {
  const std::optional<Hash> program = program_identity();
  if (!program) {
    return;
  }
  cache_ = Cache::from_environment();
  run_key_ = combine(plan, *program);
  for (const std::filesystem::path& library : libraries) {
    run_key_ =
        combine(combine(run_key_, hash_text(library.string())), file_identity(library).value_or(0));
  }
}

std::optional<FunctionResult> ResultCache::find(const Slot& slot, const Function& function) const {
  const std::optional<std::string> bytes = cache_->find(slot.key);
  if (!bytes) {
    return std::nullopt;
  }
  const auto entry = from_bytes<Entry>(*bytes);
  auto result = from_bytes<FunctionResult>(entry.result);
  if (!relocate(result, entry.spans, slot.spans)) {
    return std::nullopt;
  }
  result.function.location = function.location;
  result.function.last_line = function.last_line;
  return result;
}

void ResultCache::store(const Slot& slot, const FunctionResult& result) const {
  cache_->store(slot.key, to_bytes(Entry{slot.spans, to_bytes(result)}));
}

std::optional<ResultCache::Slot> ResultKeys::slot_for(const PreparedFunction& prepared) {
  if (!cache_.cache_) {
    return std::nullopt;
  }
  ResultCache::Slot slot{combine(cache_.run_key_, prepared.settings.hash()), {}};
  add(slot, prepared.function);
  for (const Function& peer : prepared.peers) {
    add(slot, peer);
  }
  return slot;
}

void ResultKeys::add(ResultCache::Slot& slot, Function function) {
  // The text counts beside the code, for the names of variables and the comments on mutants.
  for (extractor::SourceSpan& span : extractor::spans_reached(unit_.module(), function)) {
    slot.key = combine(slot.key, hash_of_text(span));
    slot.spans.push_back(std::move(span));
  }
  function.location.line = 0;
  function.last_line = 0;
  slot.key = combine(slot.key, hash_text(to_bytes(function)));
}

Hash ResultKeys::hash_of_text(const extractor::SourceSpan& span) {
  const auto [entry, is_new] = sources_.try_emplace(span.file);
  auto& [text, line_starts] = entry->second;
  if (is_new) {
    text = text_or_nothing(span.file);
    for (std::size_t start = 0; start < text.size();) {
      line_starts.push_back(start);
      start = std::min(text.find('\n', start), text.size()) + 1;
    }
    line_starts.push_back(text.size());
  }

  const auto content_of = [&source = entry->second](std::size_t line) {
    const std::size_t start = source.line_starts[line - 1];
    return std::string_view(source.text).substr(start, source.line_starts[line] - start);
  };
  Hash hash = hash_text(span.file);
  const std::size_t first = std::max(span.first_line, 1U);
  const std::size_t last = std::min<std::size_t>(span.last_line, line_starts.size() - 1);
  for (std::size_t line = first; line <= last; ++line) {
    hash = combine(hash, hash_text(content_of(line)));
  }
  // The comments directly above may silence the mutants of its first line.
  for (std::size_t line = first - 1; line > 0 && line < last && is_comment(content_of(line));
       --line) {
    if (content_of(line).find("metarel:") != std::string_view::npos) {
      hash = combine(hash, hash_text(content_of(line)));
    }
  }
  return hash;
}

} // namespace metarel::cli
