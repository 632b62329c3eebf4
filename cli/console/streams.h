#pragma once

#include "core/files.h"

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace metarel::cli {

[[nodiscard]] bool is_standard_output(const std::filesystem::path& destination);

/// To standard output. Throws `UserError` where that fails, as on a full disk.
void print(std::string_view text);
/// To standard error.
void print_aside(std::string_view text);

/// "1 test" or "2 tests".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// One message on standard error, after the program's name.
void note(std::string_view message);
void warn(std::string_view message);
void report_error(std::string_view message);

/// Writes a file atomically, or standard output for `-`. Does nothing for an empty path.
void deliver(const std::filesystem::path& destination,
             const std::function<void(const TextSink&)>& produce);
void deliver(const std::filesystem::path& destination, std::string_view text);

} // namespace metarel::cli
