#include "facts/domains/symmetry.h"

#include <algorithm>
#include <cmath>

namespace metarel::facts {
namespace {

using stand_in::alike;

/// Integers are shifted by a whole number, with which `floor` commutes.
double shift_for(const Setting& setting) {
  const bool has_integers = std::ranges::any_of(setting.target.on, [&](VariableId id) {
    return !is_floating(setting.signature.variables[id].type);
  });
  return has_integers ? 1 : 0.4142;
}

Mirror compare_mirrored(double before, double after) {
  if (!std::isfinite(before) || !std::isfinite(after) || before == 0) {
    return Mirror::unknown;
  }
  if (alike(before, after) || alike(before, -after)) {
    return alike(before, after) ? Mirror::same : Mirror::negates;
  }
  return alike(before * after, 1) ? Mirror::inverts : Mirror::other;
}

} // namespace

Symmetry::Symmetry(const Setting& setting)
    : setting_(setting), step_(shift_for(setting)), plain_(setting, {}),
      scaled_(setting, {.scale = stand_in::scale}),
      scaled_twice_(setting, {.scale = stand_in::scale * stand_in::scale}),
      shifted_(setting, {.shift = step_}),
      scaled_and_shifted_(setting, {.scale = stand_in::scale, .shift = 3 * step_}),
      negated_(setting, {.scale = -1}) {}

std::optional<double> Symmetry::degree(TermId id) {
  const double ratio = scaled_.of(id) / plain_.of(id);
  const double degree = std::round(6 * std::log(ratio) / std::log(stand_in::scale)) / 6;
  return alike(ratio, std::pow(stand_in::scale, degree)) ? std::optional(degree) : std::nullopt;
}

int Symmetry::logarithmic_growth(TermId id) {
  const double gain = scaled_.of(id) - plain_.of(id);
  if (setting_.has_others(id) || !alike(2 * gain, scaled_twice_.of(id) - plain_.of(id))) {
    return 0;
  }
  return gain > 0 ? 1 : -1;
}

Shift Symmetry::shift(TermId id) {
  const double before = plain_.of(id);
  const double gain = shifted_.of(id) - before;
  if (!std::isfinite(gain)) {
    return Shift::unknown;
  }
  if (alike(before, before + gain)) {
    return Shift::same;
  }
  if (alike(gain, step_)) {
    return Shift::follows;
  }
  if (!alike(3 * gain, scaled_and_shifted_.of(id) - scaled_.of(id))) {
    return Shift::other;
  }
  if (setting_.has_others(id)) {
    return Shift::proportional;
  }
  return gain > 0 ? Shift::rises : Shift::falls;
}

Mirror Symmetry::parity(TermId id) { return compare_mirrored(plain_.of(id), negated_.of(id)); }

Mirror Symmetry::mirror(TermId id, Substitution substitution) {
  const Mirror lenient =
      compare_mirrored(plain_.of(id), Fingerprints(setting_, substitution).of(id));
  const bool compares = std::ranges::any_of(setting_.live, [&](TermId part) {
    const Op op = setting_.program[part].op;
    return (op == Op::less || op == Op::less_equal) && setting_.has_target(part);
  });
  if (!compares || (lenient != Mirror::same && lenient != Mirror::negates)) {
    return lenient;
  }
  substitution.ties = true;
  if (lenient == compare_mirrored(Fingerprints(setting_, {.ties = true}).of(id),
                                  Fingerprints(setting_, substitution).of(id))) {
    return lenient;
  }
  return lenient == Mirror::same ? Mirror::same_but_for_ties : Mirror::negates_but_for_ties;
}

Mirror Symmetry::inversion(TermId id) {
  return compare_mirrored(Fingerprints(setting_, {.geometric = true}).of(id),
                          Fingerprints(setting_, {.inverts = true, .geometric = true}).of(id));
}

bool Symmetry::is_linear(TermId id) {
  return degree(id) == 1 && parity(id) == Mirror::negates &&
         alike(Fingerprints(setting_, {.second = 1}).of(id),
               plain_.of(id) + Fingerprints(setting_, {.scale = 0, .second = 1}).of(id));
}

} // namespace metarel::facts
