#pragma once

#include "analysis/examine.h"
#include "core/results.h"
#include "driver/pipeline/preparation.h"
#include "driver/pipeline/subjects.h"
#include "laws/notation/catalogue.h"
#include "model/model.h"
#include "report/common/sources.h"

#include <string>
#include <vector>

namespace metarel::driver {

/// The names of the parameters that a target changes.
[[nodiscard]] std::vector<std::string> names_on(const Signature& signature, const Target& target);

/// The built-in relations that apply and are not ignored, then the user's own. One of those that
/// does not fit the function adds to `prepared.errors`.
[[nodiscard]] std::vector<analysis::Candidate> candidates_for(PreparedFunction& prepared,
                                                              const laws::Catalogue& catalogue);

/// For a law of the templates, on any of its targets.
[[nodiscard]] analysis::Demand demand_for(const PreparedFunction& prepared, const Law& law);

/// Asks a model about functions.
struct Predictor {
  const model::Model& model;
  const laws::Catalogue& catalogue;
  Subjects& subjects;
  model::Opinions opinions = model::Opinions::all;
  bool explain = false;

  /// Fills the candidates' expectations, and outlines the result.
  [[nodiscard]] FunctionResult predict(const Function& function,
                                       std::span<analysis::Candidate> candidates) const;
};

/// Puts the source's own text in place of the graph's statements, wherever it can be read.
void quote_explained_lines(FunctionResult& result, report::Sources& sources);

} // namespace metarel::driver
