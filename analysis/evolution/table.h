#pragma once

#include "analysis/bench/bench.h"

#include <Eigen/Core>

#include <vector>

namespace metarel::analysis {

/// A term's value in each row. A pair gives one row, which has one item of each array.
struct Column {
  Term term;
  Eigen::ArrayXd values;
};

/// What the original function gave for one change, so that the search need not call it again.
struct Table {
  /// The follow-up's result.
  Column wanted;
  /// The other calls' results, with the source's first, and then all else that a claim may use: the
  /// change's constants, lengths, and the inputs that stay. The changed inputs are not among them,
  /// so no claim can be the function's formula.
  std::vector<Column> known;
  /// The relative error of a result.
  double precision = 0;
};

/// One for each way to read the output: whole, or by its first item, its last, or its sum. None
/// where too few pairs can be run, or a call's result never varies.
[[nodiscard]] std::vector<Table> tabulate(const Law& change, Bench& bench);

} // namespace metarel::analysis
