#include "facts/formulas/traits.h"

#include "facts/formulas/directions.h"
#include "facts/formulas/responses.h"
#include "facts/formulas/steps.h"

#include <algorithm>

namespace metarel::facts {
namespace {

NumberKind number_kind_of(const Variable& variable) {
  if (is_floating(variable.type) || variable.type == NumberType::boolean) {
    return is_floating(variable.type) ? NumberKind::real : NumberKind::truth;
  }
  switch (variable.encoding.kind) {
  case Encoding::Kind::wide:
    return NumberKind::wide;
  case Encoding::Kind::rounded:
    return NumberKind::rounded_fixed_point;
  case Encoding::Kind::floored:
    return NumberKind::floored_fixed_point;
  default:
    return is_signed(variable.type) ? NumberKind::integer : NumberKind::natural;
  }
}

ShapeKind shape_kind_of(const Variable& variable, std::size_t count = 1) {
  if (variable.shape == Shape::scalar) {
    return count == 1 ? ShapeKind::number : ShapeKind::numbers;
  }
  if (variable.shape == Shape::matrix) {
    return variable.rows == variable.columns ? ShapeKind::square : ShapeKind::matrix;
  }
  if (!variable.rows.is_fixed()) {
    return variable.columns == Extent() ? ShapeKind::list : ShapeKind::items;
  }
  const int items = variable.rows.constant;
  return items <= 2 ? ShapeKind::pair : (items <= 4 ? ShapeKind::few : ShapeKind::fixed);
}

OutputUse use_of(const Variable& output, const Target& target) {
  if (!output.is_read()) {
    return output.is_returned() ? OutputUse::returned : OutputUse::written;
  }
  return std::ranges::count(target.on, target.of) > 0 ? OutputUse::replaces_target
                                                      : OutputUse::replaces_other;
}

void add_idiom(bool applies, Idiom idiom, std::vector<Fact>& traits) {
  if (applies) {
    traits.push_back(trait(Trait::idiom, idiom));
  }
}

void add_formula_traits(const Cone& cone, const Target& target, std::vector<Fact>& traits) {
  const Formulas& formulas = cone.formulas;
  const std::vector<Interval> positive = ranges_from(cone, Interval::from(barely_positive));
  add_steps(cone, traits);
  add_responses(cone, target, positive, traits);
  add_directions(cone, positive, traits);
  add_idiom(std::ranges::any_of(cone.roots(), [&](TermId id) { return cone.has_others(id); }),
            Idiom::other_data, traits);
  add_idiom(std::ranges::count(cone.roots(), undefined_term) > 0, Idiom::partly_written, traits);
  add_idiom(formulas.counts_items, Idiom::counts_items, traits);
  add_idiom(formulas.is_blocked, Idiom::blocks, traits);
  add_idiom(formulas.ignores_limits, Idiom::limits, traits);
  add_idiom(formulas.ignores_epsilon, Idiom::epsilon, traits);
}

} // namespace

std::vector<Fact> traits_of(const std::optional<Formulas>& formulas, const Signature& signature,
                            const Target& target, bool sorts) {
  const Variable& input = signature.variables[target.on.front()];
  const Variable& output = signature.variables[target.of];
  std::vector<Fact> traits = {trait(Trait::target_number, number_kind_of(input)),
                              trait(Trait::output_number, number_kind_of(output)),
                              trait(Trait::target_shape, shape_kind_of(input, target.on.size())),
                              trait(Trait::output_shape, shape_kind_of(output)),
                              trait(Trait::output_use, use_of(output, target))};
  add_idiom(input.domain.allowed.is_bounded() || input.domain.preferred.is_bounded() ||
                input.domain.form != Form::any,
            Idiom::bounded_target, traits);
  add_idiom(output.encoding.saturates, Idiom::saturates, traits);
  add_idiom(std::ranges::any_of(signature.variables,
                                [](const Variable& one) {
                                  return one.role == Role::mode || one.role == Role::position;
                                }),
            Idiom::modes, traits);
  add_idiom(std::ranges::any_of(target.swaps,
                                [&](const auto& pair) {
                                  return signature.variables[pair.first].rows !=
                                         signature.variables[pair.second].rows;
                                }),
            Idiom::swaps_sizes, traits);
  // An output that seems constant is far more often one that only larger sizes would write.
  if (!sorts && formulas && std::ranges::any_of(formulas->outputs[target.of], [&](TermId id) {
        return formulas->program[id].is_data;
      })) {
    add_formula_traits(Cone(*formulas, signature, target.on, target.of), target, traits);
  } else {
    traits.push_back(trait(Trait::sight, sorts ? Sight::sorts : Sight::none));
  }
  std::ranges::sort(traits);
  return traits;
}

} // namespace metarel::facts
