#include "core/source_text.h"

#include "core/error.h"
#include "core/files.h"

#include <algorithm>

namespace metarel {

std::string source_text_of(const std::filesystem::path& file) {
  try {
    std::error_code ignored;
    return is_regular_file(file, ignored) ? read_file(file, most_source_mebibytes) : "";
  } catch (const UserError&) {
    return {};
  }
}

SourceText SourceText::of(std::string text) {
  SourceText source;
  source.text_ = std::move(text);
  for (std::size_t start = 0; start < source.text_.size();) {
    source.starts_.push_back(start);
    start += source.line(source.starts_.size()).size();
    start += source.text_.compare(start, 2, "\r\n") == 0 ? 2U : 1U;
  }
  return source;
}

std::size_t SourceText::line_at(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
}

std::string_view SourceText::line(std::size_t number) const {
  if (!has_line(number)) {
    return {};
  }
  const std::string_view rest = std::string_view(text_).substr(start_of(number));
  return {rest.begin(), std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; })};
}

} // namespace metarel
