#include "extractor/signature/integer_uses.h"
#include "extractor/signature/name_hints.h"

#include <llvm/ADT/STLExtras.h>

namespace metarel::extractor::signature {
namespace {

/// An integer that is only ever tested against constants selects what the function does.
void find_modes(Draft& draft) {
  const auto is_candidate = [&](VariableId id) {
    return draft.is_free_integer(id) &&
           !draft.trace.symbols[draft.slots[id].symbol].is_computed_with;
  };
  if (llvm::none_of(draft.ids(), is_candidate)) {
    return;
  }
  const IntegerUses uses = integer_uses_of(draft);
  for (auto [id, cases] : uses.cases) {
    Variable& variable = draft[id];
    const bool is_switched = draft.trace.symbols[draft.slots[id].symbol].is_switched_on;
    if (!is_candidate(id) ||
        (uses.ranked.contains(id) && !is_switched && !suggests(variable.name, Hint::mode)) ||
        !draft.has_data_input_besides(id)) {
      continue;
    }
    // One more for the `else`.
    if (cases.size() == 1 || (cases.size() == 2 && !is_switched)) {
      cases.insert(cases.contains(0) ? *cases.rbegin() + 1 : 0);
    }
    variable.role = Role::mode;
    for (const Number value : cases) {
      variable.domain.choices.push_back(
          value < 0 && !is_signed(variable.type) ? value + highest_of(variable.type) + 1 : value);
    }
  }
}

/// A field that the function never looks at is no input.
void drop_unused_fields(Draft& draft) {
  for (const VariableId id : draft.ids()) {
    const Slot& slot = draft.slots[id];
    if (!slot.record.empty() && draft[id].direction == Direction::in && !slot.usage.is_used() &&
        draft.trace.regions[slot.place.region].kind == Region::Kind::pointee &&
        (draft[id].role == Role::data || draft[id].role == Role::mode) &&
        slot.holder == Slot::Holder::value && draft.override_of(draft[id].name) == nullptr) {
      draft.slots[id].is_dropped = true;
    }
  }
}

/// The two bounds of a clamp are each compared with a third value, from opposite sides.
void find_orderings(Draft& draft) {
  const auto is_bound = [&](VariableId id) {
    return draft[id].role == Role::data && draft[id].shape == Shape::scalar &&
           draft[id].direction == Direction::in;
  };
  const auto& tests = draft.trace.comparisons;
  const auto side_of = [&](VariableId id) {
    const SymbolId symbol = draft.slots[id].symbol;
    const auto is = [&](SymbolId Comparison::* side) {
      return llvm::any_of(tests, [&](const Comparison& test) { return test.*side == symbol; }) ? 1
                                                                                               : 0;
    };
    return is(&Comparison::larger) - is(&Comparison::smaller);
  };
  for (VariableId upper = 1; upper < draft.slots.size(); ++upper) {
    const VariableId lower = upper - 1;
    if (!is_bound(lower) || !is_bound(upper) || draft[lower].type != draft[upper].type ||
        !draft.has_data_input_besides({lower, upper})) {
      continue;
    }
    const bool are_compared = llvm::any_of(tests, [&](const Comparison& test) {
      return std::minmax(test.smaller, test.larger) ==
             std::minmax(draft.slots[lower].symbol, draft.slots[upper].symbol);
    });
    const bool are_named =
        suggests(draft[lower].name, Hint::lower) && suggests(draft[upper].name, Hint::upper);
    if (are_named || (!are_compared && side_of(lower) * side_of(upper) < 0)) {
      draft.signature.orderings.push_back({lower, upper++});
    }
  }
}

/// Whether an index is halfway between two others that a loop moves.
bool bisects(const Access& access, Draft& draft) {
  return llvm::any_of(access.offset.symbols(), [&](SymbolId id) {
    const Symbol& symbol = draft.trace.symbols[id];
    return symbol.kind == Symbol::Kind::quotient && symbol.operands[1] == 2 &&
           llvm::count_if(draft.bounds.normal(symbol.operands[0]).symbols(), [&](SymbolId part) {
             return draft.trace.is(part, Symbol::Kind::counter);
           }) == 2;
  });
}

void find_sorted_arrays(Draft& draft) {
  for (const VariableId id : draft.ids()) {
    Variable& variable = draft[id];
    const RegionId region = draft.slots[id].place.region;
    if (variable.shape == Shape::array && variable.direction == Direction::in &&
        !draft.slots[id].usage.is_written && variable.role == Role::data &&
        (draft.trace.regions[region].is_searched || suggests(variable.name, Hint::sorted) ||
         llvm::any_of(draft.accesses_of(region),
                      [&](const Access& access) { return bisects(access, draft); }))) {
      variable.domain.order = Order::ascending;
    }
  }
}

} // namespace

void find_domains(Draft& draft) {
  drop_unused_fields(draft);
  find_modes(draft);
  find_orderings(draft);
  find_sorted_arrays(draft);
}

} // namespace metarel::extractor::signature
