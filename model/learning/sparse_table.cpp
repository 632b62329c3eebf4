#include "model/learning/sparse_table.h"

#include "core/lists.h"
#include "model/features/packing.h"
#include "model/learning/folds.h"
#include "model/learning/resources.h"

#include <linear.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

namespace metarel::model {
namespace {

/// Features are chosen on a sample, a part at a time.
constexpr std::size_t most_counted_rows = 12'000;
constexpr std::size_t rows_at_a_time = 500;
constexpr std::size_t fewest_rows_of_a_feature = 2;
/// A large graph keeps only its weightiest features, so that memory depends on the rows alone.
constexpr std::size_t most_features_of_a_row = 900;

struct DestroyPlane {
  void operator()(::model* trained) const { free_and_destroy_model(&trained); }
};

std::vector<kernels::Features> ingredients_of(const Subject& subject, const Recipe& recipe,
                                              GraphKind graph) {
  return mapped(recipe.ingredients,
                [&](Ingredient ingredient) { return features_of(subject, ingredient, graph); });
}

} // namespace

struct SparseTable::Line {
  std::vector<feature_node> nodes;
  double coverage = 0;
  bool is_opaque = false;
};

SparseTable::SparseTable(const Dataset& dataset, const Rows& rows, const Recipe& recipe,
                         GraphKind graph, std::size_t most_features)
    : lines_(dataset.examples.size()) {
  set_print_string_function([](const char*) {});
  choose_features(dataset, rows, recipe, graph, most_features);
  for_each_index(rows.size(), [&](std::size_t index) {
    const Subject subject = unpacked(*dataset.examples[rows[index]]);
    Line& line = lines_[rows[index]];
    line.is_opaque = subject.is_opaque();
    std::vector<feature_node> nodes;
    for (const kernels::Features& features : ingredients_of(subject, recipe, graph)) {
      for (const auto [key, value] : features) {
        if (const std::uint32_t feature = keys_.at(key); feature < scales_.size()) {
          nodes.push_back({static_cast<int>(feature) + 1, value * scales_[feature]});
          line.coverage += value * value / static_cast<double>(recipe.ingredients.size());
        }
      }
    }
    if (nodes.size() > most_features_of_a_row) {
      std::ranges::stable_sort(nodes, std::greater{}, &feature_node::value);
      nodes.resize(most_features_of_a_row);
    }
    std::ranges::sort(nodes, {}, &feature_node::index);
    nodes.insert(nodes.end(), {{static_cast<int>(scales_.size()) + 1, 1}, {-1, 0}});
    line.nodes.assign(nodes.begin(), nodes.end());
  });
}

SparseTable::~SparseTable() = default;

void SparseTable::choose_features(const Dataset& dataset, const Rows& rows, const Recipe& recipe,
                                  GraphKind graph, std::size_t most_features) {
  struct Use {
    std::size_t rows = 0;
    float scale = 0;
  };
  const Rows sample = sample_rows(rows, most_counted_rows, 0);
  kernels::KeyIndex seen;
  std::vector<Use> uses;
  for (std::size_t start = 0; start < sample.size(); start += rows_at_a_time) {
    std::vector<std::vector<kernels::Features>> part(
        std::min(rows_at_a_time, sample.size() - start));
    for_each_index(part.size(), [&](std::size_t index) {
      part[index] =
          ingredients_of(unpacked(*dataset.examples[sample[start + index]]), recipe, graph);
    });
    for (const std::vector<kernels::Features>& row : part) {
      for (std::size_t ingredient = 0; ingredient < row.size(); ++ingredient) {
        for (const kernels::Feature& feature : row[ingredient]) {
          const std::uint32_t number = seen.add(feature.key);
          uses.resize(seen.keys().size(), {0, std::sqrt(recipe.mixes.front()[ingredient])});
          ++uses[number].rows;
        }
      }
    }
  }
  std::vector<std::uint32_t> ranked(uses.size());
  std::iota(ranked.begin(), ranked.end(), 0U);
  std::ranges::stable_sort(ranked, std::greater{},
                           [&](std::uint32_t one) { return uses[one].rows; });
  for (const std::uint32_t number : ranked) {
    if (scales_.size() < most_features && uses[number].rows >= fewest_rows_of_a_feature) {
      keys_.add(seen.keys()[number]);
      scales_.push_back(uses[number].scale);
    }
  }
}

std::optional<Hyperplane> SparseTable::fit(const Task& task, const Rows& rows, double cost) const {
  if (!task.has_both_classes(rows)) {
    return std::nullopt;
  }
  std::vector<double> classes;
  std::vector<feature_node*> lines;
  for (const std::uint32_t row : rows) {
    if (task.labels[row] != Label::unknown) {
      classes.push_back(task.labels[row] == Label::holds ? 1 : -1);
      // liblinear only reads them.
      lines.push_back(const_cast<feature_node*>(lines_[row].nodes.data()));
    }
  }
  const int columns = static_cast<int>(scales_.size()) + 1;
  const problem data{static_cast<int>(lines.size()), columns, classes.data(), lines.data(), -1};
  // The dual solvers draw from `rand`, so their result would depend on the other threads.
  const parameter setting{.solver_type = L2R_L2LOSS_SVC, .eps = 0.01, .C = cost};
  const std::unique_ptr<::model, DestroyPlane> trained(::train(&data, &setting));
  // The weights speak for whichever class liblinear lists first.
  return mapped(std::span(trained->w, static_cast<std::size_t>(columns)),
                [&](double weight) { return weight * trained->label[0]; });
}

double SparseTable::decide(const Hyperplane& plane, std::uint32_t row) const {
  double sum = 0;
  for (const auto [index, value] : lines_[row].nodes) {
    sum += index > 0 ? plane[static_cast<std::size_t>(index - 1)] * value : 0;
  }
  return sum;
}

double SparseTable::coverage_of(std::uint32_t row) const { return lines_[row].coverage; }
bool SparseTable::is_opaque(std::uint32_t row) const { return lines_[row].is_opaque; }

} // namespace metarel::model
