#include "report/catalogue.h"

#include "core/lists.h"
#include "report/common/json_writer.h"
#include "report/common/wording.h"
#include "report/terminal/console.h"

#include <fmt/format.h>

#include <map>

namespace metarel::report {
namespace {

using Entry = laws::Catalogue::Entry;

std::vector<Entry> entries_of(const laws::Catalogue& catalogue,
                              std::span<const laws::Relation> own) {
  std::vector<Entry> entries(catalogue.entries().begin(), catalogue.entries().end());
  for (const laws::Relation& relation : own) {
    entries.push_back({relation});
  }
  return entries;
}

/// The ids of the templates, cut at their dots.
std::map<std::string, std::vector<std::string>> names_by_family(const laws::Templates& templates) {
  std::map<std::string, std::vector<std::string>> names;
  for (const laws::Template& from : templates.laws) {
    const std::string& id = from.relation.id;
    intern(names[id.substr(0, id.find('.'))], id.substr(id.find('.') + 1));
  }
  return names;
}

} // namespace

std::string catalogue_text(const laws::Catalogue& catalogue, const laws::Templates& templates,
                           std::span<const laws::Relation> own, bool colour) {
  std::vector<Console::Row> rows{
      {{"Id", Style::bold}, {"Relation", Style::bold}, {"Holds for", Style::bold}}};
  for (const Entry& entry : entries_of(catalogue, own)) {
    rows.push_back(
        {{entry.relation.id + (entry.literature ? " *" : ""), Style::note},
         {entry.relation.text},
         {entry.relation.origin == Origin::user ? "(your own)" : entry.example, Style::dim}});
  }
  Console console(colour);
  console.table(rows, 0);
  console.gap();
  console.line("x is the target: the parameters that change. z is a second input like it,");
  console.line("v a new element, c a shift and k > 1 a scale. Arrays work element by element.");
  console.line("* One of the six relations of the published research.");
  console.gap();
  console.line("Laws that are proposed by running. With --json, each has its readings.",
               Style::bold);
  for (const auto& [family, names] : names_by_family(templates)) {
    console.put(fmt::format("{:<13}", family + '.'), Style::note).line(joined(names, " "));
  }
  return console.take();
}

std::string catalogue_json(const laws::Catalogue& catalogue, const laws::Templates& templates,
                           std::span<const laws::Relation> own) {
  return json_text([&](JsonWriter& json) {
    json.member("format", json_format);
    json.records("relations", entries_of(catalogue, own), [&](const Entry& entry) {
      json.member("id", entry.relation.id);
      json.member("relation", entry.relation.text);
      json.member("origin", entry.relation.origin);
      json.member("example", entry.example);
      json.member("literature", entry.literature);
      json.member("implies", entry.implies);
    });
    json.records("laws", templates.laws, [&](const laws::Template& from) {
      json.member("id", from.relation.id);
      json.member("relation", from.relation.text);
    });
  });
}

} // namespace metarel::report
