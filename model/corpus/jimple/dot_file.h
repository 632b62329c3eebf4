#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace metarel::model {

/// The labels of a DOT graph, with its nodes in the order in which the file names them.
struct DotGraph {
  struct Arrow {
    std::size_t from = 0;
    std::size_t to = 0;
    bool is_control_flow = false;
  };
  std::vector<std::string> labels;
  std::vector<Arrow> arrows;
};

/// An edge is control flow if it has the label `cfg`, or none. Throws `UserError` for a file that
/// is no graph, or has no nodes or more than 20,000. Not for several threads at once.
[[nodiscard]] DotGraph read_dot(const std::filesystem::path& path);

} // namespace metarel::model
