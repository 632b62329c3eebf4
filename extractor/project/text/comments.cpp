#include "extractor/project/text/comments.h"

#include "core/text.h"

#include <llvm/ADT/StringExtras.h>

#include <span>
#include <utility>

namespace metarel::extractor {
namespace {

using SourceLines = std::span<const std::string_view>;

constexpr std::size_t most_head_lines = 6;
constexpr std::size_t most_comment_lines = 200;

/// Whether the line belongs to the definition below it.
bool is_part_of_head(llvm::StringRef line) {
  if (line.starts_with('#')) {
    return line.drop_front().ltrim().starts_with("if");
  }
  return !line.empty() && line.find_first_of(";{}") == llvm::StringRef::npos &&
         !line.ends_with(':') && !line.ends_with("*/") && !line.starts_with("//");
}

/// How many of the last lines are one comment.
std::size_t comment_size(SourceLines lines) {
  const std::size_t most = std::min(lines.size(), most_comment_lines);
  const auto from_end = [&](std::size_t count) { return lines[lines.size() - 1 - count]; };
  std::size_t count = 0;
  while (count < most && from_end(count).starts_with("//")) {
    ++count;
  }
  if (count > 0) {
    return count;
  }
  // Blocks that follow each other are one comment, and a block after code is about that code.
  for (std::size_t end = 0; end < most && from_end(end).ends_with("*/"); count = ++end) {
    while (end + 1 < most && from_end(end).find("/*") == std::string_view::npos) {
      ++end;
    }
    if (!from_end(end).starts_with("/*")) {
      break;
    }
  }
  return count;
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
    lines_.push_back(trim(line));
  }
}

std::string Comments::above(unsigned line) const {
  if (line == 0 || line > lines_.size()) {
    return {};
  }
  SourceLines before = SourceLines(lines_).first(line - 1);
  for (std::size_t skipped = 0;
       skipped < most_head_lines && !before.empty() && is_part_of_head(before.back()); ++skipped) {
    before = before.first(before.size() - 1);
  }
  std::string comment;
  for (const std::string_view text : before.last(comment_size(before))) {
    comment += without_markers(text).str() + '\n';
  }
  constexpr std::size_t most_bytes = 16384;
  return std::string(
      trim(std::string_view(comment).substr(0, comment.rfind('\n', most_bytes) + 1)));
}

} // namespace metarel::extractor
