#pragma once

#include "core/signature.h"

#include <cstdint>
#include <vector>

namespace metarel {

/// Another way to call a function, or to read its results, than the one that was inferred.
struct Reading {
  enum class Kind : std::uint8_t {
    narrowed, ///< The variables keep to `domain`.
    derived,  ///< The variable is computed from `source`.
    padded,   ///< The fourth lane of the variables is padding.
    packed,   ///< The length `source` counts the variable's bits.
    state,    ///< The variable is memory that the function works in, on the way to another output.
    estimate, ///< The variable is an estimate of another output's error.
  };
  /// What speaks for it.
  enum class Ground : std::uint8_t { running, name, comment, callers };

  Kind kind = Kind::narrowed;
  Ground ground = Ground::running;
  std::vector<VariableId> variables;
  Domain domain;
  VariableId source = 0;

  bool operator==(const Reading&) const = default;
};

} // namespace metarel
