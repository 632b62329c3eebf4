#pragma once

#include "core/signature.h"

#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace metarel::gtest {

/// A function or a relation that no test can be written for. The message is a clause that says why.
class Unexportable : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// How C++ that has seen none of the user's headers calls one function. A type of the user's own is
/// replaced by a stand-in that has its layout and is passed in the same way.
struct NativeCall {
  /// The definitions of the stand-ins.
  std::string structs;
  std::string result_type;
  /// Each with its type and name.
  std::vector<std::string> parameters;
  /// Whether these are the source's own types, so that a C++ declaration gives the right symbol.
  bool has_own_types = true;

  /// Statements that use an `mr::Call` named `call`, around the call itself.
  std::string before;
  std::vector<std::string> arguments;
  /// What goes in front of the call, such as `const double result = `.
  std::string capture;
  std::string after;
};

/// Its locals and stand-ins avoid the names in `taken`. Throws `Unexportable`.
[[nodiscard]] NativeCall plan_call(const Signature& signature, std::set<std::string> taken);

} // namespace metarel::gtest
