#include "analysis/discovery/discover.h"

#include "analysis/discovery/fitting.h"
#include "analysis/discovery/forms.h"
#include "analysis/discovery/snapping.h"
#include "engine/evaluate/gap.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace metarel::analysis {
namespace {

constexpr std::uint64_t discovery_steps = 60'000'000;
/// The clock of each bench also runs while the other one works.
constexpr double discovery_seconds = 5;
constexpr std::size_t points_for_a_fit = 14;
constexpr std::size_t draws_for_a_fit = 120;
constexpr std::size_t pairs_to_confirm = 400;
constexpr std::size_t most_constant_offsets = 6;
/// Larger inputs overflow exponentials and saturate sigmoids.
constexpr Number largest_fitted_input = 8;

/// Of the relations of one change and one form, one is enough.
enum class Alteration : std::uint8_t { shift, reflection, scale, affine };
enum class Curve : std::uint8_t { same, line, quadratic };

std::string id_of(Alteration change, Curve curve) {
  constexpr std::array changes = {"shift", "reflection", "scale", "affine"};
  constexpr std::array curves = {"_same", "", "_quadratic"};
  return change == Alteration::shift && curve == Curve::same
             ? "discovered.period"
             : fmt::format("discovered.{}{}", changes.at(static_cast<std::size_t>(change)),
                           curves.at(static_cast<std::size_t>(curve)));
}

std::vector<Term> offsets_of(const Function& function) {
  std::vector<Term> offsets = {Term::of(1), Term::of(Operator::divide, {pi_term(), Term::of(2)}),
                               Term::of(2), pi_term(), times(Term::of(2), pi_term())};
  std::set<Number> own;
  for (const Number constant : function.constants) {
    if (std::fabs(constant) > 2 && std::fabs(constant) <= 1e5 && constant == std::rint(constant)) {
      own.insert({std::fabs(constant), 2 * std::fabs(constant)});
    }
  }
  for (const Number offset : own) {
    if (offsets.size() < 5 + most_constant_offsets) {
      offsets.push_back(Term::of(offset));
    }
  }
  return offsets;
}

/// The coefficients run from the constant up, and the last is not zero.
Term polynomial(std::vector<SimpleNumber> coefficients, const Term& x) {
  std::vector<Term> powers = {Term::of(1)};
  while (powers.size() < coefficients.size()) {
    powers.insert(powers.begin(), times(powers.front(), x));
  }
  std::ranges::reverse(coefficients);
  return weighted_sum(coefficients, powers);
}

/// The search for one target and one output.
class Search {
public:
  Search(Examination& examination, Target target, Bench& fitting, Bench& confirming)
      : examination_(examination), target_(std::move(target)), fitting_(fitting),
        confirming_(confirming) {}

  void run() {
    if (holds([](const Law& law) {
          return law.has_draw(Draw::Kind::other) && changes_use(law, Operator::add);
        })) {
      return;
    }
    const bool shifts_freely =
        holds([](const Law& law) { return law.has_draw(Draw::Kind::shift); });
    const bool scales_freely =
        holds([](const Law& law) { return law.has_draw(Draw::Kind::scale); });
    const Term x = Term::input(target_.on.front());
    const Term doubled = times(Term::of(2), x);
    const std::vector<Term> offsets =
        shifts_freely ? std::vector<Term>{} : offsets_of(examination_.function());
    for (const Term& offset : offsets) {
      try_change(Alteration::shift, Term::of(Operator::add, {x, offset}));
    }
    if (!holds([](const Law& law) { return changes_use(law, Operator::negate); })) {
      try_change(Alteration::reflection, negated(x));
    }
    for (const Term& offset : offsets) {
      try_change(Alteration::reflection, Term::of(Operator::subtract, {offset, x}));
    }
    if (!scales_freely) {
      try_change(Alteration::scale, doubled);
    }
    for (const Term& changed : {Term::of(Operator::add, {doubled, Term::of(1)}),
                                Term::of(Operator::subtract, {doubled, Term::of(1)}),
                                times(Term::of(3), x), times(Term::of(10), x)}) {
      if (found_.empty() && !shifts_freely && !scales_freely) {
        try_change(Alteration::affine, changed);
      }
    }
  }

private:
  /// Whether such an equality of the catalogue held, which then implies those of any constant.
  [[nodiscard]] bool holds(bool (*is_such)(const Law&)) const {
    return std::ranges::any_of(examination_.with_verdict(Verdict::held), [&](std::size_t index) {
      const Law& law = examination_.relation(index);
      return examination_.candidates[index].origin == Origin::catalogue && is_such(law) &&
             law.claim.comparator == Comparator::equal && law.target.on == target_.on &&
             law.target.of == target_.of;
    });
  }

  std::vector<Point> sample(const Law& relation) {
    engine::Trial trial = fitting_.trial(relation);
    engine::PairStream stream(trial, fitting_.sources());
    tolerance_ = std::sqrt(trial.epsilon()) / 4;
    std::vector<Point> points;
    while (points.size() < points_for_a_fit && stream.drawn() < draws_for_a_fit &&
           !fitting_.budget().is_spent()) {
      if (stream.next_unjudged() == engine::Progress::compared && !trial.left().elements.empty() &&
          trial.left().elements.size() == trial.right().elements.size() &&
          engine::magnitude_of(stream.pair().source[target_.on.front()]) <= largest_fitted_input) {
        points.push_back({trial.right().elements.back(), trial.left().elements.back()});
      }
    }
    return points.size() == points_for_a_fit ? points : std::vector<Point>{};
  }

  [[nodiscard]] std::optional<std::vector<SimpleNumber>> fit(const std::vector<Point>& points,
                                                             std::size_t degree) const {
    const std::optional<std::vector<Number>> coefficients =
        fit_polynomial(points, degree, tolerance_);
    std::vector<SimpleNumber> simple;
    for (const Number coefficient : coefficients.value_or(std::vector<Number>{})) {
      const std::optional<SimpleNumber> snapped =
          snap(coefficient, tolerance_, examination_.function().constants);
      if (!snapped) {
        return std::nullopt;
      }
      simple.push_back(*snapped);
    }
    return simple.empty() || simple.back().is_zero() ? std::nullopt : std::optional(simple);
  }

  void try_change(Alteration change, const Term& changed) {
    const Term source = Term::result(0, target_.of);
    const Term follow_up = Term::result(1, target_.of);
    Law law{.id = "sample",
            .target = target_,
            .steps = {{}, {0, {{target_.on.front(), changed}}}},
            .claim = {follow_up, Comparator::equal, source}};
    std::vector<Point> points = sample(law);
    if (points.empty()) {
      return;
    }
    if (const auto line = fit(points, 1)) {
      // A period or a mirror is worth stating even if a smaller change is known.
      if (!found_.contains({change, Curve::same})) {
        law.claim.right = polynomial(*line, source);
        offer(change, (*line)[0].is_zero() && (*line)[1].is_one() ? Curve::same : Curve::line, law);
      }
      return;
    }
    auto quadratic = fit(points, 2);
    if (!quadratic) {
      for (Point& point : points) {
        point.y *= point.y;
      }
      law.claim.left = times(follow_up, follow_up);
      quadratic = fit(points, 2);
    }
    // A reflection's form follows from a shift's, for a function that is odd or even.
    if (quadratic && (change != Alteration::reflection ||
                      !found_.contains({Alteration::shift, Curve::quadratic}))) {
      law.claim.right = polynomial(*quadratic, source);
      offer(change, Curve::quadratic, law);
    }
  }

  void offer(Alteration change, Curve curve, Law relation) {
    if (found_.contains({change, curve})) {
      return;
    }
    relation.id = id_of(change, curve);
    const engine::Check check =
        confirming_.check(relation, {pairs_to_confirm, discovery_steps / 16});
    if (check.verdict == Verdict::held) {
      found_.emplace(change, curve);
      examination_.add(std::move(relation), Origin::discovered, check);
    }
  }

  Examination& examination_;
  Target target_;
  Bench& fitting_;
  Bench& confirming_;
  Number tolerance_ = 0;
  std::set<std::pair<Alteration, Curve>> found_;
};

} // namespace

void discover_relations(Examination& examination) {
  const Signature& signature = examination.function().signature;
  const Bench::Limits limits = examination.limits(discovery_steps, discovery_seconds);
  Bench fitting = examination.bench(limits, combine(examination.seed, hash_text("fit")));
  Bench confirming = examination.bench(limits, combine(examination.seed, hash_text("confirm")));
  for (const VariableId input : signature.data_inputs()) {
    for (const VariableId output : signature.data_outputs()) {
      if (is_floating(signature.variables[input].type) &&
          is_floating(signature.variables[output].type) &&
          !examination.is_idle({{input}, output})) {
        Search(examination, {.on = {input}, .of = output}, fitting, confirming).run();
      }
    }
  }
  discover_forms(examination, confirming, {pairs_to_confirm, discovery_steps / 16});
}

} // namespace metarel::analysis
