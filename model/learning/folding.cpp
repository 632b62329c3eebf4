#include "model/learning/folding.h"

#include "kernels/key_index.h"
#include "model/learning/calibration.h"

#include <algorithm>
#include <numeric>

namespace metarel::model {
namespace {

/// All features of all rows, with what is known of each.
struct Vocabulary {
  struct Usage {
    std::uint32_t first_group = 0;
    /// The sum of its squared values outside the first group: how much it may matter to new code.
    float energy_elsewhere = 0;
    float energy = 0;
  };
  kernels::KeyIndex keys;
  std::vector<Usage> usages;
  /// One run of weights for each key.
  std::vector<float> weights;
};

/// For each row, its weight in each unit. With no head, those give log odds.
std::vector<std::vector<float>> row_weights(const Learnt& learnt, std::size_t rows) {
  const std::vector<Unit>& units = learnt.fit.units;
  std::vector<std::vector<float>> weights(rows, std::vector<float>(units.size()));
  for (std::size_t column = 0; column < units.size(); ++column) {
    const double slope = is_linear(learnt.fit.head) ? learnt.calibrations[column].value().slope : 1;
    for (const auto [row, weight] : units[column].machine.supports) {
      weights[row][column] += static_cast<float>(weight * slope);
    }
  }
  return weights;
}

void add_row(Vocabulary& vocabulary, const kernels::Features& features, std::uint32_t group,
             float share, const std::vector<float>& weights) {
  for (const auto [key, value] : features) {
    const std::size_t number = vocabulary.keys.add(key);
    if (number == vocabulary.usages.size()) {
      vocabulary.usages.push_back({group});
      vocabulary.weights.resize(vocabulary.weights.size() + weights.size());
    }
    Vocabulary::Usage& usage = vocabulary.usages[number];
    usage.energy += value * value;
    usage.energy_elsewhere += group == usage.first_group ? 0 : value * value;
    for (std::size_t column = 0; column < weights.size(); ++column) {
      vocabulary.weights[(number * weights.size()) + column] += share * value * weights[column];
    }
  }
}

/// The numbers of the features, by how much they move the decisions on new code.
std::vector<std::uint32_t> ranked_features(const Vocabulary& vocabulary, std::size_t columns) {
  constexpr float own_group_share = 0.1F;
  std::vector<float> importances;
  for (std::size_t number = 0; number < vocabulary.usages.size(); ++number) {
    const float* const weights = &vocabulary.weights[number * columns];
    const Vocabulary::Usage& usage = vocabulary.usages[number];
    importances.push_back((usage.energy_elsewhere + (own_group_share * usage.energy)) *
                          std::inner_product(weights, weights + columns, weights, 0.0F));
  }
  std::vector<std::uint32_t> ranked(importances.size());
  std::iota(ranked.begin(), ranked.end(), 0U);
  std::ranges::stable_sort(ranked, std::greater{},
                           [&](std::uint32_t number) { return importances[number]; });
  return ranked;
}

/// A low quantile of the rows' coverage by kept features that several groups have.
double least_coverage_of(const std::vector<std::vector<kernels::Features>>& ingredients,
                         const Vocabulary& vocabulary, const std::vector<std::uint32_t>& kept) {
  std::vector<bool> shared(vocabulary.usages.size());
  for (const std::uint32_t number : kept) {
    shared[number] = vocabulary.usages[number].energy_elsewhere > 0;
  }
  std::vector<double> coverages(ingredients.front().size());
  for (const std::vector<kernels::Features>& rows : ingredients) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (const auto [key, value] : rows[row]) {
        coverages[row] += shared[vocabulary.keys.at(key)] ? value * value : 0;
      }
    }
  }
  return least_familiar(std::move(coverages), ingredients.size());
}

} // namespace

Panel fold_into_weights(const Dataset& dataset, const Recipe& recipe, GraphKind graph,
                        const Learnt& learnt, std::span<const Hash> keys,
                        std::size_t most_features) {
  const auto& [units, head] = learnt.fit;
  Panel panel{.cost = learnt.setting.cost, .head = head};
  for (std::size_t task = 0; task < dataset.tasks.size(); ++task) {
    const Calibration& calibration = learnt.calibrations[task].value();
    panel.relations.push_back(dataset.tasks[task].relation);
    panel.biases.push_back(
        static_cast<float>(calibration.log_odds(is_linear(head) ? units[task].machine.bias : 0)));
    if (!is_linear(head)) {
      panel.slopes.push_back(static_cast<float>(calibration.slope));
    }
  }

  const std::size_t columns = units.size();
  const std::vector<std::vector<float>> weights = row_weights(learnt, dataset.examples.size());
  std::vector<std::vector<kernels::Features>> ingredients;
  Vocabulary vocabulary;
  for (std::size_t index = 0; index < recipe.ingredients.size(); ++index) {
    const float share = learnt.setting.mix[index];
    if (share == 0) {
      continue;
    }
    panel.mix.push_back({recipe.ingredients[index], share});
    ingredients.push_back(features_of(dataset, recipe.ingredients[index], graph));
    for (std::size_t row = 0; row < weights.size(); ++row) {
      add_row(vocabulary, ingredients.back()[row], dataset.groups[row], share, weights[row]);
    }
  }

  for (std::size_t column = 0; column < columns; ++column) {
    if (const std::optional<std::uint32_t> feature = units[column].feature) {
      vocabulary.weights[(vocabulary.keys.at(keys[*feature]) * columns) + column] = 1;
    }
  }

  // Each feature takes a byte for each unit.
  constexpr std::size_t most_bytes = 3'000'000;
  std::vector<std::uint32_t> kept = ranked_features(vocabulary, columns);
  kept.resize(std::min({kept.size(), most_features, most_bytes / (columns + 1)}));
  std::vector<WeightTable::Row> rows;
  for (const std::uint32_t number : kept) {
    const float* const first = &vocabulary.weights[number * columns];
    rows.push_back({vocabulary.keys.keys()[number], {first, first + columns}});
  }
  panel.weights = WeightTable(std::move(rows), columns);
  panel.least_coverage = least_coverage_of(ingredients, vocabulary, kept);
  return panel;
}

} // namespace metarel::model
