#pragma once

#include "core/error.h"

#include <string>

namespace metarel::testing {

/// The message of the `UserError` that the action throws.
template <typename Action> std::string refusal_of(const Action& action) {
  try {
    static_cast<void>(action());
  } catch (const UserError& error) {
    return error.what();
  }
  return "nothing was refused";
}

} // namespace metarel::testing
