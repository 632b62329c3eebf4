#pragma once

#include <string>
#include <string_view>

namespace metarel::gtest {

struct SupportText {
  std::string includes;
  /// The namespace `mr`.
  std::string code;
};

/// The headers in support/ as one text, without the parts that `tests` does not use.
/// `//@ if WORD...` keeps the line that it ends, or alone on a line keeps all up to `//@ end`, only
/// if one of the words occurs in `tests`.
[[nodiscard]] SupportText support_for(std::string_view tests);

} // namespace metarel::gtest
