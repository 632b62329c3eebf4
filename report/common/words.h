#pragma once

#include "core/form_names.h"
#include "core/results.h"

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace metarel::report {

/// The version of every JSON format that `docs/formats.md` describes.
constexpr int json_format = 1;

/// What the stored formats call each value of an enumeration, in its order.
template <class Enum> inline constexpr auto words = nullptr;

template <class... Words> constexpr auto word_list(const Words&... list) {
  return std::array{std::string_view(list)...};
}

template <>
inline constexpr auto words<Command> = word_list("predict", "check", "mutate", "monitor");
template <> inline constexpr auto words<Status> = word_list("ok", "not-run", "skipped");
template <> inline constexpr auto words<Language> = word_list("c", "cpp");
template <>
inline constexpr auto words<Verdict> = word_list("not-run", "held", "violated", "inconclusive");
template <>
inline constexpr auto words<Finding::Kind> = word_list("none", "suspect", "fragile", "regression");
template <>
inline constexpr auto words<Change::Kind> =
    word_list("unknown", "added", "edited", "callee", "kin", "incomparable");
template <>
inline constexpr auto words<Origin> =
    word_list("catalogue", "user", "discovered", "composed", "proposed", "evolved");
template <>
inline constexpr auto words<MutantClass> = word_list("killed", "survived", "crashed", "unchanged");
template <> inline constexpr auto words<Shape> = word_list("scalar", "array", "matrix");
template <> inline constexpr auto words<Form> = form_names;
template <> inline constexpr auto words<Direction> = word_list("in", "out", "in-out");
template <> inline constexpr auto words<GraphKind> = word_list("cfg", "pdg", "both");
template <>
inline constexpr auto words<Role> =
    word_list("data", "length", "stride", "leading-dimension", "position", "window", "mode",
              "status", "scratch", "seed");
template <>
inline constexpr auto words<MutationOperator> =
    word_list("arithmetic-replaced", "comparison-reversed", "comparison-moved", "loop-start-moved",
              "loop-bound-moved", "constant-changed", "negation-dropped", "absolute-value-dropped",
              "min-max-exchanged", "store-removed", "call-removed", "index-moved",
              "variable-replaced", "constant-replaced");

/// The enumerations that `core` names itself have only their last value here.
template <class Enum> inline constexpr auto last_value = static_cast<Enum>(words<Enum>.size() - 1);
template <> inline constexpr auto last_value<NumberType> = NumberType::float128;
template <> inline constexpr auto last_value<Operation> = Operation::other;
template <> inline constexpr auto last_value<NodeRole> = NodeRole::target;
template <> inline constexpr auto last_value<EdgeKind> = EdgeKind::control_dependence;

static_assert(last_value<Role> == Role::seed);
static_assert(last_value<MutationOperator> == MutationOperator::constant_replaced);

template <class Enum> [[nodiscard]] std::string_view word_for(Enum value) {
  if constexpr (std::is_null_pointer_v<decltype(words<Enum>)>) {
    return name_of(value);
  } else {
    return words<Enum>.at(static_cast<std::size_t>(value));
  }
}

template <class Enum> [[nodiscard]] std::optional<Enum> value_named(std::string_view word) {
  for (unsigned index = 0; index <= static_cast<unsigned>(last_value<Enum>); ++index) {
    if (word_for(static_cast<Enum>(index)) == word) {
      return static_cast<Enum>(index);
    }
  }
  return std::nullopt;
}

} // namespace metarel::report
