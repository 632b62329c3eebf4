#pragma once

#include "config/document.h"

#include <string>
#include <string_view>

namespace metarel::config {

struct SyntaxError {
  Place place;
  std::string message;
};

/// The root table, or the first mistake.
[[nodiscard]] std::variant<Setting, SyntaxError> parse_toml(std::string_view text);

} // namespace metarel::config
