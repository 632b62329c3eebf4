#pragma once

#include "core/mutant.h"
#include "runner/copy/module_copy.h"

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace metarel::runner {

/// Puts mutants into functions, each behind a test of `CallState::mutant`. One change to the source
/// is one mutant, even where a macro or a template made several copies of its code.
class Mutator {
public:
  Mutator(Sources& sources, bool with_repairs) : sources_(sources), with_repairs_(with_repairs) {}

  /// The function's mutants in source order, as indices that may repeat. It is changed only the
  /// first time, and only if it is the user's own.
  std::span<const std::uint32_t> mutate(const CopiedFunction& function);

  /// See `add_bypass`.
  void add_bypasses(llvm::Module& module) const;

  [[nodiscard]] std::vector<Mutant> take_mutants() { return std::move(mutants_); }

private:
  Sources& sources_;
  bool with_repairs_;
  std::size_t repairs_ = 0;
  std::vector<Mutant> mutants_;
  std::map<std::pair<Location, std::string>, std::uint32_t> indices_;
  std::map<const llvm::Function*, std::vector<std::uint32_t>> done_;
};

} // namespace metarel::runner
