#pragma once

#include "core/function.h"
#include "core/type.h"

#include <map>
#include <string>

namespace metarel::harness {

struct Dialect {
  Language language = Language::cpp;
  /// False where a flag has made `long double` another type than metarel's `Number`.
  bool shares_numbers = true;
  /// What stands before each function.
  const char* attributes = "";
};

/// Writes typed calls. Each type gets a mover, a function that builds such objects from numbers
/// before the call and reads them afterwards. Each function type gets an entry, which runs the
/// movers or makes the call. `engine/call/call.h` has what they ask of the caller.
///
/// The plugin of clang compiles this too, so it needs no library.
class CallWriter {
public:
  explicit CallWriter(Dialect dialect) : dialect_(dialect) {}

  /// Returns the entry's name. The function's type and all within it must be declared.
  std::string add_entry(const FunctionType& function);

  /// Declares the engine's side, for text that is compiled apart from the engine.
  [[nodiscard]] std::string prelude() const;
  [[nodiscard]] const std::string& text() const { return text_; }

private:
  std::string mover_of(const Type& type);
  std::string move_numbers(const Type& type) const;
  std::string move_object(const Type& type);
  std::string move_members(const Type& record);
  std::string make_call(const FunctionType& function) const;
  /// The name of the function with this head and body, which is written unless it has been.
  std::string define(const char* prefix, const std::string& head, const std::string& body);

  Dialect dialect_;
  std::string text_;
  std::map<std::string, std::string> names_;
};

/// The members that a call builds: of a union, the one that best stands for all of it.
[[nodiscard]] std::vector<const Type*> members_of(const Type& record);

/// How many numbers it is made of. Zero if it holds anything else.
[[nodiscard]] std::size_t numbers_in(const Type& type);

/// How the names of the functions that are written start.
constexpr const char* mover_prefix = "metarel_move_";
constexpr const char* entry_prefix = "metarel_call_";

} // namespace metarel::harness
