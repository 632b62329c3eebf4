#pragma once

#include "extractor/frontend/adapters/script.h"

namespace metarel::extractor {

/// Whether it takes a floating function of floating numbers: a pointer to one, a `std::function`,
/// or a struct of such a pointer and its context.
[[nodiscard]] bool is_callback(QualType type);

/// Makes up the callbacks of one call. Each is `scale * g(x - root)`, where `shape` chooses among
/// t, t^3 + t, t / sqrt(1 + t^2) and t^2 for g(t), and x is the sum of its arguments.
class CallbackWriter {
public:
  explicit CallbackWriter(Script& script) : script_(script) {}

  /// Returns the argument. One that is named as a derivative is that of the callback before it.
  std::string pass(QualType type, const std::string& name);
  /// The argument for a `void*` beside a callback that takes one. Empty if there is none.
  [[nodiscard]] const std::string& context() const { return context_; }

private:
  std::string define(const clang::FunctionProtoType& prototype, const std::string& name);

  Script& script_;
  /// The array that holds the latest callback's scale, root and shape.
  std::string terms_;
  std::string context_;
};

} // namespace metarel::extractor
