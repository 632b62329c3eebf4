#include "extractor/signature/integer_uses.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace metarel::extractor::signature {
namespace {

/// The integer inputs of a polynomial by sign, and what else it has.
struct Sides {
  llvm::SmallVector<VariableId, 2> added;
  llvm::SmallVector<VariableId, 2> subtracted;
  bool has_data = false;
  bool adds_count = false;
  bool subtracts_count = false;
};

Sides sides_of(const Polynomial& value, const Draft& draft) {
  Sides sides;
  for (const SymbolId symbol : value.symbols()) {
    const bool is_added = value.split(symbol).factor.at(1) > 0;
    if (const auto id = draft.variable_of(symbol)) {
      (is_added ? sides.added : sides.subtracted).push_back(*id);
    } else if (draft.trace.is(symbol, Symbol::Kind::trip) ||
               draft.trace.is(symbol, Symbol::Kind::counter)) {
      (is_added ? sides.adds_count : sides.subtracts_count) = true;
    } else {
      sides.has_data = true;
    }
  }
  return sides;
}

/// Whether each counter in it moves by a constant or by 0 or 1, and so counts rather than sums.
bool only_counts(const Polynomial& value, Draft& draft) {
  return llvm::none_of(draft.bounds.sources_of(value), [&](SymbolId source) {
    return draft.trace.is(source, Symbol::Kind::element);
  });
}

void note_test(const Symbol& test, Draft& draft, IntegerUses& uses) {
  const Polynomial value = draft.bounds.normal(test.operands[0]);
  const Sides sides = sides_of(value, draft);
  const auto all = llvm::concat<const VariableId>(sides.added, sides.subtracted);
  if (test.kind == Symbol::Kind::nonzero && value.degree() == 1 && value.symbols().size() == 1) {
    for (const VariableId id : all) {
      uses.cases[id].insert(0 - value.constant() / value.terms()[0].coefficient);
    }
    return;
  }
  uses.ranked.insert(all.begin(), all.end());
  if (sides.adds_count || sides.subtracts_count) {
    if (!sides.has_data && all.begin() != all.end() && only_counts(value, draft)) {
      uses.counted_to.insert(all.begin(), all.end());
    }
  } else if (test.kind == Symbol::Kind::nonzero && value.symbols().size() == 2 &&
             sides.added.size() == 1 && sides.subtracted.size() == 1) {
    const IntegerUses::Pair pair(sides.added[0], sides.subtracted[0]);
    constexpr double largest_difference = 64;
    if (value.constant() == 0) {
      uses.tested_for_equality.insert(pair);
    } else if (const double excess = std::abs(value.constant());
               excess < largest_difference && std::abs(value.terms()[0].coefficient) == 1 &&
               value.at(1) == value.constant()) {
      uses.differences[value.constant() < 0 ? pair : IntegerUses::Pair(pair.second, pair.first)] =
          static_cast<int>(excess);
    }
  }
}

/// The value is never negative.
void note_order(const Sides& sides, IntegerUses& uses) {
  if (sides.added.size() == 1 && !sides.has_data && !sides.adds_count) {
    for (const VariableId lower : sides.subtracted) {
      uses.below.emplace(lower, sides.added[0]);
    }
  }
}

void note_guard(GuardId guard, Draft& draft, IntegerUses& uses) {
  for (const Fact& fact : draft.bounds.facts_of(guard)) {
    Sides sides = sides_of(fact.value, draft);
    // A loop that goes on while `i != n` has not yet come to `n`.
    const bool is_on_its_way = fact.is_inequation && draft.trace.guards[guard].tests_loop &&
                               sides.adds_count != sides.subtracts_count;
    if (is_on_its_way && sides.adds_count) {
      sides = sides_of(0 - fact.value, draft);
    }
    if (!fact.is_inequation || is_on_its_way) {
      note_order(sides, uses);
    }
    if (draft.trace.guards[guard].tests_loop && !sides.has_data && sides.subtracts_count) {
      uses.loop_limits.insert(sides.added.begin(), sides.added.end());
    }
  }
}

} // namespace

IntegerUses integer_uses_of(Draft& draft) {
  IntegerUses uses;
  if (llvm::none_of(draft.ids(), [&](VariableId id) { return draft.is_integer_input(id); })) {
    return uses;
  }
  std::vector<bool> is_noted(draft.trace.guards.size());
  const auto note_path = [&](GuardId guard) {
    for (; guard != 0 && !is_noted[guard]; guard = draft.trace.guards[guard].parent) {
      is_noted[guard] = true;
      note_guard(guard, draft, uses);
    }
  };
  for (const Symbol& symbol : draft.trace.symbols) {
    if (symbol.kind == Symbol::Kind::positive || symbol.kind == Symbol::Kind::nonzero) {
      note_test(symbol, draft, uses);
    } else if (symbol.kind == Symbol::Kind::trip && !symbol.guards.empty()) {
      note_path(symbol.guards[0]);
    } else if (symbol.kind == Symbol::Kind::trip && !symbol.operands.empty()) {
      note_order(sides_of(draft.bounds.normal(symbol.operands[0]), draft), uses);
    }
  }
  for (const Access& access : draft.trace.accesses) {
    if (!access.offset.is_constant()) {
      note_path(access.guard);
    }
  }
  return uses;
}

} // namespace metarel::extractor::signature
