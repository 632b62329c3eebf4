#pragma once

#include "analysis/bench/examination.h"
#include "analysis/findings/regions.h"
#include "core/mutant.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace metarel::analysis {

/// What the best change of one token does for a lead.
enum class Mending : std::uint8_t {
  none,
  part,  ///< It mends this lead, but not all that are firmly expected.
  whole, ///< It mends those too.
};

/// A violated relation that might have been meant to hold, with all that bears on that.
struct Lead {
  enum class Source : std::uint8_t { catalogue, law, lost_limit };

  /// Of the relation, in the examination.
  std::size_t index = 0;
  Source source = Source::catalogue;
  Expectation expectation;
  /// For a law: how firmly names call for it.
  laws::Bond bond = laws::Bond::guess;
  /// For a law: a twin, or another output, obeys it.
  bool has_sibling = false;
  /// For a law: it holds for a good share of the inputs.
  bool mostly_holds = false;
  /// For a law: it is an inequality, which many inputs and many changes meet by chance.
  bool is_bound = false;
  /// What a reader is told beyond the clues below.
  std::vector<OrWords<Evidence>> evidence;

  std::vector<Observation> observations;
  /// The share of its pairs that broke.
  double broken_share = 0;
  std::optional<Region> region;
  /// It holds for small values, and the gap is wide as soon as they grow beyond some size.
  bool jumps = false;
  /// It breaks only as a tiny constant guards a division or a logarithm.
  bool is_guarded = false;
  bool leaves_output_unwritten = false;

  /// It takes an input out of the range that its name suggests.
  bool leaves_named_range = false;

  Mending mending = Mending::none;
  std::optional<Mutant> repair;
  /// How many leads the repair mends, this one included.
  std::size_t mended_together = 0;
};

} // namespace metarel::analysis
