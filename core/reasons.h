#pragma once

#include "core/outcome.h"
#include "core/signature.h"
#include "core/verdict.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

// Why and when things happen, as values. Only report/common/reasons.cpp puts them into words.

namespace metarel {

/// A stored report has only the words, so those are all that `merge` can read back.
template <class... Typed> using OrWords = std::variant<Typed..., std::string>;

/// Something that is true of some of a function's inputs.
struct Condition {
  // clang-format off
  enum class Kind : std::uint8_t {
    // Of `variable` and `number`.
    below, at_most, equal, at_least, above, magnitude_below, magnitude_above, multiple, no_multiple,
    // Of `variable` and `other`. A `remainder` is what dividing by `number` leaves.
    within, matches, differs, exceeds, has_room, remainder,
    // Of `variable` alone.
    even, odd, among_choices, sorted, sorted_without_ties, not_square, formed, zeroed,
    all_negative, none_positive, all_positive, some_negative,
    // Of the element at one end of `variable`.
    end_largest, end_smallest, end_extreme, end_largest_in_magnitude,
    // `draw`, or the magnitude of `variable`, is at least as far from 1 as `number`.
    extreme_draw, extreme_magnitude,
    // The element of `variable` at the place `number`.
    element,
    // The input is one of `number` recorded ones.
    recorded,
    isolated_point,
  };
  // clang-format on

  Kind kind = Kind::isolated_point;
  VariableId variable = 0;
  Number number = 0;
  Extent other;
  bool is_last = false;
  /// The name of a shift or a scale.
  std::string draw;

  bool operator==(const Condition&) const = default;
};

/// Why a relation was meant to hold, or how it is fragile.
struct Evidence {
  // clang-format off
  enum class Kind : std::uint8_t {
    name, name_and_comment, code,                 // `amount` is the model's probability.
    region, one_sided_jump,                       // It holds but for `region`.
    unwritten_output, repair, shared_repair,      // `amount` relations share the repair.
    overflow, underflow, cancellation, threshold, // It ruins values near `amount`.
    claimed, paired, stated, needed,              // Names or a comment call for the law.
    sibling, other_output, mostly,                // It holds there, or on a share `amount`.
    limit,                                        // Nearby results tend to `amount`.
    real_call, program_state,                     // It had `amount` numbers.
    favours_places,
  };
  // clang-format on

  Kind kind = Kind::code;
  Number amount = 0;
  Condition region;
  /// The word, the function or the output that it is about.
  std::string subject;

  bool operator==(const Evidence&) const = default;
};

/// How a call ended, from its `Outcome`.
struct Failure {
  Ending ending = Ending::crashed;
  std::string detail;
  std::string buffer;

  [[nodiscard]] static Failure of(const Outcome& outcome) {
    return {outcome.ending, outcome.detail, outcome.buffer};
  }
  bool operator==(const Failure&) const = default;
};

/// Why a function's check or score is incomplete.
struct Curtailment {
  enum class Kind : std::uint8_t { slow_check, no_memory, slow_mutants, sampled_mutants };

  Kind kind = Kind::slow_check;
  /// For a sample: its size, and the number of all mutants.
  std::size_t sample = 0;
  std::size_t total = 0;

  bool operator==(const Curtailment&) const = default;
};

/// Running a function found no input on which a relation could be checked.
struct Impasse {
  /// How most calls ended. None if no input meets what is stated of the parameters.
  std::optional<Failure> typical;
  bool takes_single_items = false;
};

/// The pairs of a relation settled nothing.
struct Unsettled {
  Doubt doubt = Doubt::none;
  std::size_t judged = 0;
  std::size_t drawn = 0;

  bool operator==(const Unsettled&) const = default;
};

/// A follow-up call of a required relation did not return.
struct Breakdown {
  std::string function;
  Failure failure;

  bool operator==(const Breakdown&) const = default;
};

/// The relation is required, and its function's obstacle kept it from being checked.
struct Obstructed {
  bool operator==(const Obstructed&) const = default;
};

/// Why a relation has neither held nor been violated, or how a call that once returned now ends.
using Reason = OrWords<Unsettled, Breakdown, Obstructed, Failure>;

} // namespace metarel
