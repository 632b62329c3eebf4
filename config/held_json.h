#pragma once

#include "core/held.h"

#include <nlohmann/json_fwd.hpp>

namespace metarel::config {

/// Adds the members that `docs/formats.md` lists for a relation that held.
void write_held(const HeldRelation& held, nlohmann::ordered_json& json);

/// Throws `std::exception` for anything else.
[[nodiscard]] HeldRelation read_held(const nlohmann::json& json);

} // namespace metarel::config
