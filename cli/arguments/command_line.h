#pragma once

#include "cli/arguments/arguments.h"

#include <optional>
#include <span>
#include <string>

namespace metarel::cli {

/// Reads the words after the program's name. Returns nothing where they ask for help or for the
/// version, which it prints. Throws `UserError` for wrong usage.
[[nodiscard]] std::optional<Arguments> parse_command_line(std::span<const std::string> words);

} // namespace metarel::cli
