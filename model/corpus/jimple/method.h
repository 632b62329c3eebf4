#pragma once

#include "core/program_graph.h"
#include "core/signature.h"
#include "core/target.h"
#include "model/corpus/jimple/flow.h"

namespace metarel::model::jimple {

/// A Java method as the extractor would present the same code in C.
struct Method {
  ProgramGraph graph;
  Signature signature;
  /// All arrays together or, with none, all scalars that are data.
  Target target;
};

[[nodiscard]] Method method_of(const Flow& flow);

} // namespace metarel::model::jimple
