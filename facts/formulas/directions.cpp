#include "facts/formulas/directions.h"

#include "facts/domains/aspect.h"
#include "facts/domains/slope.h"
#include "facts/formulas/prints.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace metarel::facts {
namespace {

constexpr Interval no_slope{0, 0};

/// Derivatives' ranges, as the target is shifted up or scaled up.
class Slopes {
public:
  Slopes(const Cone& cone, const std::vector<Interval>& ranges, bool scales)
      : ranges_(ranges), slopes_(ranges.size(), no_slope) {
    for (const TermId id : cone.moving) {
      const Term term = cone.formulas.program[id];
      if (ranges[id].low < ranges[id].high) {
        slopes_[id] = scales && term.op == Op::input ? ranges[id] : derive(id, term);
      }
    }
    for (const TermId root : cone.roots()) {
      whole_ = hull(whole_, slopes_[root]);
    }
  }

  [[nodiscard]] Course course() const {
    const bool rises = whole_.high > 0;
    if (rises == (whole_.low < 0)) {
      return rises ? Course::unknown : (is_guess_ ? Course::probably_steady : Course::steady);
    }
    if (is_guess_) {
      return rises ? Course::probably_rises : Course::probably_falls;
    }
    return rises ? Course::rises : Course::falls;
  }

private:
  Interval derive(TermId id, const Term& term) {
    const Interval left = slopes_[term[0]];
    if (term.op == Op::less || term.op == Op::less_equal) {
      return (slopes_[term[1]] + -left) * Interval::from(0);
    }
    if (term.op == Op::equal && term.number != Formulas::often_equal) {
      is_guess_ = true;
      return no_slope;
    }
    const Interval smooth = slope_of_term(id, term, ranges_, slopes_);
    if (term.op != Op::select || left == no_slope) {
      return smooth;
    }
    const Interval jump = left * (ranges_[term[1]] + -ranges_[term[2]]);
    // Two pieces that both move are taken to meet.
    const bool may_meet = jump.low < 0 && jump.high > 0 && smooth != no_slope;
    is_guess_ = is_guess_ || may_meet;
    return may_meet ? smooth : hull(smooth, jump);
  }

  const std::vector<Interval>& ranges_;
  std::vector<Interval> slopes_;
  Interval whole_ = no_slope;
  bool is_guess_ = false;
};

/// Adds what one more change shows.
Drift drift_with(Drift drift, const FormulaPrints& prints, const Prints& before,
                 const Prints& after) {
  for (std::size_t place = 0; place < after.size(); ++place) {
    if (std::isnan(after[place] - before[place])) {
      continue;
    }
    const Drift own = prints.alike(before[place], after[place]) ? Drift::none
                      : after[place] > before[place]            ? Drift::up
                                                                : Drift::down;
    drift =
        std::min(drift, own) <= Drift::none || drift == own ? std::max(drift, own) : Drift::mixed;
  }
  return drift;
}

/// Under a shift, a scale and an inversion.
std::array<Drift, 3> drifts_of(const Cone& cone, const std::vector<Interval>& from_one,
                               const std::vector<Interval>& to_one, bool mirrors_others) {
  FormulaPrints prints(cone, {.ranges = &from_one, .mirrors_others = mirrors_others});
  FormulaPrints small(cone, {.ranges = &to_one, .mirrors_others = mirrors_others});
  const auto changed = [&](FormulaPrints& within, const auto& change) {
    return within.with([&](std::uint32_t variable, std::size_t place) {
      return change(prints.symbol(variable, place), unit_of(cone.signature.variables[variable]));
    });
  };
  std::array<Drift, 3> drifts{};
  Prints shifted = prints.plain();
  Prints scaled = prints.plain();
  for (const double power : {1.0, 3.0, 7.0}) {
    const double factor = std::pow(stand_in::scale, power);
    Prints further = changed(
        prints, [=](double value, double unit) { return value + (std::floor(factor) * unit); });
    drifts[0] = drift_with(drifts[0], prints, std::exchange(shifted, further), further);
    further = changed(prints, [=](double value, double) { return value * factor; });
    drifts[1] = drift_with(drifts[1], prints, std::exchange(scaled, further), further);
  }
  drifts[2] = drift_with(drift_with({}, prints, prints.plain(),
                                    changed(small, [](double value, double) { return 1 / value; })),
                         prints, scaled, changed(small, [](double value, double) {
                           return 1 / (value * std::pow(stand_in::scale, 7));
                         }));
  return drifts;
}

Sign sign_of_roots(const Cone& cone, const std::vector<Interval>& ranges) {
  Interval range;
  for (const TermId root : cone.roots()) {
    range = hull(range, ranges[root]);
  }
  return sign_in(range);
}

} // namespace

std::vector<Interval> ranges_from(const Cone& cone, Interval target, bool others_are_positive) {
  const Formulas& formulas = cone.formulas;
  std::vector<Interval> ranges = formulas.ranges;
  for (const TermId id : others_are_positive ? cone.live : cone.moving) {
    const Term term = formulas.program[id];
    if (term.op == Op::input) {
      ranges[id] = meet(ranges[id], cone.has_target(id) ? target : Interval::from(0));
    } else if (term.arity > 0) {
      ranges[id] = meet(ranges[id], interval_of(formulas.program, term, ranges));
    }
  }
  return ranges;
}

void add_directions(const Cone& cone, const std::vector<Interval>& positive,
                    std::vector<Fact>& traits) {
  const bool has_others =
      std::ranges::any_of(cone.roots(), [&](TermId id) { return cone.has_others(id); });
  const std::vector<Interval> from_one = ranges_from(cone, Interval::from(1));
  std::vector<Interval> all_positive;
  const auto add_course = [&](Trait which, const std::vector<Interval>& ranges) {
    Course course = Slopes(cone, ranges, which != Trait::shift_slope).course();
    if (course == Course::unknown && has_others) {
      all_positive =
          all_positive.empty() ? ranges_from(cone, Interval::from(1), true) : all_positive;
      const Course given = Slopes(cone, all_positive, which != Trait::shift_slope).course();
      course = given == Course::rises || given == Course::probably_rises ? Course::rises_if_positive
               : given == Course::falls || given == Course::probably_falls
                   ? Course::falls_if_positive
                   : course;
    }
    traits.push_back(trait(which, course));
  };
  add_course(Trait::shift_slope, from_one);
  add_course(Trait::scale_slope, from_one);
  add_course(Trait::inversion_slope, positive);
  traits.push_back(trait(Trait::formula_sign, sign_of_roots(cone, from_one)));

  const std::vector<Interval> to_one = ranges_from(cone, {barely_positive, 1});
  const std::array drifts = drifts_of(cone, from_one, to_one, false);
  const std::array mirrored = has_others ? drifts_of(cone, from_one, to_one, true) : drifts;
  constexpr std::array kinds = {Trait::shift_drift, Trait::scale_drift, Trait::inversion_drift};
  for (std::size_t index = 0; index < kinds.size(); ++index) {
    traits.push_back(trait(kinds.at(index), drifts.at(index) == mirrored.at(index)
                                                ? drifts.at(index)
                                                : Drift::with_other_data));
  }
}

} // namespace metarel::facts
