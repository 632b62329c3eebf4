#pragma once

#include "cli/arguments.h"
#include "config/config.h"
#include "extractor/project/project.h"
#include "model/model.h"
#include "relations/catalogue.h"

#include <cstdint>

namespace metarel::cli {

/// All that a command is told. What the command line leaves open, the configuration has filled in.
struct Session {
  Arguments arguments;
  config::Config config;
  relations::Catalogue catalogue;

  [[nodiscard]] std::uint64_t seed() const { return arguments.seed.value_or(0); }
};

/// Reads the configuration. Throws `UserError`.
[[nodiscard]] Session open_session(Arguments arguments);

/// The model that the user named, or the built-in one. Throws `UserError`.
[[nodiscard]] model::Model chosen_model(const Session& session);

/// Throws `UserError` only when no input can be compiled at all.
[[nodiscard]] extractor::Project compile_inputs(const Session& session);

} // namespace metarel::cli
