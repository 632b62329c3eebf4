#include "facts/domains/projection.h"

namespace metarel::facts {
namespace {

/// The steps on the way from a value of the target to a term.
enum Step : std::uint16_t {
  kept = 1U << 0U,
  tested = 1U << 1U,
  limited = 1U << 2U,
  rounded = 1U << 3U,
  negated = 1U << 4U,
  shifted = 1U << 5U,
  scaled = 1U << 6U,
  wrapped = 1U << 7U,
  moved = 1U << 8U,
  altered = 1U << 9U,
  /// Alone: the term sums up a row or a window.
  pooled = 1U << 10U,
};

unsigned then(unsigned steps, unsigned step) { return (steps & kept) == 0 ? steps : steps | step; }
unsigned bounded(unsigned steps) { return then(steps & ~unsigned{negated}, limited); }

unsigned arithmetic_steps(const Term& term, unsigned left, unsigned right) {
  const unsigned both = left | right;
  const bool adds = term.op == Op::add || term.op == Op::subtract;
  if ((left & right & kept) != 0) {
    if (!adds && (both & tested) != 0) {
      return bounded(both);
    }
    return both | (adds && (both & rounded) != 0 ? wrapped : altered);
  }
  if (adds) {
    const bool negates = term.op == Op::subtract && (right & kept) != 0;
    return then(then(both, negates ? negated : 0), term[0] == zero_term ? 0 : shifted);
  }
  if (term.op != Op::multiply && (right & kept) != 0) {
    return both | altered;
  }
  return then(both, term.op == Op::remainder ? wrapped : scaled);
}

/// None for a term that is the same for all positions.
unsigned steps_to(const Setting& setting, Fingerprints& plain, const std::vector<unsigned>& known,
                  const Term& term) {
  const Program& program = setting.program;
  const unsigned left = known[term[0]];
  const unsigned right = known[term[1]];
  switch (term.op) {
  case Op::input:
    return kept;
  case Op::add:
  case Op::subtract:
  case Op::multiply:
  case Op::divide:
  case Op::remainder:
    return arithmetic_steps(term, left, right);
  case Op::less:
  case Op::less_equal:
  case Op::equal:
  case Op::sign:
    return ((left | right) & (kept | tested)) != 0 ? unsigned{tested} : 0;
  case Op::minimum:
  case Op::maximum:
  case Op::absolute:
  case Op::sort:
    return bounded(left | right);
  case Op::select:
    return bounded((left & tested) | right | known[term[2]]);
  case Op::floor:
  case Op::round:
    return then(left, rounded);
  case Op::load:
    return program[term[1]].loops == 0 && setting.size_of(term.variable) >= generic_length ? 0
                                                                                           : left;
  case Op::store: {
    const Term value = program[term[2]];
    const bool moves = value.op == Op::load && value[1] != term[1] && !program[term[1]].is_data;
    return left | then(known[term[2]], moves ? moved : 0);
  }
  case Op::fill:
    return plain.covers(term) ? right : left | right;
  case Op::fold:
    return term.loops == 0 ? 0 : unsigned{pooled};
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

Projection projection_of(const Setting& setting, Symmetry& symmetry,
                         const std::vector<Order>& orders, TermId output) {
  constexpr int most_rounds = 4;
  const unsigned steps = setting.solve<unsigned>(most_rounds, [&](const auto& known, TermId id) {
    const Term term = setting.program[id];
    const bool sums_up = !orders.empty() && orders[id].joins_parts && orders[id].site_count == 0;
    return setting.has_target(id) && !sums_up ? steps_to(setting, symmetry.plain(), known, term)
                                              : 0;
  })[output];
  if ((steps & kept) == 0) {
    if (steps == tested) {
      return Projection::classifies;
    }
    return steps == 0 && symmetry.shift(output) == Shift::follows ? Projection::levels
                                                                  : Projection::none;
  }
  if ((steps & (altered | moved)) != 0) {
    return (steps & altered) != 0 ? Projection::none : Projection::moves;
  }
  if ((steps & wrapped) != 0) {
    return Projection::wraps;
  }
  if ((steps & (shifted | scaled | negated)) == 0) {
    return steps == kept ? Projection::copies : Projection::limits;
  }
  if ((steps & rounded) != 0) {
    return Projection::quantises;
  }
  const bool loses_scale = (steps & scaled) == 0 || symmetry.degree(output) == 0;
  const bool loses_level = (steps & shifted) == 0 || symmetry.shift(output) == Shift::same;
  if (loses_scale && loses_level && (steps & negated) == 0) {
    return Projection::normalises;
  }
  return (steps & (tested | limited)) != 0 && (steps & shifted) == 0 ? Projection::rescales
                                                                     : Projection::affine;
}

} // namespace metarel::facts
