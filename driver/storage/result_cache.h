#pragma once

#include "core/cache.h"
#include "core/hash.h"
#include "core/results.h"
#include "core/source_text.h"
#include "extractor/project/unit.h"
#include "extractor/snapshot/source_spans.h"

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace metarel::driver {

/// Keeps each function's result under a key that does not change when definitions merely move.
class ResultCache {
public:
  struct Slot {
    Hash key = 0;
    /// Where the definitions that the function reaches are now.
    std::vector<extractor::SourceSpan> spans;
  };
  /// What is stored.
  struct Entry {
    std::vector<extractor::SourceSpan> spans;
    std::string result;
  };

  /// `plan` is a hash of what the run does to every function. With no `cache`, it keeps nothing.
  ResultCache(std::optional<Cache> cache, Hash plan,
              std::span<const std::filesystem::path> libraries);

  /// Of the plan and the machine.
  [[nodiscard]] Hash run_key() const { return run_key_; }
  /// With the lines of today's source.
  [[nodiscard]] std::optional<FunctionResult> find(const Slot& slot,
                                                   const Function& function) const;
  void store(const Slot& slot, const FunctionResult& result) const;

private:
  friend class ResultKeys;
  std::optional<Cache> cache_;
  Hash run_key_ = 0;
};

/// Finds the slots of one unit's functions. It reads each source file once.
class ResultKeys {
public:
  ResultKeys(const ResultCache& cache, const extractor::Unit& unit) : cache_(cache), unit_(unit) {}

  /// Absent where the cache keeps nothing.
  [[nodiscard]] std::optional<ResultCache::Slot> slot_for(Hash settings, const Function& function,
                                                          std::span<const Function> peers);

private:
  void add(ResultCache::Slot& slot, Function function);
  [[nodiscard]] Hash hash_of_text(const extractor::SourceSpan& span);

  const ResultCache& cache_;
  const extractor::Unit& unit_;
  std::map<std::string, SourceText> sources_;
};

} // namespace metarel::driver
