#pragma once

#include "core/evaluation.h"
#include "driver/session/session.h"
#include "model/features/example.h"
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

/// Learning from the corpora that are a session's inputs. Each gives nothing where no row can be
/// used. Learning starts threads, so no analysis can follow it in the same process.
namespace metarel::driver {

struct Learnt {
  std::vector<model::Example> examples;
  std::vector<std::string> relations;
};

/// Empty where no row can be used.
[[nodiscard]] std::vector<model::Example> load_corpus(const Session& session,
                                                      const std::filesystem::path& folder);

/// Trains a model and saves it. An input that is a model stands for the corpora that it keeps.
[[nodiscard]] std::optional<Learnt>
train_model(const Session& session, const std::filesystem::path& file, bool keep_corpora);

/// Scores the model that the request names, or else cross-validates.
[[nodiscard]] std::optional<Evaluation> evaluate_corpora(const Session& session);

} // namespace metarel::driver
