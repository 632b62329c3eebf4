#include "driver/revision/changed_lines.h"

#include "core/source_text.h"
#include "core/text.h"

#include <set>

namespace metarel::driver {

std::vector<NumberedLine> code_lines_of(std::string text) {
  const SourceText source = SourceText::of(std::move(text));
  std::vector<NumberedLine> lines;
  for (unsigned number = 1; source.has_line(number); ++number) {
    const std::string_view line = trim(source.line(number));
    if (!line.empty() && !line.starts_with("//") &&
        !(line.starts_with("/*") && line.ends_with("*/"))) {
      std::erase_if(lines.emplace_back(number, std::string(line)).text,
                    [](char letter) { return letter == ' ' || letter == '\t'; });
    }
  }
  return lines;
}

std::vector<unsigned> changed_among(std::span<const NumberedLine> today,
                                    std::span<const NumberedLine> earlier) {
  std::multiset<std::string_view> unused;
  std::set<std::pair<std::string_view, std::string_view>> neighbours;
  for (std::size_t at = 0; at < earlier.size(); ++at) {
    unused.insert(earlier[at].text);
    neighbours.emplace(at == 0 ? std::string_view() : earlier[at - 1].text, earlier[at].text);
  }
  std::vector<unsigned> changed;
  std::string_view previous;
  bool follows_change = false;
  for (const auto& [number, text] : today) {
    const bool is_in_place = neighbours.contains({std::exchange(previous, text), text});
    const bool is_new = !unused.extract(text) && !is_in_place;
    if (is_new || (!is_in_place && !follows_change)) {
      changed.push_back(number);
    }
    follows_change = is_new;
  }
  return changed;
}

} // namespace metarel::driver
