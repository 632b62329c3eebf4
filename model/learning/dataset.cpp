#include "model/learning/dataset.h"

#include "core/error.h"
#include "model/features/words.h"

#include <fmt/format.h>
#include <llvm/ADT/IntEqClasses.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace metarel::model {
namespace {

enum class Kinship : std::uint8_t { function, family };

std::vector<std::uint32_t> groups_of(const std::vector<const Example*>& examples, Kinship kinship) {
  std::set<std::string_view> originals;
  for (const Example* example : examples) {
    originals.insert(example->variant_of);
  }
  // Rows that share any key are joined, and so on through their other keys.
  llvm::IntEqClasses rows(static_cast<unsigned>(examples.size()));
  std::map<std::string, std::uint32_t> owners;
  const auto give_key = [&](std::uint32_t row, const std::string& key) {
    rows.join(owners.try_emplace(key, row).first->second, row);
  };
  for (std::uint32_t row = 0; row < examples.size(); ++row) {
    const Example& example = *examples[row];
    const std::string& name = example.subject.function;
    give_key(row, "function\n" + example.file + '\n' + name);
    if (kinship == Kinship::function) {
      continue;
    }
    if (!example.group.empty()) {
      give_key(row, "group\n" + example.group);
    }
    if (!example.variant_of.empty()) {
      give_key(row, "original\n" + example.variant_of);
    }
    if (!name.empty() && originals.contains(name)) {
      give_key(row, "original\n" + name);
    }
  }
  std::vector<std::uint32_t> groups(examples.size());
  for (std::uint32_t row = 0; row < groups.size(); ++row) {
    groups[row] = rows.findLeader(row);
  }
  return groups;
}

std::vector<std::string> relations_among(const std::vector<const Example*>& examples,
                                         std::span<const std::string> order) {
  std::set<std::string> rest;
  for (const Example* example : examples) {
    for (const auto& [relation, holds] : example->labels) {
      rest.insert(relation);
    }
  }
  std::vector<std::string> relations;
  for (const std::string& relation : order) {
    if (rest.erase(relation) > 0) {
      relations.push_back(relation);
    }
  }
  relations.insert(relations.end(), rest.begin(), rest.end());
  return relations;
}

Label label_in(const Example& example, const std::string& relation) {
  const auto found = example.labels.find(relation);
  if (found == example.labels.end()) {
    return Label::unknown;
  }
  return found->second ? Label::holds : Label::fails;
}

/// Each row takes its labels from the example at its place in `labelled`.
Dataset make_dataset(std::vector<const Example*> examples,
                     const std::vector<const Example*>& labelled, Kinship kinship,
                     std::span<const std::string> order) {
  Dataset dataset{.examples = std::move(examples)};
  dataset.groups = groups_of(dataset.examples, kinship);
  const Rows rows = dataset.all_rows();
  for (const std::string& relation : relations_among(labelled, order)) {
    Task task{.relation = relation};
    for (const Example* example : labelled) {
      task.labels.push_back(label_in(*example, relation));
    }
    if (task.has_both_classes(rows)) {
      dataset.tasks.push_back(std::move(task));
    } else {
      const bool holds = task.count(Label::holds, rows) > 0;
      dataset.warnings.push_back(fmt::format(
          "{} is left out, as it has one class only: it {} in every row that labels it. Add "
          "functions for which it {}.",
          relation, holds ? "holds" : "fails", holds ? "fails" : "holds"));
    }
  }
  return dataset;
}

std::string target_key(const std::string& function, const Subject& subject) {
  return fmt::format("{}\n{}\n{}", function, fmt::join(subject.on, " "), subject.of);
}

} // namespace

bool is_original(const Example& example) {
  return example.variant_of.empty() && !example.labels.empty() && !example.is_anonymous &&
         !example.is_law;
}

std::size_t Task::count(Label label, const Rows& rows) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(rows, [&](std::uint32_t row) { return labels[row] == label; }));
}

bool Task::has_both_classes(const Rows& rows) const {
  return count(Label::holds, rows) > 0 && count(Label::fails, rows) > 0;
}

Rows Dataset::all_rows() const {
  Rows rows(examples.size());
  std::iota(rows.begin(), rows.end(), 0U);
  return rows;
}

std::size_t Dataset::group_count() const { return std::set(groups.begin(), groups.end()).size(); }

Dataset probability_dataset(std::span<const Example> examples,
                            std::span<const std::string> relation_order, bool with_unlabelled) {
  std::vector<const Example*> rows;
  for (const Example& example : examples) {
    if ((with_unlabelled || !example.labels.empty()) && !example.is_law) {
      rows.push_back(&example);
    }
  }
  Dataset dataset = make_dataset(rows, rows, Kinship::family, relation_order);
  if (dataset.tasks.empty() && dataset.warnings.empty()) {
    throw UserError("the corpus has no labels. Fill labels.csv with 1 and 0, or let "
                    "`metarel label` write it.");
  }
  if (dataset.tasks.empty()) {
    throw UserError(fmt::format("no relation holds for some functions and fails for others.\n{}",
                                fmt::join(dataset.warnings, "\n")));
  }
  return dataset;
}

Dataset law_dataset(std::span<const Example> examples) {
  std::vector<const Example*> rows;
  for (const Example& example : examples) {
    if (example.is_law) {
      rows.push_back(&example);
    }
  }
  return make_dataset(rows, rows, Kinship::family, {});
}

Dataset intent_dataset(std::span<const Example> examples,
                       std::span<const std::string> relation_order) {
  std::vector<const Example*> rows;
  std::multimap<std::string, const Example*> originals;
  for (const Example& example : examples) {
    if (is_original(example)) {
      rows.push_back(&example);
      originals.emplace(target_key(example.subject.function, example.subject), &example);
    }
  }
  std::vector<const Example*> labelled = rows;
  for (const Example& example : examples) {
    if (example.variant_of.empty() || example.is_anonymous || example.is_law) {
      continue;
    }
    const auto [first, last] =
        originals.equal_range(target_key(example.variant_of, example.subject));
    // Among namesakes in several files, the group tells which one is meant.
    const auto akin = std::find_if(
        first, last, [&](const auto& entry) { return entry.second->group == example.group; });
    if (akin != last || std::distance(first, last) == 1) {
      rows.push_back(&example);
      labelled.push_back((akin != last ? akin : first)->second);
    }
  }
  if (rows.size() == originals.size()) {
    return {};
  }
  Dataset dataset = make_dataset(rows, labelled, Kinship::family, relation_order);
  for (Task& task : dataset.tasks) {
    for (const Example* example : rows) {
      task.judged.push_back(label_in(*example, task.relation) == Label::fails);
    }
  }
  return dataset;
}

Dataset text_dataset(std::span<const Example> examples,
                     std::span<const std::string> relation_order) {
  std::vector<const Example*> rows;
  for (const Example& example : examples) {
    if (is_original(example) && !word_features(example.subject).empty()) {
      rows.push_back(&example);
    }
  }
  return make_dataset(rows, rows, Kinship::function, relation_order);
}

} // namespace metarel::model
