#pragma once

#include <cstddef>

namespace metarel::driver {

/// Stands for a value of any type in an initialiser that is never evaluated.
struct AnyField {
  template <typename T> operator T() const&&;
};

template <typename Aggregate, typename... Counted> consteval std::size_t field_count() {
  if constexpr (requires { Aggregate{Counted{}..., AnyField{}}; }) {
    return field_count<Aggregate, Counted..., AnyField>();
  } else {
    return sizeof...(Counted);
  }
}

/// Calls `visit` once with all fields of an aggregate, so that a new field cannot be left out.
template <typename Aggregate, typename Visit> void visit_fields(Aggregate& value, Visit& visit) {
  constexpr std::size_t count = field_count<Aggregate>();
  static_assert(count >= 1 && count <= 26, "Add a line below for this number of fields.");
#define METAREL_FIELDS(number, ...)                                                                \
  if constexpr (count == (number)) {                                                               \
    auto& [__VA_ARGS__] = value;                                                                   \
    visit(__VA_ARGS__);                                                                            \
  }
  METAREL_FIELDS(1, a)
  METAREL_FIELDS(2, a, b)
  METAREL_FIELDS(3, a, b, c)
  METAREL_FIELDS(4, a, b, c, d)
  METAREL_FIELDS(5, a, b, c, d, e)
  METAREL_FIELDS(6, a, b, c, d, e, f)
  METAREL_FIELDS(7, a, b, c, d, e, f, g)
  METAREL_FIELDS(8, a, b, c, d, e, f, g, h)
  METAREL_FIELDS(9, a, b, c, d, e, f, g, h, i)
  METAREL_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  METAREL_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  METAREL_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  METAREL_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  METAREL_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  METAREL_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  METAREL_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  METAREL_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  METAREL_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  METAREL_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  METAREL_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  METAREL_FIELDS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  METAREL_FIELDS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  METAREL_FIELDS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  METAREL_FIELDS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
  METAREL_FIELDS(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
  METAREL_FIELDS(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
#undef METAREL_FIELDS
}

} // namespace metarel::driver
