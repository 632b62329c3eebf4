#pragma once

#include <string>

namespace metarel::report {

/// Lays out a DOT graph as SVG. Graphviz and its plugins take longer to load than most commands
/// take to run, so they are loaded here and not at start-up. Throws `UserError`.
[[nodiscard]] std::string render_svg(const std::string& dot);

} // namespace metarel::report
