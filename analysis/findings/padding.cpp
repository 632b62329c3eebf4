#include "analysis/findings/padding.h"

#include "core/ranges.h"

namespace metarel::analysis {

Unpadded::Unpadded(Function whole, Callable& callable)
    : function_(std::move(whole)), callable_(callable) {
  function_.signature.samples.clear();
  for (VariableId id = 0; id < function_.signature.variables.size(); ++id) {
    Variable& variable = function_.signature.variables[id];
    if (variable.shape == Shape::array && variable.rows == Extent::fixed(4) &&
        variable.columns == Extent::fixed(1) && is_floating(variable.type)) {
      variable.rows = Extent::fixed(3);
      vectors_.push_back(id);
    }
  }
}

void Unpadded::call(const Values& arguments, const CallOptions& options, Outcome& outcome) {
  Values padded = arguments;
  std::vector<Number> copies = {0, 1};
  for (const VariableId id : vectors_) {
    copies.push_back(2.25L + static_cast<Number>(++calls_ % 61));
    padded[id].elements.push_back(copies.back());
  }
  callable_.call(padded, options, outcome);
  for (const VariableId id : vectors_) {
    if (outcome.returned() && function_.signature.variables[id].is_written() &&
        outcome.values[id].elements.size() == 4) {
      computes_ = computes_ || !is_among(outcome.values[id].elements.back(), copies);
      outcome.values[id].elements.pop_back();
    }
  }
}

} // namespace metarel::analysis
