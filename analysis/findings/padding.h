#pragma once

#include "core/callable.h"

#include <vector>

namespace metarel::analysis {

/// A function over vectors of four lanes, seen as one over their first three. The fourth lane of
/// each input gets another number in every call.
class Unpadded final : public Callable {
public:
  /// The callable must outlive it.
  Unpadded(Function whole, Callable& callable);

  void call(const Values& arguments, const CallOptions& options, Outcome& outcome) override;

  /// With three lanes in each of `vectors`.
  [[nodiscard]] const Function& function() const { return function_; }
  [[nodiscard]] const std::vector<VariableId>& vectors() const { return vectors_; }
  /// Whether a fourth lane has come back as anything but 0, 1 or a copy.
  [[nodiscard]] bool computes_fourth_lane() const { return computes_; }

private:
  Function function_;
  Callable& callable_;
  std::vector<VariableId> vectors_;
  std::size_t calls_ = 0;
  bool computes_ = false;
};

} // namespace metarel::analysis
