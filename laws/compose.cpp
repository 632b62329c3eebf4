#include "laws/compose.h"

#include <algorithm>

namespace metarel::laws {
namespace {

/// Whether it reads `f(change(x)) == something(f(x))`.
bool is_single_step(const Law& law) {
  const auto is_result = [](const Term& term) { return term.kind == Term::Kind::result; };
  const auto is_other_result = [&](const Term& term) {
    return is_result(term) && term != Term::result(0, law.target.of);
  };
  return law.steps.size() == 2 && law.steps[0] == Step{} && law.peers.empty() &&
         law.claim.comparator == Comparator::equal &&
         law.claim.left == Term::result(1, law.target.of) &&
         !any_term(law.claim.right, is_other_result) && !law.has_draw(Draw::Kind::other) &&
         !any_argument(law, is_result);
}

/// Puts the first law's follow-up where a term of the second has the source. The two share their
/// variables, and `draws` gains those that only the second has.
Term after(const Law& first, const Law& second, Term term, std::vector<Draw>& draws) {
  if (term.kind == Term::Kind::result) {
    return first.claim.right;
  }
  if (term.kind == Term::Kind::input) {
    const Term* changed = first.steps[1].argument_for(term.variable);
    return changed == nullptr ? term : *changed;
  }
  if (term.kind == Term::Kind::drawn) {
    const Draw& draw = second.draws[term.index];
    term.index =
        static_cast<std::size_t>(std::ranges::find(draws, draw.name, &Draw::name) - draws.begin());
    draws.resize(std::max(draws.size(), term.index + 1), draw);
  }
  for (Term& operand : term.operands) {
    operand = after(first, second, std::move(operand), draws);
  }
  return term;
}

} // namespace

std::optional<Law> compose(const Law& first, const Law& second) {
  if (!is_single_step(first) || !is_single_step(second) || first.target.on != second.target.on ||
      first.target.of != second.target.of || second.target_range.is_bounded() ||
      !second.given.empty() || std::ranges::any_of(second.draws, &Draw::is_positive)) {
    return std::nullopt;
  }
  Law both = first;
  both.id = first.id + "+" + second.id;
  both.claim.right = after(first, second, second.claim.right, both.draws);
  std::vector<Step::Argument>& arguments = both.steps[1].arguments;
  for (const Step::Argument& change : second.steps[1].arguments) {
    std::erase_if(arguments,
                  [&](const Step::Argument& old) { return old.variable == change.variable; });
    arguments.push_back({change.variable, after(first, second, change.value, both.draws)});
  }
  return both;
}

} // namespace metarel::laws
