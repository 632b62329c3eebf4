#pragma once

#include "config/config.h"
#include "driver/session/listener.h"
#include "driver/session/request.h"
#include "extractor/project/project.h"
#include "laws/notation/catalogue.h"
#include "laws/proposals/templates.h"
#include "model/model.h"

#include <cstdint>

namespace metarel::driver {

/// A request with its configuration. Sessions share nothing, so one process may run several in
/// turn.
struct Session {
  Request request;
  Listener listener;
  config::Config config;
  laws::Catalogue catalogue;
  laws::Templates templates;
  std::optional<Cache> cache;

  [[nodiscard]] std::uint64_t seed() const { return request.seed.value_or(0); }
  /// What a corpus can label: the catalogue, and then the laws that a model can predict.
  [[nodiscard]] std::vector<std::string> label_ids() const;
  [[nodiscard]] const auto& model_file() const {
    return request.model ? request.model : config.model;
  }
};

/// Reads the configuration. Throws `UserError`.
[[nodiscard]] Session open_session(Request request, Listener listener = {});

/// The model that the user named, or the built-in one. Throws `UserError`.
[[nodiscard]] model::Model chosen_model(const Session& session);

/// Which kin the units are to hold. A near one lies in the unit, or in a file that needs no other.
enum class KinReach : std::uint8_t { none, near, all };

[[nodiscard]] extractor::ProjectOptions project_options(const Session& session, bool will_run,
                                                        KinReach kin = KinReach::none);

/// Throws `UserError` only when no input can be compiled at all.
[[nodiscard]] extractor::Project compile(const Session& session, extractor::ProjectOptions options);

} // namespace metarel::driver
