#pragma once

#include "core/recording.h"

#include <filesystem>
#include <span>
#include <vector>

// The file of recorded inputs. Both throw `UserError`.
namespace metarel::config {

[[nodiscard]] std::vector<Recording> read_recordings(const std::filesystem::path& file);

/// Returns how many calls it left out, the largest first, so that the file can be read again.
std::size_t write_recordings(const std::filesystem::path& file,
                             std::span<const Recording> recordings);

} // namespace metarel::config
