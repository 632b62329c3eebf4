#pragma once

#include "core/results.h"

#include <cstdint>
#include <string>

namespace metarel::gtest {

/// How the tests get at a function.
enum class Access : std::uint8_t {
  linked,   ///< Its object file exports it.
  exposed,  ///< It is static or inline in a source file, which has to be compiled to expose it.
  included, ///< It is static or inline in a header.
  adapted,  ///< The tests compile its adapter, with the declarations that this needs.
};

/// How tests are written.
enum class Style : std::uint8_t {
  spelt_out, ///< In a file that stands alone.
  brief,     ///< In a folder.
};

/// One function's part of the exported file.
struct Suite {
  const FunctionResult* result = nullptr;
  Style style = Style::spelt_out;
  /// The namespace of its declarations and tests. If brief, the function that gives its subject.
  std::string scope;
  Access access = Access::linked;
  /// Unless it is linked: the global variable that holds its address, and what to do if that is
  /// null.
  std::string address;
  std::string remedy;

  [[nodiscard]] std::string subject() const {
    return scope + (style == Style::brief ? "()" : "::subject()");
  }
  [[nodiscard]] const Function& function() const { return result->function; }
};

} // namespace metarel::gtest
