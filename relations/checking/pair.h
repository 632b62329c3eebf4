#pragma once

#include "core/hash.h"
#include "core/value.h"

namespace metarel::relations {

/// Everything that is drawn for one test of a relation. Its calls follow from this alone.
struct Pair {
  Values source;
  /// z and v. Only the target's entries are filled, and only if the relation uses them.
  Values second;
  Values element;
  Number shift = 1;
  Number scale = 2;
  /// Decides the shuffles, the removed item and the junk in outputs.
  Hash arrangement = 0;
};

} // namespace metarel::relations
