#include "extractor/exchange/documentation.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <vector>

namespace metarel::extractor {
namespace {

constexpr std::size_t most_head_lines = 6;
constexpr std::size_t most_comment_lines = 200;
constexpr std::size_t most_comment_bytes = 16384;

/// Trimmed, and from the last upwards. A return on its own ends a line too.
std::vector<llvm::StringRef> lines_upwards(llvm::StringRef text) {
  std::vector<llvm::StringRef> lines;
  for (std::size_t end = 0; end != llvm::StringRef::npos && lines.size() <= most_comment_lines;) {
    end = text.find_last_of("\r\n");
    lines.push_back(text.substr(end + 1).trim());
    text = text.take_front(end);
    if (text.ends_with("\r") && *text.end() == '\n') {
      text = text.drop_back();
    }
  }
  return lines;
}

/// Whether the line belongs to the definition below it, as its return type or a pragma does.
bool is_part_of_head(llvm::StringRef line) {
  if (line.consume_front("#")) {
    line = line.ltrim();
    return line.starts_with("if") || (line.starts_with("pragma") && !line.ends_with(" once"));
  }
  return !line.empty() && line.find_first_of(";{}") == llvm::StringRef::npos &&
         !line.ends_with(':');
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

std::string documentation_of(std::string_view text, std::span<const std::string_view> comments,
                             std::size_t name) {
  const auto line_before = [&](const char* place) {
    const llvm::StringRef before = std::string_view(text.begin(), place);
    return before.substr(before.find_last_of("\r\n") + 1);
  };
  const char* below = line_before(text.data() + name).data();
  const auto above = std::ranges::partition_point(
      comments, [&](llvm::StringRef comment) { return comment.end() < below; });
  std::vector<llvm::StringRef> upwards;
  std::size_t head_lines = 0;
  bool has_prose = false;
  for (const llvm::StringRef comment : llvm::reverse(std::span(comments.begin(), above))) {
    // One that follows code is about that code.
    if (const llvm::StringRef code = line_before(comment.data()).trim(" \t\xEF\xBB\xBF");
        !code.empty() && !code.ends_with("*/")) {
      if (comment.starts_with("//") && is_part_of_head(code)) {
        continue;
      }
      break;
    }
    // The first and the last are parts of lines. Directives may stand within the head, but prose
    // starts above it.
    const auto gap = lines_upwards(std::string_view(comment.end(), below));
    const auto head = llvm::ArrayRef(gap).drop_front().drop_back(gap.size() > 1 ? 1 : 0);
    head_lines += head.size();
    if (!gap.back().empty() || (has_prose && !head.empty()) || head_lines > most_head_lines ||
        !llvm::all_of(head, is_part_of_head) || upwards.size() >= most_comment_lines) {
      break;
    }
    for (const llvm::StringRef marked : lines_upwards(comment)) {
      if (const llvm::StringRef line = without_markers(marked); !speaks_to_other_tool(line)) {
        upwards.push_back(line);
        has_prose = has_prose || !line.starts_with("metarel:");
      }
    }
    below = comment.data();
  }
  const std::string whole = llvm::join(llvm::reverse(upwards), "\n") + '\n';
  return llvm::StringRef(whole).take_front(whole.rfind('\n', most_comment_bytes) + 1).trim().str();
}

} // namespace metarel::extractor
