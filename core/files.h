#pragma once

#include <climits>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace metarel {

/// The file's bytes. Throws `UserError` with the cause, and does not read on beyond the limit.
[[nodiscard]] std::string read_file(const std::filesystem::path& path,
                                    unsigned most_mebibytes = UINT_MAX);

/// Replaces the file in one step, so that an interrupted run leaves the old content and nothing
/// else. Makes missing folders, and follows a symbolic link. Throws `UserError` with the cause.
void write_file(const std::filesystem::path& path, std::string_view content);

/// Takes a long text piece by piece.
using TextSink = std::function<void(std::string_view)>;

/// The same for content that is too large to hold at once. If `produce` throws, nothing changes.
void write_file(const std::filesystem::path& path,
                const std::function<void(const TextSink&)>& produce);

} // namespace metarel
