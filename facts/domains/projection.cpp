#include "facts/domains/projection.h"

namespace metarel::facts {
namespace {

/// The steps on the way from a value of the target to a term.
enum Step : std::uint8_t {
  kept = 1U << 0U,
  limited = 1U << 1U,
  rounded = 1U << 2U,
  shifted = 1U << 3U,
  scaled = 1U << 4U,
  wrapped = 1U << 5U,
  moved = 1U << 6U,
  altered = 1U << 7U,
};

/// None for a term that is the same for all positions.
unsigned steps_to(const Setting& setting, Fingerprints& plain, const std::vector<unsigned>& known,
                  const Term& term) {
  const Program& program = setting.program;
  const unsigned left = known[term[0]];
  const unsigned right = known[term[1]];
  const auto then = [](unsigned steps, unsigned step) { return steps == 0 ? 0 : steps | step; };
  switch (term.op) {
  case Op::input:
    return kept;
  case Op::add:
  case Op::subtract:
    if (left != 0 && right != 0) {
      return left | right | (((left | right) & rounded) != 0 ? wrapped : altered);
    }
    return then(left | right, term[0] == zero_term ? scaled : shifted);
  case Op::multiply:
    if (left != 0 && right != 0) {
      const bool signs = program[term[0]].op == Op::sign || program[term[1]].op == Op::sign ||
                         program[term[0]].is_truth || program[term[1]].is_truth;
      return left | right | (signs ? limited : altered);
    }
    return then(left | right, scaled);
  case Op::divide:
    return then(left | right, right != 0 ? altered : scaled);
  case Op::remainder:
    return then(left | right, right != 0 ? altered : wrapped);
  case Op::less:
  case Op::less_equal:
  case Op::equal:
  case Op::sign:
    return then(left | right, limited) & (kept | limited);
  case Op::minimum:
  case Op::maximum:
  case Op::absolute:
    return then(left | right, limited);
  case Op::select:
    return then((left & kept) | right | known[term[2]], limited);
  case Op::floor:
  case Op::round:
    return then(left, rounded);
  case Op::sort:
    return then(left, limited);
  case Op::load:
    return program[term[1]].loops == 0 && setting.size_of(term.variable) == setting.length() ? 0
                                                                                             : left;
  case Op::store: {
    const Term value = program[term[2]];
    const bool moves = value.op == Op::load && value[1] != term[1] && !program[term[1]].is_data;
    return left | then(known[term[2]], moves ? moved : 0);
  }
  case Op::fill:
    return plain.covers(term) ? right : left | right;
  case Op::fold:
    return term.loops == 0 ? 0 : then(right, altered);
  case Op::scan:
    return then(left | right,
                term.fold == Fold::sum || term.fold == Fold::product ? altered : limited);
  case Op::carried:
    return left | right;
  case Op::after:
    return then(left, (left & shifted) != 0 && !term.is_array ? wrapped : 0);
  default:
    return then(left | right, altered);
  }
}

} // namespace

Projection projection_of(const Setting& setting, Symmetry& symmetry, TermId output) {
  constexpr int most_rounds = 4;
  const unsigned steps = setting.solve<unsigned>(most_rounds, [&](const auto& known, TermId id) {
    return setting.has_target(id) ? steps_to(setting, symmetry.plain(), known, setting.program[id])
                                  : 0;
  })[output];
  if (steps == 0) {
    return symmetry.shift(output) == Shift::follows ? Projection::levels : Projection::none;
  }
  if ((steps & (altered | moved)) != 0) {
    return (steps & altered) != 0 ? Projection::none : Projection::moves;
  }
  if ((steps & wrapped) != 0) {
    return Projection::wraps;
  }
  if ((steps & (shifted | scaled)) == 0) {
    return steps == kept ? Projection::copies : Projection::limits;
  }
  if ((steps & rounded) != 0) {
    return Projection::quantises;
  }
  const bool loses_scale = (steps & scaled) == 0 || symmetry.degree(output) == 0;
  const bool loses_level = (steps & shifted) == 0 || symmetry.shift(output) == Shift::same;
  return loses_scale && loses_level ? Projection::normalises : Projection::affine;
}

} // namespace metarel::facts
