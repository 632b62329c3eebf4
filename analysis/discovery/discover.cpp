#include "analysis/discovery/discover.h"

#include "analysis/discovery/fitting.h"
#include "analysis/discovery/forms.h"
#include "relations/bind.h"
#include "relations/checking/gap.h"

#include <fmt/format.h>

#include <algorithm>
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

/// A change of the input, and the family of which one relation is enough.
struct InputMap {
  std::string family;
  std::string text;
};

std::vector<std::string> offsets_of(const Function& function) {
  std::vector<std::string> offsets = {"1", "pi/2", "2", "pi", "2*pi"};
  std::set<Number> own;
  for (const Number constant : function.constants) {
    if (std::fabs(constant) > 2 && std::fabs(constant) <= 1e5 && constant == std::rint(constant)) {
      own.insert({std::fabs(constant), 2 * std::fabs(constant)});
    }
  }
  for (const Number offset : own) {
    if (offsets.size() < 5 + most_constant_offsets) {
      offsets.push_back(to_text(offset));
    }
  }
  return offsets;
}

/// The coefficients run from the constant up.
std::string polynomial_text(const std::vector<SimpleNumber>& coefficients) {
  constexpr std::array<std::string_view, 3> terms = {"", "f(x)", "f(x) * f(x)"};
  std::string text;
  for (std::size_t power = coefficients.size(); power-- > 0;) {
    const SimpleNumber& coefficient = coefficients[power];
    if (coefficient.is_zero()) {
      continue;
    }
    text += coefficient.is_negative ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
    text += power == 0 ? coefficient.text : coefficient.text == "1" ? "" : coefficient.text + "*";
    text += terms.at(power);
  }
  return text;
}

/// The search for one target and one output.
class Search {
public:
  Search(Examination& examination, Target target, Bench& fitting, Bench& confirming)
      : examination_(examination), target_(std::move(target)), fitting_(fitting),
        confirming_(confirming) {}

  void run() {
    if (holds("linear.")) {
      return;
    }
    const bool shifts_freely = holds("additive.");
    const std::vector<std::string> offsets =
        shifts_freely ? std::vector<std::string>{} : offsets_of(examination_.function());
    for (const std::string& offset : offsets) {
      try_map({"shift", "x + " + offset});
    }
    if (!holds("negative.")) {
      try_map({"reflection", "-x"});
    }
    for (const std::string& offset : offsets) {
      try_map({"reflection", offset + " - x"});
    }
    if (!holds("multiplicative.")) {
      try_map({"scale", "2*x"});
    }
    for (const std::string_view map : {"2*x + 1", "2*x - 1", "3*x", "10*x"}) {
      if (found_.empty() && !shifts_freely && !holds("multiplicative.")) {
        try_map({"affine", std::string(map)});
      }
    }
  }

private:
  /// Whether an equality of the catalogue's family held, which then implies those of any constant.
  [[nodiscard]] bool holds(std::string_view family) const {
    return std::ranges::any_of(examination_.with_verdict(Verdict::held), [&](std::size_t index) {
      const BoundRelation& relation = examination_.relation(index);
      return relation.id.starts_with(family) && relation.claim.comparator == Comparator::equal &&
             relation.target.on == target_.on && relation.target.of == target_.of;
    });
  }

  [[nodiscard]] BoundRelation bound(const std::string& id, const std::string& text) const {
    const Function& function = examination_.function();
    relations::Relation relation = relations::parse_relation(id, text, Origin::discovered);
    for (const VariableId variable : target_.on) {
      relation.on.push_back(function.signature.variables[variable].name);
    }
    relation.of = function.signature.variables[target_.of].name;
    return relations::bind(relation, function).front();
  }

  std::vector<Point> sample(const std::string& follow_up) {
    const BoundRelation relation = bound("sample", follow_up + " == f(x)");
    relations::Trial trial = fitting_.trial(relation);
    relations::PairStream stream(trial, fitting_.sources());
    tolerance_ = std::sqrt(trial.epsilon()) / 4;
    std::vector<Point> points;
    while (points.size() < points_for_a_fit && stream.drawn() < draws_for_a_fit &&
           !fitting_.budget().is_spent()) {
      if (stream.next_unjudged() == relations::Progress::compared &&
          !trial.left().elements.empty() &&
          trial.left().elements.size() == trial.right().elements.size() &&
          relations::magnitude_of(stream.pair().source[target_.on.front()]) <=
              largest_fitted_input) {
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

  void try_map(const InputMap& map) {
    const std::string follow_up = fmt::format("f({})", map.text);
    std::vector<Point> points = sample(follow_up);
    if (points.empty()) {
      return;
    }
    if (const auto line = fit(points, 1)) {
      // A period or a mirror is worth stating even if a smaller change is known.
      const bool is_same = (*line)[0].is_zero() && (*line)[1].is_one();
      const std::string name = !is_same                ? map.family
                               : map.family == "shift" ? "period"
                                                       : map.family + "_same";
      if (!found_.contains(map.family == "shift" ? "period" : map.family + "_same")) {
        offer(name, follow_up + " == " + polynomial_text(*line));
      }
    } else if (const auto parabola = fit(points, 2)) {
      offer_quadratic(map, follow_up + " == " + polynomial_text(*parabola));
    } else {
      for (Point& point : points) {
        point.y *= point.y;
      }
      if (const auto conic = fit(points, 2)) {
        offer_quadratic(map, fmt::format("{0} * {0} == {1}", follow_up, polynomial_text(*conic)));
      }
    }
  }

  void offer_quadratic(const InputMap& map, const std::string& text) {
    // A reflection's form follows from a shift's, for a function that is odd or even.
    if (map.family != "reflection" || !found_.contains("shift_quadratic")) {
      offer(map.family + "_quadratic", text);
    }
  }

  void offer(const std::string& name, const std::string& text) {
    if (found_.contains(name)) {
      return;
    }
    BoundRelation relation = bound("discovered." + name, text);
    const relations::Check check =
        confirming_.check(relation, {pairs_to_confirm, discovery_steps / 16});
    if (check.verdict == Verdict::held) {
      found_.insert(name);
      examination_.add_held(std::move(relation), Origin::discovered, check.pairs_judged);
    }
  }

  Examination& examination_;
  Target target_;
  Bench& fitting_;
  Bench& confirming_;
  Number tolerance_ = 0;
  std::set<std::string> found_;
};

} // namespace

void discover_relations(Examination& examination) {
  const Function& function = examination.function();
  const Signature& signature = function.signature;
  const Bench::Limits limits = examination.limits(discovery_steps, discovery_seconds);
  Bench fitting(function, *examination.harness.callable, {}, limits,
                combine(examination.seed, hash_text("fit")));
  Bench confirming(function, *examination.harness.callable, {}, limits,
                   combine(examination.seed, hash_text("confirm")));
  for (const VariableId input : signature.data_inputs()) {
    for (const VariableId output : signature.data_outputs()) {
      if (is_floating(signature.variables[input].type) &&
          is_floating(signature.variables[output].type)) {
        Search(examination, {.on = {input}, .of = output}, fitting, confirming).run();
      }
    }
  }
  discover_forms(examination, confirming, {pairs_to_confirm, discovery_steps / 16});
}

} // namespace metarel::analysis
