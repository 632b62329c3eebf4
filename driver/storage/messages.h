#pragma once

#include "core/error.h"
#include "core/function.h"
#include "core/results.h"
#include "model/features/example.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

/// What travels from workers to the process that started them.
namespace metarel::driver {

struct Envelope {
  enum class Kind : std::uint8_t { listing, result };
  Kind kind = Kind::result;
  /// For a listing, how many results follow. For a result, which function it is for.
  std::size_t number = 0;
  std::string payload;
  bool is_repeatable = false;
};

struct FunctionOutcome {
  Function function;
  /// Its `FunctionResult`, from `to_bytes`.
  std::string result;
  std::vector<InputError> errors;
  bool from_cache = false;
  /// It has not changed, and has nothing to report.
  bool is_left_out = false;
};

/// What one function gives to the rows of a corpus that name it.
struct FunctionSubjects {
  struct Row {
    /// An index into `LabelTable::rows`.
    std::size_t index = 0;
    /// Packed. One for the catalogue's labels, and one for those of laws, if the row has any.
    std::vector<model::Example> examples;
    /// Why there is none, if there is none.
    std::string problem;
    /// The problem is metarel's, so the row must not just be left out.
    bool is_own_failure = false;
  };
  std::string name;
  std::string symbol;
  std::vector<Row> rows;
};

} // namespace metarel::driver
