#pragma once

#include "model/corpus/jimple/flow.h"

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace metarel::model::jimple {

/// A flow in static single assignment form: every operand names the one value that it stands for.
/// Copies are seen through, and a merge exists only where different values meet.
class SingleAssignment {
public:
  using ValueId = std::size_t;

  struct Value {
    /// Absent for a step's result and for a merge. A variable that is never set is a NaN.
    std::optional<Number> constant;
    /// A step's operands, or a merge's, in the order of the predecessors.
    std::vector<ValueId> operands;
  };

  /// The value of the step at a point has that point's number.
  explicit SingleAssignment(const Flow& flow);

  [[nodiscard]] const Value& operator[](ValueId id) const { return values_[id]; }
  [[nodiscard]] std::size_t size() const { return values_.size(); }
  /// The merges that come just before the point's step.
  [[nodiscard]] const std::vector<ValueId>& merges_at(std::size_t point) const {
    return merges_[point];
  }

private:
  ValueId constant(Number value);
  ValueId value_before(std::size_t point, std::string name);
  ValueId value_after(std::size_t point, const std::string& name);
  void remove_trivial_merges();

  const Flow& flow_;
  std::vector<Value> values_;
  std::vector<std::vector<ValueId>> merges_;
  std::map<std::pair<std::size_t, std::string>, ValueId> known_merges_;
  /// Merges whose operands are yet to be looked up.
  std::vector<std::pair<std::size_t, std::string>> pending_;
};

} // namespace metarel::model::jimple
