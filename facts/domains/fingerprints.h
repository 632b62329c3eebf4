#pragma once

#include "core/hash.h"
#include "facts/domains/choice_prints.h"
#include "facts/domains/setting.h"

#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace metarel::facts {

/// A substitution for the target `x`: `scale * x + second * z + shift`, and so on.
struct Substitution {
  double scale = 1;
  double second = 0;
  double shift = 0;
  bool inverts = false;
  bool reverses = false;
  bool swaps = false;
  /// Whether the data is known to be positive, and stand-ins must commute with inversion.
  bool geometric = false;
  /// Whether `<` and `<=` differ.
  bool ties = false;
  /// Two indices whose elements change places.
  std::optional<std::pair<double, double>> exchanged;
};

/// Value numbering up to algebra, by random interpretation: terms that are equal by the laws of
/// arithmetic and of sums get the same number, and others almost never do.
///
/// A fingerprint is no result of the function. Symbols get arbitrary numbers, choices blend their
/// sides, and a loop of any length is a quadrature over three symbolic iterations.
class Fingerprints final : ChoicePrints {
public:
  Fingerprints(const Setting& setting, const Substitution& substitution);

  /// NaN where it is undefined, or where it would take too long. An array's blends its elements.
  [[nodiscard]] double of(TermId id);
  /// That of a term without data, in the first or the last iteration of all its loops.
  [[nodiscard]] double at_end(TermId id, bool last);
  /// How many elements a sort takes.
  [[nodiscard]] double count_of(const Term& sort);
  /// Whether a fill leaves nothing of the array that it starts from.
  [[nodiscard]] bool covers(const Term& fill);

private:
  struct Place {
    double iteration = 0;
    /// How many more steps back a general recurrence is followed.
    int steps = 2;
  };
  struct Memo {
    Hash key = 0;
    double value = 0;
  };

  template <typename Compute> double at(LoopId loop, Place place, Compute compute);
  template <typename Compute> double remembered(TermId id, double index, Compute compute);

  double number(TermId id) override;
  double derive(TermId id, const Term& term);
  double symbol(std::uint32_t variable, double index) const;
  double input(const Term& term, double index) const;
  double folded(const Term& term);
  /// The first iteration and their number, if the fold's start is just one more of its elements.
  std::optional<std::pair<double, double>> unpeeled(const Term& fold, double trips);
  [[nodiscard]] double mixed(double weight, double first, double second) const;
  Place exit_of(const Term& after);

  double element(TermId array, double index);
  double derive_element(const Term& array, double index);
  double filled_element(const Term& fill, double index);
  double stores_in(TermId body);

  const Setting& setting_;
  Substitution substitution_;
  std::array<Place, most_loops> places_;
  std::array<Hash, most_loops> place_keys_{};
  /// The place within its item of the number that is being loaded.
  double column_ = 0;
  std::vector<Memo> memos_;
  long budget_ = 0;
};

} // namespace metarel::facts
