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
/// What the vote of a row without labels counts for.
constexpr double guessed_vote = 0.1;

Eigen::Index place_of(std::uint32_t row, const Rows& rows) {
  return std::ranges::lower_bound(rows, row) - rows.begin();
}

/// The distance from each of the rows to its neighbours among them.
Eigen::SparseMatrix<double> distances_among(const KernelTable& table, const Rows& rows) {
  std::vector<Eigen::Triplet<double, Eigen::Index>> edges;
  for (std::size_t place = 0;
       const Rows& nearest : nearest_rows(table, rows, rows, graph_neighbours)) {
    for (const std::uint32_t other : nearest) {
      edges.emplace_back(place, place_of(other, rows),
                         std::sqrt(std::max(2 - (2 * table.similarity(rows[place], other)), 0.0)));
    }
    ++place;
  }
  Eigen::SparseMatrix<double> distances(std::ssize(rows), std::ssize(rows));
  distances.setFromTriplets(edges.begin(), edges.end());
  return distances;
}

double width_for(const Eigen::SparseMatrix<double>& distances) {
  return width_share * distances.sum() / std::max(static_cast<double>(distances.nonZeros()), 1.0);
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
  Eigen::SparseMatrix<double> graph = distances_among(lesson.table, rows);
  const double width = width_for(graph);
  graph.coeffs() = (graph.coeffs().square() / -std::max(2 * width * width, 1e-2)).exp();
  graph += Eigen::SparseMatrix<double>(graph.transpose());

  Rows labelled = rows;
  std::erase_if(labelled, [&](std::uint32_t row) {
    return std::ranges::all_of(
        lesson.tasks, [&](const Task& task) { return task.labels[row] == Label::unknown; });
  });
  const auto sum_votes = [&](const Rows& cluster, const Eigen::VectorXd& labels) {
    double sum = 0;
    for (const std::uint32_t row : cluster) {
      sum += (std::ranges::binary_search(labelled, row) ? 1 : guessed_vote) *
             labels(place_of(row, rows));
    }
    return sum;
  };
  const Eigen::VectorXd ones = Eigen::VectorXd::Ones(std::ssize(rows));

  // In a large corpus, a cluster votes for its rows.
  const std::vector<Rows> clusters = clusters_of(lesson.table, rows, most_centres, seed);
  Fit fit =
      radial_units(lesson.table, clusters, width_for(distances_among(lesson.table, labelled)));
  auto& layer = std::get<RadialLayer>(fit.head);
  layer.votes = true;
  for (std::size_t at = 0; at < clusters.size(); ++at) {
    layer.offsets[at] += static_cast<float>(std::log(sum_votes(clusters[at], ones)));
  }
  for (const Task& task : lesson.tasks) {
    const Eigen::VectorXd labels = spread(graph, signs_of(task, rows));
    layer.weights.push_back(mapped(clusters, [&](const Rows& cluster) {
      return static_cast<float>(sum_votes(cluster, labels) / sum_votes(cluster, ones));
    }));
    layer.weights.back().push_back(0);
  }
  return fit;
}

} // namespace metarel::model
