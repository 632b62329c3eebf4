#pragma once

#include "cli/arguments/arguments.h"

#include <cstdint>
#include <string>
#include <string_view>

/// The values of flags. Each reader throws a `UserError` that says what would be right.
namespace metarel::cli {

[[nodiscard]] std::uint64_t read_whole_number(std::string_view flag, std::string_view text,
                                              std::uint64_t lowest, std::uint64_t highest);
/// `K/N`.
[[nodiscard]] Shard read_shard(std::string_view text);
/// A share up to 1, or a percentage: `0.8`, `80` and `80%` are the same.
[[nodiscard]] double read_share(std::string_view flag, std::string_view text);
[[nodiscard]] kernels::Kernel read_kernel(const std::string& text);
[[nodiscard]] model::LearnerKind read_learner(const std::string& text);
[[nodiscard]] GraphKind read_graph_kind(const std::string& text);
[[nodiscard]] report::GraphFormat read_graph_format(const std::string& text);

} // namespace metarel::cli
