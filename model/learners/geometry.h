#pragma once

#include "model/learning/method.h"

#include <Eigen/Core>

#include <cstddef>
#include <span>
#include <vector>

// Rows as points of length 1, in the space of the kernel.
namespace metarel::model {

/// A model's size grows with its centres.
inline constexpr std::size_t most_centres = 256;

/// For each of the rows: 1 where the relation holds, -1 where it fails, and otherwise 0.
[[nodiscard]] Eigen::VectorXd signs_of(const Task& task, const Rows& rows);

/// For each of the rows, up to `count` of the `candidates` but itself, the nearest first.
[[nodiscard]] std::vector<Rows> nearest_rows(const KernelTable& table, const Rows& rows,
                                             const Rows& candidates, std::size_t count);

/// The clusters of k-means. None is empty, so there may be fewer than `count`.
[[nodiscard]] std::vector<Rows> clusters_of(const KernelTable& table, const Rows& rows,
                                            std::size_t count, Hash seed);

/// The mean similarity between their rows, which is the dot product of their centres.
[[nodiscard]] double overlap_of(const KernelTable& table, const Rows& first, const Rows& second);

/// A unit for each cluster, which excites a Gaussian of this width around its centre. The head has
/// no weights yet.
[[nodiscard]] Fit radial_units(const KernelTable& table, std::span<const Rows> clusters,
                               double width);

} // namespace metarel::model
