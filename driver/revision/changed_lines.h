#pragma once

#include <span>
#include <string>
#include <vector>

namespace metarel::driver {

struct NumberedLine {
  unsigned number = 0;
  /// Without its spaces.
  std::string text;
};

/// Those of the text's lines that are neither blank nor just a comment.
[[nodiscard]] std::vector<NumberedLine> code_lines_of(std::string text);

/// The numbers of today's lines that are new, or that follow one which was removed or moved.
[[nodiscard]] std::vector<unsigned> changed_among(std::span<const NumberedLine> today,
                                                  std::span<const NumberedLine> earlier);

} // namespace metarel::driver
