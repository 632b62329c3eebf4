#pragma once

#include "export/suite.h"

#include <string>

namespace metarel::gtest {

struct SubjectText {
  /// A C++ function's declaration, which belongs outside the tests' namespaces.
  std::string global;
  /// The rest of its declarations, and `subject()`, which describes it to the support code.
  std::string local;
};

/// With `beside_headers`, it avoids declarations that could clash with those in the user's headers.
/// Throws `Unexportable`.
[[nodiscard]] SubjectText write_subject(const Suite& suite, bool beside_headers);

} // namespace metarel::gtest
