// One tree for each relation, after Kanewala and Bieman (2013). A node asks whether a function has
// one feature, and takes the one that gains most information.

#include "core/lists.h"
#include "model/learners/learners.h"
#include "model/learning/resources.h"

#include <Eigen/Core>

#include <cmath>

namespace metarel::model {
namespace {

constexpr int deepest_tree = 8;
constexpr float smallest_leaf = 2;
/// A node's share of positives leans to its parent's, as if by so many rows.
constexpr float parent_rows = 4;

/// Of each pair of class counts, times their sum.
Eigen::ArrayXf entropies(const Eigen::ArrayXf& holds, const Eigen::ArrayXf& fails) {
  const auto weighed = [](const Eigen::ArrayXf& counts) -> Eigen::ArrayXf {
    return counts * counts.max(1).log();
  };
  return weighed(holds + fails) - weighed(holds) - weighed(fails);
}

/// Its nodes' units are still the numbers of features.
class TreeGrower {
public:
  TreeGrower(const Presence& presence, const Task& task) : presence_(presence), task_(task) {}

  std::uint32_t grow(const Rows& rows, float parent_share, int depth) {
    const auto holds = static_cast<float>(task_.count(Label::holds, rows));
    const auto fails = static_cast<float>(task_.count(Label::fails, rows));
    const float share = (holds + (parent_rows * parent_share)) / (holds + fails + parent_rows);
    const auto place = static_cast<std::uint32_t>(nodes.size());
    nodes.push_back({std::log(share / (1 - share)) / 2});
    if (const auto feature = depth < deepest_tree && holds * fails > 0
                                 ? best_feature(rows, holds, fails)
                                 : std::nullopt) {
      Rows having;
      Rows lacking;
      for (const std::uint32_t row : rows) {
        (std::ranges::binary_search(presence_.rows[row], *feature) ? having : lacking)
            .push_back(row);
      }
      const Forest::Node node{0, *feature, grow(lacking, share, depth + 1),
                              grow(having, share, depth + 1)};
      nodes[place] = node;
    }
    return place;
  }

  std::vector<Forest::Node> nodes;

private:
  [[nodiscard]] std::optional<std::uint32_t> best_feature(const Rows& rows, float holds,
                                                          float fails) const {
    Eigen::ArrayX2f counts = Eigen::ArrayX2f::Zero(std::ssize(presence_.keys), 2);
    for (const std::uint32_t row : rows) {
      const Label label = task_.labels[row];
      for (std::size_t at = 0; label != Label::unknown && at < presence_.rows[row].size(); ++at) {
        ++counts(presence_.rows[row][at], label == Label::holds ? 0 : 1);
      }
    }
    const Eigen::ArrayXf having = counts.rowwise().sum();
    const float before =
        entropies(Eigen::ArrayXf::Constant(1, holds), Eigen::ArrayXf::Constant(1, fails))(0);
    const Eigen::ArrayXf gains =
        (having.min(holds + fails - having) < smallest_leaf)
            .select(0, before - entropies(counts.col(0), counts.col(1)) -
                           entropies(holds - counts.col(0), fails - counts.col(1)));
    // A split has to pay for itself, as by Akaike's criterion.
    Eigen::Index best = 0;
    return gains.size() > 0 && gains.maxCoeff(&best) > 1
               ? std::optional(static_cast<std::uint32_t>(best))
               : std::nullopt;
  }

  const Presence& presence_;
  const Task& task_;
};

} // namespace

Fit fit_decision_tree(const Lesson& lesson, const Rows& rows, Hash /*seed*/) {
  Forest forest{.trees = decltype(Forest::trees)(lesson.tasks.size())};
  for_each_index(forest.trees.size(), [&](std::size_t task) {
    TreeGrower grower(lesson.presence, lesson.tasks[task]);
    grower.grow(rows, 0.5F, 0);
    forest.trees[task] = std::move(grower.nodes);
  });
  std::vector<std::uint32_t> features;
  for (std::vector<Forest::Node>& tree : forest.trees) {
    for (Forest::Node& node : tree) {
      node.unit =
          node.if_present == 0 ? 0 : static_cast<std::uint32_t>(intern(features, node.unit));
    }
  }
  forest.units = features.size();
  return {mapped(features, [](std::uint32_t feature) { return Unit{.feature = feature}; }),
          std::move(forest)};
}

} // namespace metarel::model
