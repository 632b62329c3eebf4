#include "model/learners/geometry.h"

#include "core/lists.h"
#include "model/learning/folds.h"

#include <algorithm>

namespace metarel::model {

Eigen::VectorXd signs_of(const Task& task, const Rows& rows) {
  Eigen::VectorXd signs(rows.size());
  std::ranges::transform(rows, signs.data(), [&](std::uint32_t row) {
    return int{task.labels[row] == Label::holds} - int{task.labels[row] == Label::fails};
  });
  return signs;
}

std::vector<Rows> nearest_rows(const KernelTable& table, const Rows& rows, const Rows& candidates,
                               std::size_t count) {
  return mapped(rows, [&](std::uint32_t row) {
    Rows others = candidates;
    std::erase(others, row);
    Rows nearest(std::min(count, others.size()));
    const auto rank = [&](std::uint32_t other) {
      return std::pair(-table.similarity(row, other), other);
    };
    std::ranges::partial_sort_copy(others, nearest, {}, rank, rank);
    return nearest;
  });
}

double overlap_of(const KernelTable& table, const Rows& first, const Rows& second) {
  double sum = 0;
  for (const std::uint32_t one : first) {
    for (const std::uint32_t other : second) {
      sum += table.similarity(one, other);
    }
  }
  return sum / static_cast<double>(first.size() * second.size());
}

std::vector<Rows> clusters_of(const KernelTable& table, const Rows& rows, std::size_t count,
                              Hash seed) {
  constexpr int rounds = 4;
  auto clusters =
      mapped(sample_rows(rows, count, seed), [](std::uint32_t row) { return Rows{row}; });
  for (int round = 0; round < rounds && count < rows.size(); ++round) {
    const auto squares =
        mapped(clusters, [&](const Rows& cluster) { return overlap_of(table, cluster, cluster); });
    std::vector<Rows> next(clusters.size());
    std::vector<double> distances(clusters.size());
    for (const std::uint32_t row : rows) {
      std::ranges::transform(clusters, squares, distances.begin(),
                             [&, alone = Rows{row}](const Rows& cluster, double square) {
                               return square - (2 * overlap_of(table, alone, cluster));
                             });
      next[static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin())]
          .push_back(row);
    }
    std::erase_if(next, std::mem_fn(&Rows::empty));
    clusters = std::move(next);
  }
  return clusters;
}

// For x of length 1, -|x - c|^2 / 2 is x.c - (1 + |c|^2) / 2.
Fit radial_units(const KernelTable& table, std::span<const Rows> clusters, double width) {
  constexpr double least_width = 0.05;
  const double precision = 1 / std::max(width * width, least_width * least_width);
  std::vector<Unit> units;
  RadialLayer layer;
  for (const Rows& cluster : clusters) {
    units.push_back({{mapped(cluster, [&](std::uint32_t row) {
      return Machine::Support{row, precision / static_cast<double>(cluster.size())};
    })}});
    layer.offsets.push_back(
        static_cast<float>(-precision * (1 + overlap_of(table, cluster, cluster)) / 2));
  }
  return {std::move(units), std::move(layer)};
}

} // namespace metarel::model
