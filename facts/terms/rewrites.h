#pragma once

#include "facts/terms/summary.h"

#include <optional>

/// Rules that look beyond one term. Each may add terms to the program, and gives the term that is
/// to replace `id`, or nothing.
namespace metarel::facts {

using Rewrite = std::optional<TermId>;

/// The number of iterations for which `stay` holds, if it tests the loop's counter.
[[nodiscard]] Rewrite trips_from(Program& program, TermId stay, LoopId loop);

/// Whether an `after` term is the value once its loop has made all its trips.
[[nodiscard]] bool ends_by_count(Program& program, const Term& after);

/// A recurrence of numbers as a counter, a scan, a running mean or a delayed element.
[[nodiscard]] Rewrite solve_recurrence(Program& program, TermId id);
/// The value after a loop as a fold, or as a search for any element with a property.
[[nodiscard]] Rewrite solve_after(Program& program, TermId id);

/// A recurrence of arrays that updates the same elements each time, as recurrences of numbers.
[[nodiscard]] Rewrite promote_elements(Program& program, TermId id);
/// An array after a loop, as a fill or a sort.
[[nodiscard]] Rewrite solve_array_after(Program& program, TermId id);
/// A load that no earlier iteration or loop can have affected, or that follows an arg-maximum.
[[nodiscard]] Rewrite bypass_stores(Program& program, TermId id);

/// Comparisons and choices that always give the middle one of three values, as a sort.
[[nodiscard]] Rewrite as_median(Program& program, TermId id);

/// A select or a comparison without its degenerate case. Records what was assumed.
[[nodiscard]] Rewrite drop_guard(Summary& summary, const Signature& signature, TermId id);

/// Tells which terms are computed from one recurrence.
class Dependence {
public:
  Dependence(const Program& program, TermId carried);
  /// Only for terms that the recurrence's next value was computed from at construction.
  [[nodiscard]] bool operator()(TermId id) const { return id < depends_.size() && depends_[id]; }

private:
  std::vector<bool> depends_;
};

} // namespace metarel::facts
