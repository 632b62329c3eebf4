#pragma once

#include "core/function.h"
#include "harness/call_writer.h"
#include "harness/declarations.h"

#include <stdexcept>
#include <string>

namespace metarel::gtest {

/// A function or a relation that no test can be written for. The message is a clause that says why.
class Unexportable : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// Names within the namespace `mr`.
struct NativeCall {
  std::string function_type;
  std::string entry;
};

/// Whether `mr::attach` can call it: it has only numbers, and pointers and references to them.
[[nodiscard]] bool is_plain(const Function& function);

/// The calls of one exported file: the text that `check` compiles for code without its source.
class NativeCalls {
public:
  /// Throws `Unexportable`.
  [[nodiscard]] NativeCall add(const Function& function);
  /// It belongs after the engine, in the namespace `mr`.
  [[nodiscard]] std::string text() const;

private:
  harness::Declarations declarations_;
  harness::CallWriter writer_{{}};
};

} // namespace metarel::gtest
