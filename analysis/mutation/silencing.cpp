#include "analysis/mutation/silencing.h"

#include "core/text.h"

namespace metarel::analysis {
namespace {

bool comment_silences(std::string_view line, const Mutant& mutant) {
  constexpr std::string_view owner = "metarel:";
  constexpr std::string_view verb = "ignore";
  const std::size_t start = line.find(owner);
  std::string_view rest =
      start == std::string_view::npos ? "" : trim(line.substr(start + owner.size()));
  if (!rest.starts_with(verb)) {
    return false;
  }
  rest = trim(rest.substr(verb.size()));
  if (!rest.starts_with('"')) {
    return true;
  }
  while (rest.starts_with('"')) {
    const std::size_t end = std::min(rest.find('"', 1), rest.size());
    if (mutant.description.find(rest.substr(1, end - 1)) != std::string::npos) {
      return true;
    }
    rest.remove_prefix(std::min(rest.find_first_not_of(" ,", end + 1), rest.size()));
  }
  return false;
}

bool is_lone_comment(std::string_view line) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  line = trim(line.substr(line.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
  return line.starts_with("//") || (line.starts_with("/*") && line.find("*/") >= line.size() - 2);
}

} // namespace

bool Silencer::silences(const Mutant& mutant) {
  const std::string& file = mutant.location.file;
  const SourceText& source = files_.try_emplace(file, file).first->second;
  std::size_t line = mutant.location.line;
  // IR may come without its source, and then nothing is silenced.
  if (!source.has_line(line)) {
    return false;
  }
  do {
    if (comment_silences(source.line(line), mutant)) {
      return true;
    }
  } while (is_lone_comment(source.line(--line)));
  return false;
}

} // namespace metarel::analysis
