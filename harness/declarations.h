#pragma once

#include "core/type.h"

#include <map>
#include <string>

namespace metarel::harness {

/// Declares types from debug info again, in C++ that has seen none of the user's headers. Each
/// stand-in has the layout of its original and is passed as that is.
class Declarations {
public:
  /// Returns the type with the names and members that `text` gives it. Throws `UserError`, with a
  /// clause that says why, for one that only its own source can declare.
  [[nodiscard]] FunctionType declare(FunctionType function);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool needs_vector() const { return needs_vector_; }

private:
  /// Each of these sets the type's name, and its alignment to the one that it then has.
  void declare_passed(Type& type);
  void declare(Type& type);
  void declare_array(Type& array);
  void declare_record(Type& record);
  /// `definition` has `$` for the name. Equal definitions are written once.
  std::string define(const std::string& wish, const std::string& definition);

  std::string text_;
  bool needs_vector_ = false;
  std::map<std::string, std::string> names_;
};

} // namespace metarel::harness
