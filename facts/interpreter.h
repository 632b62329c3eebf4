#pragma once

#include "core/program_graph.h"
#include "facts/domains/aspect.h"
#include "facts/domains/growth.h"
#include "facts/domains/trend.h"
#include "facts/terms/summary.h"

#include <array>
#include <vector>

namespace metarel::facts {

/// Runs every domain over the terms of a setting, and states the results as facts.
class Interpreter {
public:
  explicit Interpreter(const Setting& setting);

  /// The few facts that an inner node gets, in ascending order.
  [[nodiscard]] std::vector<Fact> brief_facts(TermId id);
  /// All facts, in ascending order.
  [[nodiscard]] std::vector<Fact> output_facts(TermId id, const Summary& summary);

private:
  [[nodiscard]] Degree degree(TermId id);
  [[nodiscard]] Course course(TermId id, Move move);
  /// Under inversion, from the values on either side of 1.
  [[nodiscard]] Course course_by_halves(TermId id);
  [[nodiscard]] Course course_by_slope(TermId id, Move move);
  [[nodiscard]] const std::vector<Interval>& ranges(Move move, bool others_are_positive);
  void add_array_facts(TermId id, std::vector<Fact>& facts);

  const Setting& setting_;
  Symmetry symmetry_;
  bool has_array_;
  /// For a target of at least 1, or for a positive one; with any other data, or with positive.
  std::array<std::vector<Interval>, 4> ranges_;
  std::vector<Order> orders_;
};

} // namespace metarel::facts
