#pragma once

#include "core/files.h"
#include "driver/session/listener.h"

#include <filesystem>
#include <functional>
#include <string_view>

namespace metarel::cli {

[[nodiscard]] bool is_standard_output(const std::filesystem::path& destination);

/// To standard output. Throws `UserError` where that fails, as on a full disk.
void print(std::string_view text);
/// To standard error.
void print_aside(std::string_view text);

/// One message on standard error, after the program's name.
void say(driver::Severity severity, std::string_view message);
void report_error(std::string_view message);

/// Writes a file atomically, or standard output for `-`. Does nothing for an empty path.
void deliver(const std::filesystem::path& destination,
             const std::function<void(const TextSink&)>& produce);
void deliver(const std::filesystem::path& destination, std::string_view text);

} // namespace metarel::cli
