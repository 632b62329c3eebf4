#pragma once

#include "driver/pipeline/preparation.h"
#include "driver/pipeline/subjects.h"
#include "laws/proposals/propose.h"
#include "model/model.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace metarel::driver {

/// What the model says of one function's laws with its kin, and of its laws as a stream.
class Forecast {
public:
  Forecast() = default;
  /// The templates must outlive it.
  Forecast(const PreparedFunction& prepared, const laws::Templates& templates,
           const model::Model& model, Subjects& subjects);

  /// That some reading of the law holds. Nothing for a law that the model does not know.
  [[nodiscard]] std::optional<double> probability_of(const Law& law) const;

  /// Adds the laws to a result for which nothing is run.
  void list_in(FunctionResult& result) const;

private:
  /// Of each, the first reading that guesses no argument, if it has one.
  std::vector<laws::Variant> laws_;
  /// By the other function's symbol, and the output.
  std::map<std::pair<std::string, VariableId>, model::Predictions> answers_;
};

} // namespace metarel::driver
