#include "analysis/proposals/unknowns.h"

#include "analysis/bench/screening.h"
#include "core/lists.h"
#include "engine/evaluate/evaluator.h"
#include "engine/evaluate/gap.h"
#include "laws/binding/binder.h"
#include "laws/proposals/sorts.h"

#include <algorithm>
#include <cmath>

namespace metarel::analysis {
namespace {

constexpr std::size_t pairs_to_settle = 3;
constexpr std::size_t draws_to_settle = 8;
constexpr std::size_t most_elements = 32;

bool is_unknown(const Term& term) { return term.spelling == "p"; }

Term with_unknown(Term term, const Term& value) {
  for (Term& operand : term.operands) {
    operand = with_unknown(std::move(operand), value);
  }
  return is_unknown(term) ? value : term;
}

Term array_of(const std::vector<Number>& numbers) {
  const bool is_flat = std::ranges::count(numbers, numbers.front()) == std::ssize(numbers);
  return is_flat ? Term::of(numbers.front())
                 : laws::as_one_struct(mapped(numbers, [](Number one) { return Term::of(one); }));
}

/// Without the factors of 1 and the terms of 0 that a choice has left.
Term tidied(Term term) {
  std::ranges::for_each(term.operands, [](Term& operand) { operand = tidied(std::move(operand)); });
  const auto has = [&](std::size_t place, Number number) {
    return term.operands.size() == 2 && term.operands[place] == Term::of(number);
  };
  const bool is_power = term.is(*engine::operator_named("pow"));
  if (term.is(Operator::multiply) && (has(0, 1) || has(0, -1))) {
    return has(0, 1) ? term.operands[1] : Term::of(Operator::negate, {term.operands[1]});
  }
  if (term.is(Operator::multiply) && has(0, 0) && term.operands[1].kind == Term::Kind::drawn) {
    return Term::of(0);
  }
  if (is_power && has(1, 0)) {
    return Term::of(1);
  }
  return (term.is(Operator::add) && has(1, 0)) || (is_power && has(1, 1)) ? term.operands[0] : term;
}

/// An unknown argument changes the calls, so each choice is a law of its own.
std::optional<Law> choose_argument(const Law& law, const laws::Template& from, Bench& bench) {
  for (const Number choice : from.choices) {
    Law chosen = law;
    for (Step& step : chosen.steps) {
      for (Step::Argument& argument : step.arguments) {
        argument.value = tidied(with_unknown(argument.value, Term::of(choice)));
      }
    }
    if (screen(in_general(chosen), bench).is_clean()) {
      return chosen;
    }
  }
  return std::nullopt;
}

/// For each element, the choices that every pair so far agrees with.
class Sieve {
public:
  Sieve(const Law& law, const std::vector<Number>& choices, std::size_t elements)
      : law_(law), fitting_(elements, std::vector<bool>(choices.size(), true)),
        is_silent_(elements, true) {
    for (const Number choice : choices) {
      sides_.push_back(with_unknown(law.claim.right, Term::of(choice)));
    }
  }

  /// False once no element has a choice left.
  bool sift(const engine::Trial& trial, const Pair& pair) {
    std::vector<const Values*> outputs(law_.steps.size());
    for (std::size_t step = 0; step < outputs.size(); ++step) {
      outputs[step] = &trial.reply(step).outcome.values;
    }
    const std::vector<Number>& left = trial.left().elements;
    const Number slack =
        std::sqrt(trial.epsilon()) * std::max<Number>(engine::magnitude_of(trial.left()), 0.01L);
    bool is_open = false;
    for (std::size_t choice = 0; choice < sides_.size(); ++choice) {
      const bool has_value = evaluator_.evaluate(sides_[choice], pair, outputs, right_) &&
                             (right_.elements.size() == 1 || right_.elements.size() == left.size());
      for (std::size_t at = 0; at < left.size(); ++at) {
        const std::size_t element = std::min(at, fitting_.size() - 1);
        const bool fits =
            has_value &&
            std::fabs(left[at] - right_.elements[std::min(at, right_.elements.size() - 1)]) <=
                slack;
        fitting_[element][choice] = fitting_[element][choice] && fits;
        is_silent_[element] = is_silent_[element] && (left[at] == 0 || left[at] == 1);
      }
      is_open = is_open || std::ranges::any_of(fitting_, [&](auto& one) { return one[choice]; });
    }
    return is_open;
  }

  [[nodiscard]] std::optional<std::size_t> choice_for(std::size_t element) const {
    const auto found = std::ranges::find(fitting_[element], true);
    return found == fitting_[element].end()
               ? std::nullopt
               : std::optional(static_cast<std::size_t>(found - fitting_[element].begin()));
  }

  /// It was only ever 0 or 1, as the fixed parts of a transform are.
  [[nodiscard]] bool is_silent(std::size_t element) const { return is_silent_[element]; }

private:
  const Law& law_;
  std::vector<Term> sides_;
  std::vector<std::vector<bool>> fitting_;
  std::vector<bool> is_silent_;
  engine::Evaluator evaluator_;
  Value right_;
};

} // namespace

std::optional<Law> settle_unknowns(Law law, const laws::Template& from, Bench& bench) {
  if (any_argument(law, is_unknown)) {
    return choose_argument(law, from, bench);
  }
  const std::size_t size = laws::size_of(bench.caller().signature().variables[law.target.of]);
  const std::size_t elements = size == 0 || size > most_elements ? 1 : size;
  const std::vector<Number> choices = from.choices.empty() ? std::vector<Number>{0} : from.choices;
  const Law sampled = in_general(law);
  engine::Trial trial = bench.trial(sampled);
  engine::PairStream stream(trial, bench.sources());
  Sieve sieve(sampled, choices, elements);
  for (std::size_t pairs = 0; pairs < pairs_to_settle;) {
    if (stream.drawn() == draws_to_settle * (law.given.size() + 1)) {
      return std::nullopt;
    }
    if (stream.next_unjudged() == engine::Progress::compared) {
      if (!sieve.sift(trial, stream.pair())) {
        return std::nullopt;
      }
      ++pairs;
    }
  }
  // A claim about the output alone has only one value for each element of it.
  const std::size_t count = trial.left().elements.size() == size ? elements : 1;
  std::vector<Number> kept;
  std::vector<Number> values;
  bool says_something = law.steps.size() == 1;
  for (std::size_t element = 0; element < count; ++element) {
    const std::optional<std::size_t> choice = sieve.choice_for(element);
    values.push_back(choices[choice.value_or(0)]);
    if (choice) {
      kept.push_back(static_cast<Number>(element));
    }
    says_something = says_something || (choice && !sieve.is_silent(element));
  }
  if (!says_something || kept.empty() || (kept.size() < count && !from.has(laws::Note::partly))) {
    return std::nullopt;
  }
  Claim& claim = law.claim;
  const auto picked = [&](const Term& side) {
    return kept.size() == count ? side : Term::of(Operator::pick, {side, array_of(kept)});
  };
  claim.right =
      is_unknown(claim.right)
          ? array_of(mapped(kept, [&](Number at) { return values[static_cast<std::size_t>(at)]; }))
          : picked(tidied(with_unknown(claim.right, array_of(values))));
  claim.left = picked(claim.left);
  return law;
}

} // namespace metarel::analysis
