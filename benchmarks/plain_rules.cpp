#include "benchmarks/plain_rules.h"

#include "facts/domains/aspect.h"
#include "facts/domains/projection.h"
#include "facts/domains/symmetry.h"
#include "facts/formulas/trait.h"

#include <algorithm>
#include <map>

namespace metarel::benchmarks {
namespace {

using namespace facts;

std::map<std::string_view, std::vector<Fact>> rules() {
  const auto same = [](Trait change) { return trait(change, Response::same); };
  const auto follows = [](Trait change) { return trait(change, Response::follows); };
  const auto moves = [](Aspect trend, Course way, std::vector<Fact> more) {
    more.insert(more.end(), {fact(trend, way), fact(trend, Course::steady)});
    return more;
  };
  const auto slopes_up = [](Trait slope) {
    return std::vector{trait(slope, Course::rises), trait(slope, Course::steady)};
  };
  const Fact unreached = trait(Trait::reach, Reach::none);
  using enum Aspect;
  return {
      {"additive.same", {fact(shift, Shift::same), same(Trait::shift)}},
      {"additive.shifts", {fact(shift, Shift::follows), follows(Trait::shift)}},
      {"multiplicative.same", {fact(degree, Degree::zero), same(Trait::scale)}},
      {"multiplicative.scales", {fact(degree, Degree::one), follows(Trait::scale)}},
      {"multiplicative.squares",
       {fact(degree, Degree::two), trait(Trait::scale, Response::squares)}},
      {"negative.same", {fact(negation, Mirror::same), same(Trait::negation)}},
      {"negative.negates", {fact(negation, Mirror::negates), follows(Trait::negation)}},
      {"linear.sums", {fact(linearity, true), follows(Trait::addition)}},
      {"permutative.same", {fact(order, Arrangement::same), same(Trait::shuffle)}},
      {"permutative.follows", {fact(order, Arrangement::follows), follows(Trait::shuffle)}},
      {"reversal.same", {fact(reversal, Mirror::same), same(Trait::reversal)}},
      {"compositional.same", {fact(growth, Repetition::same), unreached}},
      {"compositional.sums", {fact(growth, Repetition::adds), follows(Trait::separation)}},
      {"symmetric.same", {fact(swap, Mirror::same), same(Trait::swap)}},
      {"symmetric.negates", {fact(swap, Mirror::negates), follows(Trait::swap)}},
      {"idempotent.same", {fact(projection, Projection::limits), same(Trait::repetition)}},
      {"additive.rises", moves(shift_trend, Course::rises, slopes_up(Trait::shift_slope))},
      {"multiplicative.rises", moves(scale_trend, Course::rises, slopes_up(Trait::scale_slope))},
      {"invertive.falls", moves(inversion_trend, Course::falls, slopes_up(Trait::inversion_slope))},
      {"invertive.inverts", {fact(inversion, Mirror::inverts), follows(Trait::inversion)}},
      {"inclusive.rises", moves(append_trend, Course::rises, {unreached})},
      {"inclusive.falls", moves(append_trend, Course::falls, {unreached})},
      {"exclusive.falls", moves(append_trend, Course::rises, {unreached})},
      {"transpose.same", {same(Trait::transposition)}},
      {"transpose.follows", {follows(Trait::transposition)}},
      {"row_permutation.same", {fact(row_order, Arrangement::same), same(Trait::row_shuffle)}},
      {"row_permutation.follows",
       {fact(row_order, Arrangement::follows), follows(Trait::row_shuffle)}},
      {"column_permutation.same",
       {fact(column_order, Arrangement::same), same(Trait::column_shuffle)}},
      {"column_permutation.follows",
       {fact(column_order, Arrangement::follows), follows(Trait::column_shuffle)}}};
}

} // namespace

double plain_rule(std::string_view relation, const ProgramGraph& view) {
  static const std::map<std::string_view, std::vector<Fact>> all = rules();
  return static_cast<double>(std::ranges::count_if(all.at(relation), [&](Fact wanted) {
    return std::ranges::binary_search(view.traits, wanted) ||
           (view.focus && std::ranges::binary_search(view.nodes[*view.focus].facts, wanted));
  }));
}

} // namespace metarel::benchmarks
