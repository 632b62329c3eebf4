#pragma once

#include "core/function.h"
#include "core/law.h"
#include "laws/proposals/sorts.h"

#include <optional>

namespace metarel::laws {

/// What a template's names stand for.
struct Casting {
  const Function& subject;
  /// Null unless it calls `g`.
  const Function* kin = nullptr;
  const Assignment& inputs;
  const Group& outputs;
  /// For `b`.
  Number branch_point = 0;
};

struct Instance {
  Law law;
  /// As for a `Partner`.
  bool is_guess = false;
};

/// Nothing where the sizes of its parts cannot agree. A `p` stays in the law, spelt so.
[[nodiscard]] std::optional<Instance> instance_of(const Template& from, const Casting& casting,
                                                  const Lexicon& lexicon);

} // namespace metarel::laws
