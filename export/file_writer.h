#pragma once

#include "export/cpp_text.h"
#include "export/export.h"

#include <map>
#include <span>
#include <string>

namespace metarel::gtest {

/// Those that are taken, by suite.
using TestNames = std::map<std::string, Names>;

/// The tests of one source's functions, in the short form and without the engine.
[[nodiscard]] ExportedTests write_short_file(const RunResult& run,
                                             std::span<const FunctionResult* const> functions,
                                             const ExportOptions& options, TestNames& names);

} // namespace metarel::gtest
