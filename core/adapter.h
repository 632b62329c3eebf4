#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace metarel {

/// The file in which the compiler finds all the code that metarel adds to a source.
inline constexpr const char* added_file = "<metarel>";

/// A function of plain numbers and arrays that builds the objects which the user's function needs,
/// calls it, and reads the results. It is analysed in that function's place.
struct Adapter {
  /// What a parameter is for, where its use in the code would not show that. Corpora store these
  /// as numbers, so new ones go last.
  enum class Use : std::uint8_t {
    data,
    count,      ///< The length of arrays, which the user's code does not name.
    size,       ///< It sizes an object, as a number of taps does.
    index,      ///< Below `bound`.
    row,        ///< Below the items or rows of `this`.
    column,     ///< Below the columns of `this`.
    reading,    ///< What an object shows afterwards.
    gain,       ///< It multiplies a callback.
    tolerance,  ///< How closely a solver approximates.
    iterations, ///< How long it may try.
    setting,    ///< It makes an object, in code that may be a library's.
    again,      ///< Whether a block is fed twice. Only a law sets it.
  };

  struct Parameter {
    enum class Passing : std::uint8_t { value, reference, pointer };

    /// What users call it, such as `this`, `other.sample` or `return`.
    std::string name;
    Use use = Use::data;
    std::size_t bound = 0;
    std::string identifier;
    /// The type is `item`, in arrays of these `extents` such as `[3][3]`, passed in this way.
    std::string item;
    std::string extents;
    Passing passing = Passing::value;
    bool is_const = false;
  };

  /// Starts the names of the samples that are fed before a reset.
  static constexpr const char* before_reset = "before.";

  /// Its name in the IR.
  std::string symbol;
  std::vector<Parameter> parameters;
  /// Definitions that the body needs at file scope.
  std::string support;
  /// Statements. IR has none, as it holds only the compiled adapter.
  std::string body;
  /// The type of the body's variable `result`. Empty if it has none.
  std::string result;
  /// It does more than copy numbers, so its arguments alone would not tell a reader what was
  /// called.
  bool makes_calls = false;
};

/// What another file needs in order to compile a call of a function, or its adapter.
struct Visibility {
  /// A path, or the name of a system header in its angle brackets.
  std::vector<std::string> headers;
  /// What those include in turn, and only the user's flags lead to.
  std::vector<std::string> flagged_headers;
  /// For what no header declares.
  std::string declarations;
  /// Set where only this source file has what the call needs.
  std::string source;
  /// The source defines nothing that another file declares, so a namespace can enclose it.
  bool may_enclose = false;
  bool is_public = true;
};

/// An `[object."NAME"]` table. Each list names functions, and an empty one leaves it to inference.
struct ObjectRule {
  std::string pattern;
  /// Where it is stated, as `file:line`.
  std::string origin;
  std::vector<std::string> make;
  std::vector<std::string> feed;
  std::vector<std::string> read;
  /// `feed = []`: it takes no samples.
  bool is_unfed = false;
};

} // namespace metarel
