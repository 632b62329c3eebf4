#pragma once

#include "facts/domains/stand_ins.h"
#include "facts/terms/program.h"

#include <vector>

namespace metarel::facts {

/// The fingerprints of selects, minima and maxima, from those of their parts. Every side counts.
class ChoicePrints {
public:
  ChoicePrints(const ChoicePrints&) = delete;
  ChoicePrints& operator=(const ChoicePrints&) = delete;

protected:
  using Samples = std::vector<stand_in::Weighted>;
  static constexpr int deepest_term = 2000;

  /// Geometric stand-ins commute with inversion. An extremum has at most `most_samples` operands.
  ChoicePrints(const Program& program, bool is_geometric, std::size_t most_samples)
      : program_(program), is_geometric_(is_geometric), most_samples_(most_samples) {}
  ~ChoicePrints() = default;

  virtual double number(TermId id) = 0;

  double choice(const Term& term);
  double extremum(const Term& term);
  void gather(TermId id, Op op, double weight, Samples& samples);
  [[nodiscard]] double ranked(Samples samples, double rank) const;

  const Program& program_;
  int depth_ = 0;

private:
  bool is_geometric_;
  std::size_t most_samples_;
};

} // namespace metarel::facts
