#pragma once

#include "cli/pipeline/session.h"
#include "model/example.h"
#include "model/training.h"

#include <filesystem>
#include <span>
#include <vector>

namespace metarel::cli {

/// The examples of the folders, and of the built-in corpus where the user asks for it. It forks, so
/// it comes before any learning. Throws `UserError`.
[[nodiscard]] std::vector<model::Example>
load_corpora(const Session& session, std::span<const std::filesystem::path> folders);

/// What the command line says about learning. Progress is shown until the options go.
[[nodiscard]] model::LearningOptions learning_options(const Session& session);

} // namespace metarel::cli
