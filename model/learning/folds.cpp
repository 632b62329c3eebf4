#include "model/learning/folds.h"

#include "core/lists.h"

#include <algorithm>

namespace metarel::model {
namespace {

/// How many rows there are of each label of each task.
using Tally = std::vector<double>;

Tally tally_of(const Dataset& dataset, const Rows& rows) {
  Tally tally;
  for (const Task& task : dataset.tasks) {
    tally.push_back(static_cast<double>(task.count(Label::holds, rows)));
    tally.push_back(static_cast<double>(task.count(Label::fails, rows)));
  }
  tally.push_back(static_cast<double>(rows.size()));
  return tally;
}

/// The largest come first, as they are the hardest to place. Equal ones come in a random order.
std::vector<Rows> ordered_groups(const Dataset& dataset, const Rows& rows, Hash seed) {
  std::map<Hash, Rows> shuffled;
  for (const std::uint32_t row : rows) {
    shuffled[combine(seed, dataset.groups[row])].push_back(row);
  }
  auto groups = mapped(shuffled, [](auto& entry) { return std::move(entry.second); });
  std::ranges::stable_sort(groups, std::greater{}, &Rows::size);
  return groups;
}

} // namespace

std::vector<Fold> make_folds(const Dataset& dataset, const Rows& rows, std::size_t count,
                             Hash seed) {
  const std::vector<Rows> groups = ordered_groups(dataset, rows, seed);
  if (groups.size() < 2) {
    return {};
  }
  std::vector<Fold> folds(std::min(count, groups.size()));
  const Tally total = tally_of(dataset, rows);
  std::vector<Tally> filled(folds.size(), Tally(total.size()));
  for (const Rows& group : groups) {
    // A group goes where it adds least to the sum of the folds' squared shares of each class.
    const Tally tally = tally_of(dataset, group);
    const auto crowding = [&](const Tally& fold) {
      double sum = 0;
      for (std::size_t index = 0; index < total.size(); ++index) {
        sum += fold[index] * tally[index] / std::max(total[index] * total[index], 1.0);
      }
      return sum;
    };
    const auto best = std::ranges::min_element(filled, {}, crowding);
    std::ranges::transform(*best, tally, best->begin(), std::plus{});
    Rows& test = folds[static_cast<std::size_t>(best - filled.begin())].test;
    test.insert(test.end(), group.begin(), group.end());
  }
  for (Fold& fold : folds) {
    std::ranges::sort(fold.test);
    std::ranges::set_difference(rows, fold.test, std::back_inserter(fold.training));
  }
  return folds;
}

Rows sample_rows(Rows rows, std::size_t size, Hash seed) {
  if (rows.size() > size) {
    std::ranges::sort(rows, {}, [&](std::uint32_t row) { return combine(seed, row); });
    rows.resize(size);
    std::ranges::sort(rows);
  }
  return rows;
}

} // namespace metarel::model
