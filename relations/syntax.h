#pragma once

#include "core/bound_relation.h"
#include "core/expression.h"

#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Making and searching syntax trees.
namespace metarel::relations {

using Kind = Expression::Kind;

struct Rearrangement {
  std::string_view name;
  Kind kind;
  std::size_t arity;
};

inline constexpr std::array<Rearrangement, 8> rearrangements = {{
    {"shuffle", Kind::shuffle, 1},
    {"reverse", Kind::reverse, 1},
    {"concat", Kind::concat, 2},
    {"append", Kind::append, 2},
    {"remove_any_one", Kind::remove_any_one, 1},
    {"transpose", Kind::transpose, 1},
    {"permute_rows", Kind::permute_rows, 1},
    {"permute_columns", Kind::permute_columns, 1},
}};

/// A function of `<cmath>` that the notation knows. Exactly one pointer is set.
struct MathFunction {
  std::string_view name;
  Number (*unary)(Number) = nullptr;
  Number (*binary)(Number, Number) = nullptr;
};

/// Also accepts `abs`, `min` and `max`. Null for an unknown name.
[[nodiscard]] const MathFunction* find_math_function(std::string_view name);

[[nodiscard]] inline Expression make_number(Number number, std::string spelling = {}) {
  return {.kind = Kind::number, .number = number, .name = std::move(spelling)};
}
[[nodiscard]] inline Expression make_leaf(Kind kind, std::size_t index = 0) {
  return {.kind = kind, .index = index};
}
[[nodiscard]] inline Expression make_node(Kind kind, std::vector<Expression> operands,
                                          std::string name = {}) {
  return {.kind = kind, .name = std::move(name), .operands = std::move(operands)};
}

/// Parents come before their operands.
void for_each_node(const Expression& root, const std::function<void(const Expression&)>& visit);

[[nodiscard]] bool uses(const Expression& root, Kind kind);
/// Whether an input of one of its calls does.
[[nodiscard]] bool changes_use(const BoundRelation& relation, Kind kind);
/// Whether any part of it does.
[[nodiscard]] bool uses(const BoundRelation& relation, Kind kind);

} // namespace metarel::relations
