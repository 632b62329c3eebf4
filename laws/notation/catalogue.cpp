#include "laws/notation/catalogue.h"

#include "core/lists.h"
#include "embedded/catalogue.h"
#include "laws/notation/table.h"

#include <algorithm>

namespace metarel::laws {
namespace {

Catalogue::Entry parse_entry(const Row& columns) {
  Catalogue::Entry entry{
      .relation = parse_relation(std::string(columns.at(0)), columns.at(1), Origin::catalogue),
      .example = std::string(columns.at(2))};
  for (const std::string_view note : parts_of(columns.at(3), ' ')) {
    if (note == "literature") {
      entry.literature = true;
    } else {
      entry.implies.emplace_back(note);
    }
  }
  return entry;
}

} // namespace

Catalogue::Catalogue() : entries_(mapped(rows_of(embedded::catalogue()), parse_entry)) {}

const Catalogue::Entry* Catalogue::find(std::string_view id) const {
  const auto found =
      std::ranges::find_if(entries_, [id](const Entry& entry) { return entry.relation.id == id; });
  return found == entries_.end() ? nullptr : &*found;
}

std::vector<std::string> Catalogue::ids() const {
  return mapped(entries_, [&](const Entry& entry) { return entry.relation.id; });
}

} // namespace metarel::laws
