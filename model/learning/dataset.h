#pragma once

#include "model/features/example.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace metarel::model {

/// Indices of a dataset's rows, in ascending order.
using Rows = std::vector<std::uint32_t>;

enum class Label : std::uint8_t { unknown, fails, holds };

/// One relation to learn.
struct Task {
  std::string relation;
  /// One for each row.
  std::vector<Label> labels;
  /// The rows by which tuning judges a setting. Empty for all.
  std::vector<bool> judged;

  [[nodiscard]] std::size_t count(Label label, const Rows& rows) const;
  [[nodiscard]] bool has_both_classes(const Rows& rows) const;
};

/// What one set of classifiers learns from. It points into the examples that it was made of.
struct Dataset {
  std::vector<const Example*> examples;
  /// For each row, a number below the count of examples. Rows of one group share a fold.
  std::vector<std::uint32_t> groups;
  /// Only relations that have both classes.
  std::vector<Task> tasks;
  /// Why the other relations were left out.
  std::vector<std::string> warnings;

  [[nodiscard]] Rows all_rows() const;
  [[nodiscard]] std::size_t group_count() const;
};

/// Whether it has the catalogue's labels, and is neither a variant nor anonymous.
[[nodiscard]] bool is_original(const Example& example);

/// Each example that has a label of the catalogue, with its own labels, and if asked those that
/// have none. Throws `UserError` if there is no task.
[[nodiscard]] Dataset probability_dataset(std::span<const Example> examples,
                                          std::span<const std::string> relation_order,
                                          bool with_unlabelled = false);

/// The examples of laws. It may have no task.
[[nodiscard]] Dataset law_dataset(std::span<const Example> examples);

/// Faulty variants carry their originals' labels. Tuning judges only rows on which the relation is
/// broken, as only there is intent ever asked for. It has no rows if there are no variants.
[[nodiscard]] Dataset intent_dataset(std::span<const Example> examples,
                                     std::span<const std::string> relation_order);

/// The functions with words in their name or comment, without variants. Only the rows of one
/// function are a group, as users' names do recur in the corpus.
[[nodiscard]] Dataset text_dataset(std::span<const Example> examples,
                                   std::span<const std::string> relation_order);

} // namespace metarel::model
