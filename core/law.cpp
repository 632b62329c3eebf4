#include "core/law.h"

#include "core/ranges.h"

#include <utility>

namespace metarel {

Term Term::of(Number number, std::string spelling) {
  Term term;
  term.number = number;
  term.spelling = std::move(spelling);
  return term;
}

Term Term::of(Operator operation, std::vector<Term> operands) {
  return {Kind::operation, 0, 0, operation, std::move(operands)};
}

const Term* Step::argument_for(VariableId variable) const {
  for (const Argument& argument : arguments) {
    if (argument.variable == variable) {
      return &argument.value;
    }
  }
  return nullptr;
}

bool Law::is_source(const Step& step) const {
  const auto is_other = [&](const Step::Argument& argument) {
    return argument.value.kind == Term::Kind::drawn &&
           draws[argument.value.index].kind == Draw::Kind::other;
  };
  const auto is_plain = [&](const Step::Argument& argument) {
    return argument.value.kind == Term::Kind::input || is_other(argument);
  };
  // Inputs that only change places are a follow-up.
  return all_in(step.arguments, is_plain) &&
         (step.arguments.empty() || step.calls_peer() || any_in(step.arguments, is_other));
}

bool Law::has_draw(Draw::Kind kind) const {
  return any_in(draws, [kind](const Draw& draw) { return draw.kind == kind; });
}

void add_fields_of(const Term& whole, std::vector<Term>& fields) {
  if (!whole.is(Operator::join)) {
    fields.push_back(whole);
    return;
  }
  for (const Term& part : whole.operands) {
    add_fields_of(part, fields);
  }
}

bool any_term(const Term& root, const TermTest& test) {
  return test(root) ||
         any_in(root.operands, [&](const Term& operand) { return any_term(operand, test); });
}

bool any_argument(const Law& law, const TermTest& test) {
  return any_in(law.steps, [&](const Step& step) {
    return any_in(step.arguments,
                  [&](const Step::Argument& argument) { return any_term(argument.value, test); });
  });
}

bool uses(const Term& root, Term::Kind kind) {
  return any_term(root, [kind](const Term& term) { return term.kind == kind; });
}

bool uses(const Term& root, Operator operation) {
  return any_term(root, [operation](const Term& term) { return term.is(operation); });
}

bool changes_use(const Law& law, Operator operation) {
  return any_argument(law, [operation](const Term& term) { return term.is(operation); });
}

} // namespace metarel
