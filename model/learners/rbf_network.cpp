// A multi-label RBF network, after Zeng et al. (2016). The rows for which a relation holds are
// clustered, all centres form one hidden layer, and least squares gives the output weights. So each
// relation draws on the centres of the others too.

#include "core/lists.h"
#include "model/learners/geometry.h"
#include "model/learners/learners.h"
#include "model/learning/resources.h"

#include <Eigen/Cholesky>

#include <cmath>

namespace metarel::model {
namespace {

constexpr std::size_t rows_for_a_centre = 4;
constexpr double ridge = 0.01;

double mean_distance(const KernelTable& table, std::span<const Rows> clusters) {
  const auto squares =
      mapped(clusters, [&](const Rows& cluster) { return overlap_of(table, cluster, cluster); });
  double sum = 0;
  std::size_t pairs = 0;
  for (std::size_t one = 0; one < clusters.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other, ++pairs) {
      const double product = overlap_of(table, clusters[one], clusters[other]);
      sum += std::sqrt(std::max(squares[one] + squares[other] - (2 * product), 0.0));
    }
  }
  return pairs == 0 ? 1 : sum / static_cast<double>(pairs);
}

} // namespace

Fit fit_rbf_network(const Lesson& lesson, const Rows& rows, Hash seed) {
  std::vector<Rows> clusters;
  for (const Task& task : lesson.tasks) {
    Rows holding = rows;
    std::erase_if(holding, [&](std::uint32_t row) { return task.labels[row] != Label::holds; });
    const std::size_t count =
        std::min(holding.size() / rows_for_a_centre, most_centres / lesson.tasks.size()) + 1;
    append(clusters, clusters_of(lesson.table, holding, count, seed + clusters.size()));
  }
  Fit fit = radial_units(lesson.table, clusters, mean_distance(lesson.table, clusters));
  auto& layer = std::get<RadialLayer>(fit.head);

  // A column for each row. Its last entry stays 1.
  Eigen::MatrixXd hidden = Eigen::MatrixXd::Ones(std::ssize(clusters) + 1, std::ssize(rows));
  for (Eigen::Index column = 0; const std::uint32_t row : rows) {
    std::ranges::copy(layer.excitations(mapped(fit.units,
                                               [&](const Unit& unit) {
                                                 return static_cast<float>(
                                                     lesson.table.decide(unit.machine, row));
                                               })),
                      hidden.col(column++).data());
  }
  layer.weights.resize(lesson.tasks.size());
  for_each_index(lesson.tasks.size(), [&](std::size_t task) {
    const Eigen::VectorXd wanted = signs_of(lesson.tasks[task], rows);
    // A row with no label weighs nothing.
    const Eigen::MatrixXd known = hidden * wanted.cwiseAbs().asDiagonal();
    Eigen::MatrixXd normal = known * known.transpose();
    normal.diagonal().array() += ridge;
    const Eigen::VectorXd weights = normal.llt().solve(known * wanted);
    layer.weights[task].assign(weights.begin(), weights.end());
  });
  return fit;
}

} // namespace metarel::model
