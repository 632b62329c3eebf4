#pragma once

#include "facts/formulas/formulas.h"

#include <functional>
#include <optional>

namespace metarel::facts {

/// Adds terms to formulas, and settles what their ranges already decide.
class Algebra {
public:
  explicit Algebra(Formulas& formulas) : formulas_(formulas), program_(formulas.program) {}

  [[nodiscard]] Formulas& formulas() { return formulas_; }
  [[nodiscard]] Program& program() { return program_; }
  [[nodiscard]] Term operator[](TermId id) const { return program_[id]; }

  TermId number(double value) { return program_.constant(value); }
  TermId input(std::uint32_t variable, double place, Interval range);
  TermId make(Op op, TermId value);
  TermId make(Op op, TermId left, TermId right);
  TermId with(Op op, TermId left, double right) { return make(op, left, number(right)); }
  TermId negation(TermId value) { return make(Op::subtract, zero_term, value); }
  TermId opposite(TermId truth) { return program_.opposite(truth); }
  /// An undefined side is left out.
  TermId choose(TermId condition, TermId if_true, TermId if_false);
  /// A function of which nothing is known. The same `kind` is the same function.
  TermId unknown(unsigned kind, TermId left, TermId right = undefined_term);

  [[nodiscard]] Interval range(TermId id);
  /// Narrows a term's range to what its maker knows of it.
  TermId within(TermId id, Interval known);

  /// What `change` makes of each constant, if the term only chooses among a few.
  std::optional<TermId> for_each_choice(TermId id, const std::function<TermId(double)>& change,
                                        int depth = 0);

private:
  TermId compare(Op op, TermId left, TermId right);

  Formulas& formulas_;
  Program& program_;
};

} // namespace metarel::facts
