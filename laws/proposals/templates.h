#pragma once

#include "core/signature.h"
#include "laws/notation/notation.h"
#include "laws/proposals/names.h"

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

namespace metarel::laws {

/// What a template asks of an input or an output. `sorts.cpp` has a row for each.
// clang-format off
enum class Sort : std::uint8_t {
  any, number, real, floating, integer, is_signed, fixed, array, list, vector, vec3, vec4, matrix,
  square, spatial, like, like_last, unread,
  unit, rotation,                     // The input is drawn in that form.
  rest, lists, several, some, whole,  // These stand for several variables, as `spatial` does.
};

/// The notes of a template.
enum class Note : std::uint8_t {
  named, last, sure, held, silent,                  // When it is tried, meant and listed.
  alone, single, ordered, first, each, branches,    // Which inputs it takes.
  generic, edges, forms, positive, small, excused,  // Where it is judged.
  partly, count,                                    // Whether some of an output's elements will do.
};
// clang-format on

struct Slot {
  std::string name;
  std::vector<Sort> sorts;
  /// For the input's own name.
  Pattern words;

  [[nodiscard]] bool is(Sort sort) const { return std::ranges::count(sorts, sort) > 0; }
};

/// A line of `templates.txt`.
struct Template {
  Relation relation;
  std::vector<Slot> inputs;
  Slot output;
  /// For the function's name.
  Pattern names;
  std::bitset<static_cast<std::size_t>(Note::count)> notes;
  /// What `g` may be to the function.
  Words roles;
  /// The values from which running chooses `p`.
  std::vector<Number> choices;
  /// Globs for the ids of relations that leave it nothing to add.
  Words unless;

  [[nodiscard]] bool has(Note note) const { return notes[static_cast<std::size_t>(note)]; }
  [[nodiscard]] bool is_for_any_name() const { return std::ranges::count(names.wanted, "*") > 0; }
  [[nodiscard]] bool regresses() const { return relation.claim.right.name == "terms"; }
};

/// The built-in templates, and what names say.
struct Templates {
  Templates();

  Lexicon lexicon;
  std::vector<Template> laws;
  /// Each has only conditions and inputs.
  std::vector<Template> assumptions;
};

/// Whether the id is that of a law which a template or a comment gives.
[[nodiscard]] bool is_proposed_id(std::string_view id);

} // namespace metarel::laws
