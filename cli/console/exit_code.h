#pragma once

#include <cstdint>

namespace metarel::cli {

/// Users' scripts rely on these numbers.
enum class ExitCode : std::uint8_t {
  done = 0,
  needs_action = 1,
  bad_input = 2,
  nothing_analysed = 3,
};

} // namespace metarel::cli
