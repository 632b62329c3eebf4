#pragma once

#include "kernels/key_index.h"
#include "model/features/recipe.h"
#include "model/learning/dataset.h"

#include <optional>
#include <span>
#include <vector>

namespace metarel::model {

/// A linear SVM: a weight for each feature of a table, and then the bias.
using Hyperplane = std::vector<double>;

/// The most frequent features of some rows of a dataset, in the form that liblinear reads. Its
/// memory grows with the rows, not with their square. Any thread may use it.
class SparseTable {
public:
  SparseTable(const Dataset& dataset, const Rows& rows, const Recipe& recipe, GraphKind graph,
              std::size_t most_features);
  SparseTable(const SparseTable&) = delete;
  SparseTable& operator=(const SparseTable&) = delete;
  ~SparseTable();

  /// Nothing unless the rows have both classes.
  [[nodiscard]] std::optional<Hyperplane> fit(const Task& task, const Rows& rows,
                                              double cost) const;
  [[nodiscard]] double decide(const Hyperplane& plane, std::uint32_t row) const;

  [[nodiscard]] std::span<const Hash> keys() const { return keys_.keys(); }
  /// What the table has multiplied the feature's values by.
  [[nodiscard]] float scale_of(std::size_t feature) const { return scales_[feature]; }
  /// How much of the row's features the table has, from 0 to 1.
  [[nodiscard]] double coverage_of(std::uint32_t row) const;
  [[nodiscard]] bool is_opaque(std::uint32_t row) const;

private:
  struct Line;

  void choose_features(const Dataset& dataset, const Rows& rows, const Recipe& recipe,
                       GraphKind graph, std::size_t most_features);

  kernels::KeyIndex keys_;
  std::vector<float> scales_;
  std::vector<Line> lines_;
};

} // namespace metarel::model
