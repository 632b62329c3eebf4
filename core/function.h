#pragma once

#include "core/adapter.h"
#include "core/hash.h"
#include "core/number.h"
#include "core/reading.h"
#include "core/signature.h"
#include "core/type.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace metarel {

struct Location {
  /// As the user named it, or relative to the working directory where it lies below that.
  std::string file;
  unsigned line = 0;
  unsigned column = 0;

  auto operator<=>(const Location&) const = default;
};

enum class Status : std::uint8_t {
  ok,
  not_run, ///< Predicted, but it cannot be called.
  skipped,
};

/// Why a function is not `ok`.
struct Obstacle {
  /// A few words that are the same for like cases, so that a summary can count them.
  std::string cause;
  /// The whole reason, with what the user can do about it. It may span lines.
  std::string remedy;

  bool operator==(const Obstacle&) const = default;
};

enum class Language : std::uint8_t { c, cpp };

/// What a function's code reaches that makes random numbers.
enum class Generator : std::uint8_t {
  none,
  some,
  /// It seeds one from a clock, so calls in quick succession draw alike.
  timed,
};

/// Linking gives a static function a suffix if another file needs its name.
[[nodiscard]] inline std::string_view stem_of_symbol(std::string_view symbol) {
  return symbol.substr(0, symbol.find('.'));
}

/// A function that the input defines.
struct Function {
  /// The source name: qualified in C++, with template arguments, and without parameters.
  std::string name;
  /// Its name in the IR.
  std::string symbol;
  Location location;
  unsigned last_line = 0;
  Language language = Language::c;
  /// False for static and inline functions and implicit instantiations, which other object files
  /// cannot rely on calling.
  bool exported = true;
  /// Only its own source file can call it. Like `preconditions`, it is set only for a check.
  bool is_private = false;
  /// The comment directly above the definition, without its markers.
  std::string comment;
  Signature signature;
  /// From debug info, for calls that are compiled without its source. Empty unless it is `ok`.
  FunctionType type;
  /// The name in the IR of the call that was compiled with its source, if there is one.
  std::string entry;
  /// If there is one, the signature, the type, the entry and the graph are the adapter's.
  std::optional<Adapter> adapter;
  /// That of its adapter, if it has one.
  Visibility visibility;
  /// The constants that it and its helpers compare with or compute with, in ascending order.
  std::vector<Number> constants;
  /// What its comment asks for, and what all of its callers keep to. They only excuse suspects.
  std::vector<Reading> preconditions;
  Generator generator = Generator::none;
  Status status = Status::ok;
  Obstacle obstacle;
  /// Changes whenever its code does, or that of anything it reaches. It does not change when the
  /// function merely moves within its file.
  Hash content = 0;

  /// The symbol of the code that is analysed.
  [[nodiscard]] const std::string& called() const { return adapter ? adapter->symbol : symbol; }
};

} // namespace metarel
