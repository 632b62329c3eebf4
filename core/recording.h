#pragma once

#include "core/value.h"

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace metarel {

/// The inputs of one real call. They go by their names, so that they outlast small changes of the
/// function. Those that make an object may be missing.
using RecordedInput = std::map<std::string, Value>;

/// The real calls of one function.
struct Recording {
  std::string function;
  /// It tells overloads and static namesakes apart.
  std::string symbol;
  std::string file;
  std::vector<RecordedInput> inputs;
};

[[nodiscard]] inline std::size_t count_numbers(const Values& values) {
  std::size_t count = 0;
  for (const Value& value : values) {
    count += value.elements.size();
  }
  return count;
}

} // namespace metarel
