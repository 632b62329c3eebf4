#include "engine/evaluate/evaluator.h"

#include "engine/draw/arguments.h"

namespace metarel::engine {

bool Evaluator::evaluate(const Term& term, const Pair& pair,
                         const std::vector<const Values*>& outputs, Value& value,
                         std::size_t depth) {
  switch (term.kind) {
  case Term::Kind::number:
    set_number(value, term.number);
    return true;
  case Term::Kind::input:
    value = pair.source[term.variable];
    return true;
  case Term::Kind::drawn:
    value = pair.drawn[term.index];
    return true;
  case Term::Kind::result:
    value = (*outputs[term.index])[term.variable];
    return true;
  case Term::Kind::operation:
    break;
  }
  if (operands_.size() == depth) {
    operands_.emplace_back();
  }
  Value& second = operands_[depth];
  workspace_.arrangement = pair.arrangement;
  return evaluate(term.operands.front(), pair, outputs, value, depth) &&
         (term.operands.size() == 1 ||
          evaluate(term.operands.back(), pair, outputs, second, depth + 1)) &&
         operation_of(term.operation).apply(value, second, workspace_);
}

} // namespace metarel::engine
