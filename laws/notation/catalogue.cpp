#include "laws/notation/catalogue.h"

#include "core/lists.h"
#include "core/text.h"
#include "embedded/catalogue.h"

#include <algorithm>

namespace metarel::laws {
namespace {

std::vector<std::string_view> trimmed_parts(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

Catalogue::Entry parse_entry(std::string_view line) {
  const std::vector<std::string_view> columns = trimmed_parts(line, '|');
  Catalogue::Entry entry{
      .relation = parse_relation(std::string(columns.at(0)), columns.at(1), Origin::catalogue),
      .example = std::string(columns.at(2))};
  for (const std::string_view note : trimmed_parts(columns.at(3), ' ')) {
    if (note == "literature") {
      entry.literature = true;
    } else if (!note.empty()) {
      entry.implies.emplace_back(note);
    }
  }
  return entry;
}

} // namespace

Catalogue::Catalogue() {
  for (const std::string_view line : trimmed_parts(embedded::catalogue(), '\n')) {
    if (!line.empty() && !line.starts_with('#')) {
      entries_.push_back(parse_entry(line));
    }
  }
}

const Catalogue::Entry* Catalogue::find(std::string_view id) const {
  const auto found =
      std::ranges::find_if(entries_, [id](const Entry& entry) { return entry.relation.id == id; });
  return found == entries_.end() ? nullptr : &*found;
}

std::vector<std::string> Catalogue::ids() const {
  return mapped(entries_, [&](const Entry& entry) { return entry.relation.id; });
}

} // namespace metarel::laws
