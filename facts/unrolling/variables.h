#pragma once

#include "core/signature.h"
#include "facts/unrolling/memory.h"

#include <optional>
#include <vector>

namespace llvm {
class Argument;
class Function;
} // namespace llvm

namespace metarel::facts {

/// Gives a signature's lengths small values, and its data symbols.
class Variables {
public:
  /// `function` is a normalised copy.
  Variables(Heap& heap, const Signature& signature, const llvm::Function& function);

  [[nodiscard]] Bits value_of(const llvm::Argument& argument);
  /// `content` is a number, or the address of an array's numbers.
  void record_output(VariableId id, const Bits& content, const Memory& memory);

private:
  void choose_lengths(double block);
  [[nodiscard]] std::size_t count(const Extent& extent) const;
  /// Between an element's place in memory and its place row by row.
  [[nodiscard]] std::int64_t reordered(VariableId id, std::int64_t place, bool to_memory) const;
  [[nodiscard]] Bits element(VariableId id, std::int64_t place, unsigned width);

  Heap& heap_;
  Formulas& formulas_;
  const Signature& signature_;
  /// The value of each variable that is not data, unless it stays a symbol too.
  std::vector<std::optional<double>> values_;
};

} // namespace metarel::facts
