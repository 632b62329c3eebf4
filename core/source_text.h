#pragma once

#include "core/error.h"
#include "core/files.h"

#include <filesystem>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace metarel {

inline constexpr unsigned most_source_mebibytes = 64;

/// A source file's text, or nothing if it is missing, special or beyond the limit. Each line that
/// a compiler counts ends in a line feed, as a carriage return on its own becomes one.
[[nodiscard]] inline std::string source_text_of(const std::filesystem::path& file) {
  std::string text;
  try {
    std::error_code ignored;
    text = is_regular_file(file, ignored) ? read_file(file, most_source_mebibytes) : "";
  } catch (const UserError&) {
    return {};
  }
  for (std::size_t at = 0; (at = text.find('\r', at)) != std::string::npos; ++at) {
    text[at] = text[at + 1] == '\n' ? '\r' : '\n';
  }
  return text;
}

/// The same text, without the line feeds.
[[nodiscard]] inline std::vector<std::string> source_lines_of(const std::filesystem::path& file) {
  std::vector<std::string> lines;
  std::istringstream text(source_text_of(file));
  for (std::string line; std::getline(text, line);) {
    lines.push_back(std::move(line));
  }
  return lines;
}

} // namespace metarel
