#pragma once

#include "core/signature.h"

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Writing C++ in which users' text stays text.
namespace metarel::gtest {

[[nodiscard]] bool is_identifier(std::string_view text);
/// Whether C++ or GoogleTest's headers give the word a meaning that a declaration cannot hide.
[[nodiscard]] bool is_reserved(std::string_view word);

/// `#undef` for each name, as any header may have made it a macro. What C++ or the tests depend on
/// is left out.
[[nodiscard]] std::string undefinitions(const std::set<std::string>& names);

/// Letters, digits and single underscores: `geo_norm_float` for `geo::norm<float>`.
[[nodiscard]] std::string identifier_from(std::string_view text);
/// `AdditiveShifts` for `additive.shifts`.
[[nodiscard]] std::string camel_case(std::string_view text);

[[nodiscard]] std::string string_literal(std::string_view text);
/// A literal that is exactly `number` as a `long double`.
[[nodiscard]] std::string number_literal(Number number);
[[nodiscard]] std::vector<std::string> number_literals(std::span<const Number> numbers);
[[nodiscard]] std::string range_literal(const Range& range);

/// Lines that start with `// `, filled to the page's width.
[[nodiscard]] std::string comment(std::string_view text);

/// `open`, the items and `close`, on as many lines as they need. `open` starts its line.
[[nodiscard]] std::string wrapped_list(std::string open, std::span<const std::string> items,
                                       std::string_view close);

/// `a, b, c and 5 more`
[[nodiscard]] std::string some_of(std::vector<std::string> names);

/// Hands out the identifiers of one scope.
class Names {
public:
  explicit Names(std::set<std::string> taken = {}) : taken_(std::move(taken)) {}
  /// An identifier like `wish` that is neither taken nor reserved.
  [[nodiscard]] std::string fresh(std::string_view wish);

private:
  std::set<std::string> taken_;
};

} // namespace metarel::gtest
