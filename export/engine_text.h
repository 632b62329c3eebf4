#pragma once

#include <string>
#include <string_view>

namespace metarel::gtest {

/// The text of metarel's own engine, which tests carry.
struct EngineText {
  std::string_view includes;
  /// These two belong in the namespace `mr`.
  std::string_view declarations;
  std::string_view definitions;
};

[[nodiscard]] EngineText engine_text();

/// Switches off the warnings that the tests' aggregates and constants would raise.
[[nodiscard]] std::string_view pragmas();

/// The header of an exported folder. It is the same for every project.
[[nodiscard]] std::string shared_header();

} // namespace metarel::gtest
