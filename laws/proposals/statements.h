#pragma once

#include "laws/proposals/names.h"

#include <string>
#include <string_view>
#include <vector>

namespace metarel::laws {

/// What a comment says of its function, such as "same as `g(x, 0)`" or "the inverse of g".
struct Statement {
  std::string role;
  /// The first name after the phrase.
  std::string name;
  /// All of the formula that starts there. Empty if it is only that name.
  std::string formula;
  /// The sentence makes an exception.
  bool is_hedged = false;
};

[[nodiscard]] std::vector<Statement> statements_in(std::string_view comment,
                                                   const Lexicon& lexicon);

} // namespace metarel::laws
