#pragma once

#include "analysis/evolution/table.h"
#include "engine/draw/random.h"

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

namespace metarel::analysis {

/// An index into a `GenePool`.
using GeneId = std::size_t;

/// Terms over a table's known columns, each with its values. A gene is one operation on earlier
/// ones, so breeding it costs one pass over the rows. No two have the same values, and as the short
/// ones come first, none is padded with parts that cancel.
class GenePool {
public:
  struct Gene {
    Eigen::ArrayXd values;
    /// Its operations and leaves.
    std::size_t size = 1;
    bool uses_result = false;
    /// It has a root, a logarithm or an exponential.
    bool is_transcendental = false;
    /// Null for a leaf, which is then `first` of the leaves.
    const char* operation = nullptr;
    GeneId first = 0;
    std::optional<GeneId> second;
  };

  /// The genes of the table's known columns come first, in their order.
  explicit GenePool(const Table& table);

  /// Adds children of the parents, with each other and with the plainest genes.
  void breed(std::span<const GeneId> parents, std::size_t count, engine::Random& random);
  /// None if it has no finite values, is too long, or is there already.
  std::optional<GeneId> add(const char* operation, GeneId first, std::optional<GeneId> second = {});

  [[nodiscard]] const Gene& operator[](GeneId id) const { return genes_[id]; }
  [[nodiscard]] std::size_t size() const { return genes_.size(); }
  /// The constant 1.
  [[nodiscard]] GeneId one() const { return leaves_.size() - 2; }
  [[nodiscard]] Term term_of(GeneId id) const;

private:
  std::vector<Term> leaves_;
  std::vector<Gene> genes_;
  std::size_t plain_genes_ = 0;
  std::unordered_set<Hash> seen_;
};

} // namespace metarel::analysis
