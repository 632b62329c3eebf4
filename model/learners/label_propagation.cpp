// Label propagation, after Hardin and Kanewala (2018). Labels flow along the graph of nearest
// neighbours, to the rows that have none. A new function gets the vote of the rows around it.

#include "core/lists.h"
#include "model/learners/geometry.h"
#include "model/learners/learners.h"

#include <Eigen/SparseCore>

#include <cmath>

namespace metarel::model {
namespace {

constexpr std::size_t graph_neighbours = 7;
constexpr int flow_rounds = 30;
/// The width of the Gaussians, as a share of the mean distance between neighbours.
constexpr double width_share = 0.4;

Eigen::Index place_of(std::uint32_t row, const Rows& rows) {
  return std::ranges::lower_bound(rows, row) - rows.begin();
}

/// Known labels stay as they are, and the others become the mean of their neighbours'.
Eigen::VectorXd spread(const Eigen::SparseMatrix<double>& graph, const Eigen::VectorXd& signs) {
  const Eigen::ArrayXd is_known = signs.array().abs();
  const Eigen::ArrayXd degrees = (graph * Eigen::VectorXd::Ones(signs.size())).array().max(1e-300);
  Eigen::VectorXd labels =
      signs.array() + ((1 - is_known) * signs.sum() / std::max(is_known.sum(), 1.0));
  for (int round = 0; round < flow_rounds; ++round) {
    labels = signs.array() + ((1 - is_known) * (graph * labels).array() / degrees);
  }
  return labels;
}

} // namespace

Fit fit_label_propagation(const Lesson& lesson, const Rows& rows, Hash seed) {
  std::vector<Eigen::Triplet<double, Eigen::Index>> edges;
  double distances = 0;
  for (Eigen::Index place = 0;
       const Rows& nearest : nearest_rows(lesson.table, rows, rows, graph_neighbours)) {
    for (const std::uint32_t other : nearest) {
      const double square =
          2 - (2 * lesson.table.similarity(rows[static_cast<std::size_t>(place)], other));
      edges.emplace_back(place, place_of(other, rows), square);
      distances += std::sqrt(std::max(square, 0.0));
    }
    ++place;
  }
  const double width = width_share * distances / std::max(static_cast<double>(edges.size()), 1.0);
  Eigen::SparseMatrix<double> graph(std::ssize(rows), std::ssize(rows));
  graph.setFromTriplets(edges.begin(), edges.end());
  graph.coeffs() = (graph.coeffs() / -std::max(2 * width * width, 1e-2)).exp();
  graph += Eigen::SparseMatrix<double>(graph.transpose());

  // In a large corpus, a cluster votes for its rows.
  const std::vector<Rows> clusters = clusters_of(lesson.table, rows, most_centres, seed);
  Fit fit = radial_units(lesson.table, clusters, width);
  auto& layer = std::get<RadialLayer>(fit.head);
  layer.votes = true;
  for (const Task& task : lesson.tasks) {
    const Eigen::VectorXd labels = spread(graph, signs_of(task, rows));
    layer.weights.push_back(mapped(clusters, [&](const Rows& cluster) {
      double sum = 0;
      for (const std::uint32_t row : cluster) {
        sum += labels(place_of(row, rows));
      }
      return static_cast<float>(sum / static_cast<double>(cluster.size()));
    }));
    layer.weights.back().push_back(0);
  }
  return fit;
}

} // namespace metarel::model
