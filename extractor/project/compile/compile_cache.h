#pragma once

#include "core/cache.h"
#include "extractor/project/compile/compiler_call.h"
#include "extractor/project/link/compiled_file.h"

#include <optional>
#include <string>
#include <unordered_map>

namespace metarel::extractor {

/// Keeps what the compiler said to a call, for as long as each file that it read or missed stays as
/// it was. Several versions of a source can be there at once.
class CompileCache {
public:
  /// With no `store`, it keeps nothing. All three must outlive it.
  CompileCache(const Cache* store, const Ownership& ownership, const Replacements& replaced);

  [[nodiscard]] std::optional<CompilerOutput> find(const CompilerCall& call);
  /// Gives the output its identity, if it can be kept.
  void keep(const CompilerCall& call, CompilerOutput& output);

  /// The same for what indexing made of an output, by that identity.
  [[nodiscard]] std::optional<CompiledFile> find_indexed(Hash identity) const;
  void keep_indexed(const CompiledFile& file) const;

private:
  struct FileState {
    bool exists = false;
    /// Each is found on first use, the first together with `exists`.
    std::optional<Hash> content;
    std::optional<Hash> standing;
  };

  [[nodiscard]] Hash key_of(const CompilerCall& call) const;
  [[nodiscard]] Hash identity_of(Hash key, const std::vector<Dependency>& dependencies);
  [[nodiscard]] bool is_current(const Dependency& dependency);

  const Cache* store_;
  const Ownership& ownership_;
  const Replacements& replaced_;
  Hash surroundings_ = 0;
  std::unordered_map<std::string, FileState> files_;
};

} // namespace metarel::extractor
