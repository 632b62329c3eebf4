#pragma once

#include "core/results.h"

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace metarel {

struct ExportOptions {
  /// Export the selected relations, rather than all that held and that no other implies.
  bool minimal = false;
  /// Also write each finding that is not accepted as a test that replays its counterexample.
  bool regressions = false;
  /// Where the text will be saved. Sources that it includes are named relative to this.
  std::filesystem::path destination;
  /// For a folder: whether the text compiles as C++, with the flags of the function's source.
  std::function<bool(const std::string& text, const Function&)> compiles;
};

struct ExportedTests {
  /// One C++ source file. It needs only GoogleTest and the user's object code.
  std::string text;
  /// How many functions have a test, and how many tests there are, regression tests included.
  std::size_t functions = 0;
  std::size_t tests = 0;
  /// How many of the tests fail until a finding is mended.
  std::size_t regressions = 0;
  /// What the user has to know or do, such as for a static function. Each is a whole sentence.
  std::vector<std::string> notes;
  /// The relations that should have had a test and could get none: the index of the function in the
  /// run, and that of the relation in the function.
  std::vector<std::pair<std::size_t, std::size_t>> left_out;
};

/// Writes GoogleTest tests for the relations of `run` that have a `RelationResult::test`.
[[nodiscard]] ExportedTests export_tests(const RunResult& run, const ExportOptions& options);

} // namespace metarel
