#pragma once

#include "kernels/gram.h"
#include "model/features/recipe.h"
#include "model/learning/dataset.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

struct svm_node;

namespace metarel::model {

/// A trained SVM. A decision above zero speaks for the relation.
struct Machine {
  struct Support {
    std::uint32_t row = 0;
    double weight = 0;
  };
  std::vector<Support> supports;
  double bias = 0;
};

/// A mix of kernels between some rows of a dataset, in the form that libsvm reads. It serves every
/// relation and every fold within those rows, from any thread.
class KernelTable {
public:
  KernelTable(std::span<const kernels::GramMatrix> grams, const Mix& mix, const Rows& rows);
  KernelTable(const KernelTable&) = delete;
  KernelTable& operator=(const KernelTable&) = delete;
  ~KernelTable();

  /// A C-SVM in which both classes weigh the same. Nothing unless the rows have both.
  [[nodiscard]] std::optional<Machine> fit(const Task& task, const Rows& rows, double cost) const;
  [[nodiscard]] double similarity(std::uint32_t first, std::uint32_t second) const;
  [[nodiscard]] double decide(const Machine& machine, std::uint32_t row) const;

  [[nodiscard]] static std::size_t bytes_for(std::size_t rows);
  /// What each call of `fit` may take on top of that.
  static constexpr std::size_t cache_megabytes = 64;

private:
  [[nodiscard]] svm_node* line_of(std::uint32_t row) const;

  /// For each row of the dataset: its place in the table, from 1, or 0.
  std::vector<std::uint32_t> places_;
  std::size_t width_;
  std::unique_ptr<svm_node[]> nodes_;
};

} // namespace metarel::model
