#pragma once

#include "core/program_graph.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::kernels {

/// The kernels that a user can name. `combined` is spelt `default`.
enum class Kernel : std::uint8_t {
  combined,
  random_walk,
  graphlet,
  node_path,
  weisfeiler_lehman,
  value_facts,
};

[[nodiscard]] std::string_view name_of(Kernel kernel);
[[nodiscard]] std::optional<Kernel> kernel_named(std::string_view name);
[[nodiscard]] std::vector<std::string> kernel_names();

/// `cfg`, `pdg` or `both`.
[[nodiscard]] std::string_view name_of(GraphKind graph);
[[nodiscard]] std::optional<GraphKind> graph_kind_named(std::string_view name);

} // namespace metarel::kernels
