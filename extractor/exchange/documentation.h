#pragma once

#include <span>
#include <string>
#include <string_view>

namespace metarel::extractor {

/// The comment on the definition whose name is at `name` in a file's text, without its markers.
/// `comments` are the file's, in order, as views of `text`. Those that follow each other are one,
/// whatever their styles, less the lines for other tools, such as `NOLINTNEXTLINE`.
[[nodiscard]] std::string documentation_of(std::string_view text,
                                           std::span<const std::string_view> comments,
                                           std::size_t name);

} // namespace metarel::extractor
