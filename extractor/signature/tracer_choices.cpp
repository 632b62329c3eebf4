#include "extractor/signature/tracer.h"

namespace metarel::extractor::signature {

GuardId Tracer::assume(const Polynomial& condition, bool tests_loop) {
  trace_.guards.push_back({state_.guard, condition, branches_, tests_loop});
  return static_cast<GuardId>(trace_.guards.size() - 1);
}

// What the alternatives share stays outside the choice, so that `k` or `k + 1` is a step of 0 or 1.
Tracer::ValueId Tracer::merge(llvm::ArrayRef<Alternative> alternatives) {
  const ValueId first = alternatives.front().value;
  if (llvm::all_of(alternatives, [&](const Alternative& other) {
        return other.value == first || values_[other.value] == values_[first];
      })) {
    return first;
  }
  Polynomial shared = values_[first];
  for (const Alternative& alternative : alternatives) {
    if (is_floating(alternative.value)) {
      return untracked;
    }
    shared = shared.shared_with(values_[alternative.value]);
  }
  Symbol choice{Symbol::Kind::choice};
  for (const Alternative& alternative : alternatives) {
    choice.operands.push_back(values_[alternative.value] - shared);
    choice.guards.push_back(alternative.guard);
  }
  return keep(shared + Polynomial::of(trace_.add(std::move(choice))));
}

// `a && b` arrives as false from one side and as `b` from the side where `a` held; `a || b` alike.
Tracer::ValueId Tracer::merge_truths(llvm::ArrayRef<Alternative> alternatives) {
  const Alternative& last = alternatives.back();
  const Polynomial& shortcut = values_[alternatives.front().value];
  GuardId common = last.guard;
  for (const Alternative& alternative : alternatives.drop_back()) {
    if (!shortcut.is_constant() || values_[alternative.value] != shortcut) {
      return merge(alternatives);
    }
    common = trace_.common_guard(common, alternative.guard);
  }
  if (alternatives.size() == 1) {
    return last.value;
  }
  const auto oriented = [&](const Polynomial& value) {
    return shortcut.is_zero() ? value : 1 - value;
  };
  std::vector<Polynomial> parts{oriented(values_[last.value])};
  for (GuardId guard = last.guard; guard != common; guard = trace_.guards[guard].parent) {
    parts.push_back(trace_.guards[guard].condition);
  }
  return keep(oriented(fresh(Symbol::Kind::conjunction, std::move(parts))));
}

Tracer::ValueId Tracer::select(const Polynomial& condition, ValueId when_true, ValueId when_false) {
  if (condition.is_constant()) {
    return condition.is_zero() ? when_false : when_true;
  }
  ++branches_;
  return merge({{when_true, assume(condition)}, {when_false, assume(1 - condition)}});
}

Tracer::ValueId Tracer::extreme(bool is_maximum, ValueId first, ValueId second) {
  const Polynomial& smaller = values_[is_maximum ? first : second];
  const Polynomial& larger = values_[is_maximum ? second : first];
  note_comparison(smaller, larger);
  return is_floating(first) || is_floating(second)
             ? untracked
             : select(truth(Symbol::Kind::positive, larger - smaller), second, first);
}

} // namespace metarel::extractor::signature
