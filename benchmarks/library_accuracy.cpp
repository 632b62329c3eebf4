// Usage: library_accuracy FOLDER CORPUS...
// Prints the tables of docs/accuracy.md on real libraries. FOLDER/NAME/N are the corpora of each
// library, and the other corpora are always trained on. A group is left out as a whole.

#include "benchmarks/plain_rules.h"
#include "driver/corpus/corpora.h"
#include "model/features/packing.h"
#include "model/learning/calibration.h"
#include "model/learning/resources.h"
#include "model/learning/sparse_learner.h"
#include "model/learning/sparse_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <thread>

namespace metarel::benchmarks {
namespace {

namespace fs = std::filesystem;
using model::Dataset;
using model::Ingredient;
using model::Label;
using model::Rows;
using model::Scored;

/// For each row and task. NaN where there is none.
using Scores = std::vector<std::vector<double>>;

struct Corpora {
  std::vector<model::Example> examples;
  /// Of each example. Empty for one that is never left out.
  std::vector<std::string> libraries;

  void add(const fs::path& folder, const std::string& library) {
    const driver::Session session =
        driver::open_session({.jobs = std::thread::hardware_concurrency()});
    std::ranges::move(driver::load_corpus(session, folder), std::back_inserter(examples));
    libraries.resize(examples.size(), library);
  }
};

class Study {
public:
  Study(const Corpora& corpora, Dataset dataset) : dataset_(std::move(dataset)) {
    for (const std::uint32_t row : dataset_.all_rows()) {
      const model::Example& example = *dataset_.examples[row];
      if (const std::string& library =
              corpora.libraries[static_cast<std::size_t>(&example - corpora.examples.data())];
          !library.empty()) {
        libraries_[library].push_back(row);
        families_[example.group].push_back(row);
      }
    }
  }

  /// The probabilities of the whole learner.
  Scores calibrated(const model::Recipe& recipe) {
    is_opaque_.resize(dataset_.examples.size());
    return left_out([&](const Rows& training, const Rows& test, Scores& scores) {
      const model::Panel panel =
          model::learn_sparsely(dataset_, training, recipe, model::most_sparse_features, {});
      for (const std::uint32_t row : test) {
        const model::Subject subject = model::unpacked(*dataset_.examples[row]);
        model::SubjectFeatures features(subject, GraphKind::both);
        const std::vector<float> log_odds = panel.ask(features).log_odds;
        is_opaque_[row] = subject.is_opaque();
        for (std::size_t index = 0; index < log_odds.size(); ++index) {
          const auto task =
              std::ranges::find(dataset_.tasks, panel.relations[index], &model::Task::relation);
          scores[row][static_cast<std::size_t>(task - dataset_.tasks.begin())] =
              model::probability_from(log_odds[index]);
        }
      }
    });
  }

  /// The SVMs' decisions, which are enough for an AUC.
  [[nodiscard]] Scores decided(const model::Recipe& recipe) const {
    const model::SparseTable table(dataset_, dataset_.all_rows(), recipe, GraphKind::both,
                                   model::most_sparse_features);
    return left_out([&](const Rows& training, const Rows& test, Scores& scores) {
      model::for_each_index(dataset_.tasks.size(), [&](std::size_t task) {
        const auto plane = table.fit(dataset_.tasks[task], training, recipe.cost);
        for (const std::uint32_t row : plane ? test : Rows()) {
          scores[row][task] = table.decide(*plane, row);
        }
      });
    });
  }

  [[nodiscard]] Scores ruled() const {
    return left_out([&](const Rows&, const Rows& test, Scores& scores) {
      for (const std::uint32_t row : test) {
        const model::Subject subject = model::unpacked(*dataset_.examples[row]);
        std::ranges::transform(dataset_.tasks, scores[row].begin(), [&](const model::Task& task) {
          return plain_rule(task.relation, subject.view);
        });
      }
    });
  }

  /// The first scores are probabilities. Each of the others gets a column for its AUC.
  void print_libraries(const std::vector<Scores>& columns) const {
    std::vector<double> sums(columns.size() + 2);
    for (const auto& [library, rows] : libraries_) {
      RelationScore whole;
      model::describe_probabilities(scored(columns.front(), rows), whole);
      std::vector<double> cells = {mean_auc(columns.front(), rows), whole.precision, whole.recall};
      for (const Scores& scores : std::span(columns).subspan(1)) {
        cells.push_back(mean_auc(scores, rows));
      }
      fmt::print("| {} | {} | {:.3f} |\n", library, rows.size(), fmt::join(cells, " | "));
      std::ranges::transform(sums, cells, sums.begin(), [&](double sum, double cell) {
        return sum + (cell / static_cast<double>(libraries_.size()));
      });
    }
    fmt::print("| Mean | | {:.3f} |\n\n", fmt::join(sums, " | "));
  }

  void print_calibration(const Scores& scores) const {
    for (const bool opaque : {false, true}) {
      Rows rows = library_rows();
      std::erase_if(rows, [&](std::uint32_t row) { return is_opaque_[row] != opaque; });
      RelationScore whole;
      model::describe_probabilities(scored(scores, rows), whole);
      fmt::print("{}, {} rows, error {:.3f}:", opaque ? "Opaque" : "Clear", rows.size(),
                 whole.calibration_error);
      for (const CalibrationBin& bin : whole.calibration) {
        fmt::print(" {:.2f} {:.2f} ({})", bin.predicted, bin.observed, bin.rows);
      }
      fmt::print("\n\n");
    }
  }

  /// Over all libraries together, for the tasks with at least ten rows of each class.
  void print_tasks(const std::vector<Scores>& columns) const {
    const Rows rows = library_rows();
    for (std::size_t task = 0; task < dataset_.tasks.size(); ++task) {
      const std::size_t holding = dataset_.tasks[task].count(Label::holds, rows);
      const std::size_t failing = dataset_.tasks[task].count(Label::fails, rows);
      const std::vector<Scored> first = scored(columns.front(), rows, task);
      if (std::min(holding, failing) < 10 || !model::area_under_roc(first)) {
        continue;
      }
      RelationScore score;
      model::describe_probabilities(first, score);
      fmt::print("| `{}` | {} | {} | {:.2f} | {:.2f} |", dataset_.tasks[task].relation, holding,
                 failing, score.precision, score.recall);
      for (const Scores& scores : columns) {
        fmt::print(" {:.2f} |", model::area_under_roc(scored(scores, rows, task)).value_or(0.5));
      }
      fmt::print("\n");
    }
  }

private:
  Scores left_out(const std::function<void(const Rows&, const Rows&, Scores&)>& score) const {
    Scores scores(dataset_.examples.size(),
                  std::vector<double>(dataset_.tasks.size(), std::nan("")));
    for (const auto& [family, test] : families_) {
      Rows training;
      std::ranges::set_difference(dataset_.all_rows(), test, std::back_inserter(training));
      score(training, test, scores);
    }
    return scores;
  }

  [[nodiscard]] Rows library_rows() const {
    Rows rows;
    for (const auto& [library, own] : libraries_) {
      rows.insert(rows.end(), own.begin(), own.end());
    }
    return rows;
  }

  /// For one task, or for all.
  [[nodiscard]] std::vector<Scored> scored(const Scores& scores, const Rows& rows,
                                           std::optional<std::size_t> only = {}) const {
    std::vector<Scored> all;
    for (std::size_t task = only.value_or(0); task < (only ? *only + 1 : dataset_.tasks.size());
         ++task) {
      for (const std::uint32_t row : rows) {
        if (const Label label = dataset_.tasks[task].labels[row];
            label != Label::unknown && !std::isnan(scores[row][task])) {
          all.push_back({scores[row][task], label == Label::holds});
        }
      }
    }
    return all;
  }

  [[nodiscard]] double mean_auc(const Scores& scores, const Rows& rows) const {
    std::vector<double> aucs;
    for (std::size_t task = 0; task < dataset_.tasks.size(); ++task) {
      if (const std::optional<double> auc = model::area_under_roc(scored(scores, rows, task))) {
        aucs.push_back(*auc);
      }
    }
    return std::accumulate(aucs.begin(), aucs.end(), 0.0) / static_cast<double>(aucs.size());
  }

  Dataset dataset_;
  std::map<std::string, Rows> libraries_;
  std::map<std::string, Rows> families_;
  std::vector<bool> is_opaque_;
};

model::Recipe without(model::Recipe recipe, Ingredient ingredient) {
  const auto place = std::ranges::find(recipe.ingredients, ingredient) - recipe.ingredients.begin();
  recipe.ingredients.erase(recipe.ingredients.begin() + place);
  recipe.mixes.front().erase(recipe.mixes.front().begin() + place);
  return recipe;
}

void report(const Corpora& corpora) {
  const model::Recipe whole = model::sparse_recipe(kernels::Kernel::combined).value();
  const model::Recipe structure{{Ingredient::subtrees, Ingredient::short_walks}, {{0.5F, 0.5F}}};
  Study relations(corpora, model::probability_dataset(corpora.examples, {}));
  const std::vector<Scores> columns = {relations.calibrated(whole),
                                       relations.decided(model::baseline_recipe()),
                                       relations.ruled(),
                                       relations.decided(structure),
                                       relations.decided(without(whole, Ingredient::traits)),
                                       relations.decided(without(whole, Ingredient::subtrees))};
  fmt::print(
      "| Library | Rows | Mean AUC | Precision | Recall | Signature | Rules | Kernels, no facts "
      "| No formulas | No kernel |\n");
  relations.print_libraries(columns);
  relations.print_calibration(columns.front());

  Study laws(corpora, model::law_dataset(corpora.examples));
  fmt::print("| Law | Holds | Fails | Precision | Recall | AUC | Without the pair |\n");
  laws.print_tasks({laws.calibrated(model::law_recipe()),
                    laws.decided(without(model::law_recipe(), Ingredient::pair))});
}

std::set<fs::path> entries_of(const fs::path& folder) {
  return {fs::directory_iterator(folder), fs::directory_iterator()};
}

} // namespace
} // namespace metarel::benchmarks

int main(int count, char** words) try {
  using namespace metarel::benchmarks;
  if (count < 3) {
    fmt::print(stderr, "Usage: library_accuracy FOLDER CORPUS...\n");
    return 2;
  }
  Corpora corpora;
  for (const char* corpus : std::span(words + 2, words + count)) {
    corpora.add(corpus, "");
  }
  for (const fs::path& library : entries_of(words[1])) {
    for (const fs::path& build : entries_of(library)) {
      corpora.add(build, library.filename());
    }
  }
  report(corpora);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
