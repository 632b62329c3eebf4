#include "laws/proposals/templates.h"

#include "core/lists.h"
#include "core/text.h"
#include "embedded/templates.h"
#include "laws/notation/table.h"

#include <array>
#include <string>

namespace metarel::laws {
namespace {

/// `names` are the enumeration's, in order.
template <class Enum> Enum listed_as(std::string_view name, std::string_view names) {
  return enumerator_named<Enum>(parts_of(names, ' '), name).value();
}

/// From `name:sort+sort=word,word`, or only its sorts.
Slot slot_from(std::string_view text, const Lexicon& lexicon) {
  const Row halves = parts_of(text, '=');
  const Row head = parts_of(halves.front(), ':');
  return {std::string(head.front()),
          mapped(parts_of(head.back(), '+'),
                 [](std::string_view sort) {
                   return listed_as<Sort>(
                       sort, "any number real float integer signed fixed array list vector vec3 "
                             "vec4 matrix square spatial like like_last unread unit rotation rest "
                             "lists several some whole");
                 }),
          halves.size() > 1 ? lexicon.pattern(parts_of(halves.back(), ',')) : Pattern{}};
}

void add_note(Template& made, std::string_view note) {
  const Row halves = parts_of(note, ':');
  const Row values = parts_of(halves.back(), ',');
  if (note == "reference") {
    for (const std::string_view part : {"named", "last", "alone"}) {
      add_note(made, part);
    }
  } else if (halves.size() == 1) {
    made.notes.set(static_cast<std::size_t>(listed_as<Note>(
        note, "named last sure held silent alone single ordered first each branches generic edges "
              "forms positive small excused partly")));
  } else if (halves.front() == "p") {
    made.choices =
        mapped(values, [](std::string_view value) { return std::stold(std::string(value)); });
  } else {
    Words& words = halves.front() == "g" ? made.roles : made.unless;
    words.insert(words.end(), values.begin(), values.end());
  }
}

/// Only `f`, `g` and `terms` stay calls.
void name_operations(Expression& node) {
  if (const auto operation =
          node.kind == Expression::Kind::call ? operation_called(node.name) : std::nullopt) {
    node = Expression::of(*operation, std::move(node.operands));
  }
  std::ranges::for_each(node.operands, name_operations);
}

Template template_from(const Row& row, const std::string& text, const Lexicon& lexicon) {
  Template made{parse_relation(std::string(row.at(0)), text, Origin::proposed)};
  Relation& relation = made.relation;
  for (Expression* part : {&relation.claim.left, &relation.claim.right, &relation.margin}) {
    name_operations(*part);
  }
  for (Comparison& condition : relation.given) {
    name_operations(condition.left);
    name_operations(condition.right);
  }
  const std::string_view head = row.at(2);
  const std::size_t arrow = std::min(head.find("->"), head.size());
  made.inputs = mapped(parts_of(head.substr(0, arrow), ' '),
                       [&](std::string_view slot) { return slot_from(slot, lexicon); });
  made.output = slot_from(arrow < head.size() ? head.substr(arrow + 2) : "any", lexicon);
  made.names = lexicon.pattern(parts_of(row.at(3), ' '));
  for (const std::string_view note : parts_of(row.at(4), ' ')) {
    add_note(made, note);
  }
  return made;
}

} // namespace

Templates::Templates() {
  for (const Row& row : rows_of(embedded::templates())) {
    const bool is_assumption = row.at(0) == "assume";
    (is_assumption ? assumptions : laws)
        .push_back(template_from(
            row, (is_assumption ? "f(0) == 0 when " : "") + std::string(row.at(1)), lexicon));
  }
}

bool is_proposed_id(std::string_view id) {
  return id.find('.') != std::string_view::npos &&
         is_in_list(id.substr(0, id.find('.')), "round_trip agreement derivative algebra stream "
                                                "bound identity sensitivity solution");
}

} // namespace metarel::laws
