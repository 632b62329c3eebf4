#include "extractor/project/text/comments.h"

#include "core/text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace metarel::extractor {
namespace {

using SourceLines = std::span<const std::string_view>;

constexpr std::size_t most_head_lines = 6;
constexpr std::size_t most_comment_lines = 200;

/// Whether the line belongs to the definition below it.
bool is_part_of_head(llvm::StringRef line) {
  if (line.consume_front("#")) {
    line = line.ltrim();
    return line.starts_with("if") || (line.starts_with("pragma") && !line.ends_with(" once"));
  }
  return !line.empty() && line.find_first_of(";{}") == llvm::StringRef::npos &&
         !line.ends_with(':') && !line.ends_with("*/");
}

/// How many of the last lines are one block or one `//` line. A block after code is about that
/// code.
std::size_t comment_size(SourceLines lines) {
  if (lines.back().starts_with("//")) {
    return 1;
  }
  const std::size_t most =
      lines.back().ends_with("*/") ? std::min(lines.size(), most_comment_lines) : 0;
  for (std::size_t count = 1; count <= most; ++count) {
    if (const std::size_t start = lines[lines.size() - count].find("/*");
        start != std::string_view::npos) {
      return start == 0 ? count : 0;
    }
  }
  return 0;
}

/// Such a line says nothing of what the function computes.
bool speaks_to_other_tool(llvm::StringRef text) {
  return llvm::any_of(std::array{"NOLINT", "NOSONAR", "clang-format o", "cppcheck-suppress",
                                 "coverity[", "codeql[", "LCOV_EXCL_", "GCOVR_EXCL_", "lint -",
                                 "IWYU pragma", "ARGSUSED"},
                      [&](const char* start) { return text.starts_with(start); });
}

llvm::StringRef without_markers(llvm::StringRef line) {
  if (line.consume_back("*/")) {
    line = line.rtrim('*');
  }
  return line.ltrim("/*!").trim();
}

} // namespace

Comments::Comments(std::string text) : text_(std::move(text)) {
  llvm::StringRef whole = text_;
  whole.consume_front("\xEF\xBB\xBF");
  for (const llvm::StringRef line : llvm::split(whole, '\n')) {
    // What follows a comment or a head for another tool would hide where that ends.
    const auto [start, remark] = line.rsplit("//");
    const bool is_cut = !start.trim().empty() && speaks_to_other_tool(remark.ltrim());
    lines_.push_back(trim(is_cut ? start : line));
  }
}

std::string Comments::above(unsigned line) const {
  if (line == 0 || line > lines_.size()) {
    return {};
  }
  SourceLines before = SourceLines(lines_).first(line - 1);
  std::vector<llvm::StringRef> upwards;
  std::size_t head_lines = 0;
  bool has_prose = false;
  while (!before.empty() && upwards.size() < most_comment_lines) {
    const std::size_t size = comment_size(before);
    // Directives may stand within the head, but prose starts above it.
    if (size == 0 &&
        (has_prose || ++head_lines > most_head_lines || !is_part_of_head(before.back()))) {
      break;
    }
    for (const std::string_view marked : llvm::reverse(before.last(size))) {
      if (const llvm::StringRef text = without_markers(marked); !speaks_to_other_tool(text)) {
        upwards.push_back(text);
        has_prose = has_prose || !text.starts_with("metarel:");
      }
    }
    before = before.first(before.size() - std::max<std::size_t>(size, 1));
  }
  const std::string comment = llvm::join(llvm::reverse(upwards), "\n") + '\n';
  constexpr std::size_t most_bytes = 16384;
  return std::string(
      trim(std::string_view(comment).substr(0, comment.rfind('\n', most_bytes) + 1)));
}

} // namespace metarel::extractor
