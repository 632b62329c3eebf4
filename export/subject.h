#pragma once

#include "export/suite.h"

#include <cstdint>
#include <string>
#include <vector>

namespace metarel::gtest {

struct SubjectText {
  /// A C++ function's declaration, which belongs outside the tests' namespaces.
  std::string global;
  /// The rest of its declarations, and `subject()`, which describes it to the support code.
  std::string local;
};

/// With `beside_headers`, it avoids declarations that could clash with those in the user's headers.
/// Throws `Unexportable`.
[[nodiscard]] SubjectText write_subject(const Suite& suite, std::uint64_t seed,
                                        bool beside_headers);

/// The function's constants that inputs are drawn at and around, rounded to be readable.
[[nodiscard]] std::vector<Number> landmarks_of(const Function& function);

} // namespace metarel::gtest
