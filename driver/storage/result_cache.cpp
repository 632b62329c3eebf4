#include "driver/storage/result_cache.h"

#include "core/files.h"
#include "core/text.h"
#include "driver/storage/relocation.h"
#include "driver/storage/serialise.h"
#include "runner/libraries.h"

#include <cpuid.h>
#include <link.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>

namespace metarel::driver {
namespace {

/// libm and many other libraries choose their code by its features.
Hash hash_of_processor() {
  std::array<unsigned, 4> basic{};
  std::array<unsigned, 4> extended{};
  __get_cpuid(1, basic.data(), &basic[1], &basic[2], &basic[3]);
  __get_cpuid_count(7, 0, extended.data(), &extended[1], &extended[2], &extended[3]);
  return combine(combine(combine(basic[2], basic[3]), extended[1]), extended[2]);
}

/// The user's code calls the C and C++ runtimes that metarel itself has loaded.
Hash hash_of_runtimes() {
  Hash hash = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* so_far) {
        Hash& all = *static_cast<Hash*>(so_far);
        all = combine(all, file_identity(object->dlpi_name).value_or(0));
        return 0;
      },
      &hash);
  return hash;
}

/// All that running code here depends on, apart from that code.
Hash hash_of_machine(std::span<const std::filesystem::path> libraries) {
  Hash hash = combine(hash_of_processor(), hash_of_runtimes());
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    getrlimit(resource, &limit);
    hash = combine(hash, limit.rlim_cur);
  }
  // By content, as a rebuild may keep a library's size and time stamp.
  for (const std::filesystem::path& library : runner::with_dependencies(libraries)) {
    hash = combine(hash, std::hash<std::string>{}(read_file(library)));
  }
  return hash;
}

bool is_comment(std::string_view line) {
  return trim(line).starts_with("//") || trim(line).starts_with("/*");
}

} // namespace

ResultCache::ResultCache(std::optional<Cache> cache, Hash plan,
                         std::span<const std::filesystem::path> libraries)
    : cache_(std::move(cache)), run_key_(cache_ ? combine(plan, hash_of_machine(libraries)) : 0) {}

std::optional<FunctionResult> ResultCache::find(const Slot& slot, const Function& function) const {
  const std::optional<std::string> bytes = cache_->find(slot.key);
  if (!bytes) {
    return std::nullopt;
  }
  const auto entry = from_bytes<Entry>(*bytes);
  auto result = from_bytes<FunctionResult>(entry.result);
  result.function.location = {};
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

std::optional<ResultCache::Slot> ResultKeys::slot_for(Hash settings, const Function& function,
                                                      std::span<const Function> peers) {
  if (!cache_.cache_) {
    return std::nullopt;
  }
  ResultCache::Slot slot{combine(cache_.run_key_, settings), {}};
  add(slot, function);
  for (const Function& peer : peers) {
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
  // Entries are numbered in the order of their file.
  function.entry.clear();
  slot.key = combine(slot.key, hash_text(to_bytes(function)));
}

Hash ResultKeys::hash_of_text(const extractor::SourceSpan& span) {
  const SourceText& source = sources_.try_emplace(span.file, span.file).first->second;
  Hash hash = hash_text(span.file);
  const std::size_t first = std::max(span.first_line, 1U);
  const std::size_t last = std::min<std::size_t>(span.last_line, source.line_count());
  for (std::size_t line = first; line <= last; ++line) {
    // A mutant's edit counts bytes, those of line endings too.
    hash = combine(hash + source.start_of(line) - source.start_of(first),
                   hash_text(source.line(line)));
  }
  // The comments directly above may silence the mutants of its first line.
  for (std::size_t line = first - 1; line > 0 && line < last && is_comment(source.line(line));
       --line) {
    if (source.line(line).find("metarel:") != std::string_view::npos) {
      hash = combine(hash, hash_text(source.line(line)));
    }
  }
  return hash;
}

} // namespace metarel::driver
