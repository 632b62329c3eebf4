// Usage: learner_accuracy CORPUS [REPEATS]
// Prints the table of learners in docs/accuracy.md: each one's mean AUC with all labels, and with
// four fifths of the training rows left out or given without their labels.

#include "driver/corpus/corpora.h"
#include "model/evaluation.h"

#include <fmt/format.h>

#include <exception>
#include <thread>

int main(int count, char** words) try {
  using namespace metarel;
  if (count < 2) {
    throw UserError("name the folder of a corpus.");
  }
  const driver::Session session =
      driver::open_session({.jobs = std::thread::hardware_concurrency()});
  const std::vector<model::Example> examples = driver::load_corpus(session, words[1]);
  const auto repeats = static_cast<unsigned>(count > 2 ? std::stoul(words[2]) : 0);
  fmt::print(
      "| Learner | All labels | A fifth of the rows | With the others unlabelled | Gain |\n");
  for (const std::string_view name : model::learner_names) {
    const model::LearnerKind learner = *model::learner_named(name);
    const auto auc = [&](model::Hiding hiding) {
      return model::cross_validate(
                 examples, {.learning = {.learner = learner}, .repeats = repeats, .hiding = hiding})
          .mean_auc;
    };
    const double alone = auc({0.8, false});
    fmt::print("| `{}` | {:.3f} | {:.3f} |", name, auc({}), alone);
    if (is_semi_supervised(learner)) {
      const double helped = auc({0.8, true});
      fmt::print(" {:.3f} | {:+.3f} |\n", helped, helped - alone);
    } else {
      fmt::print(" | |\n");
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
