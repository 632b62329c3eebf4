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

/// Whether one value is tested against the first from one side, and the second from the other.
bool enclose_something(VariableId first, VariableId second, const Draft& draft) {
  const SymbolId lower = draft.slots[first].symbol;
  const SymbolId upper = draft.slots[second].symbol;
  const auto is_tested = [&](SymbolId smaller, SymbolId larger) {
    return llvm::any_of(draft.trace.comparisons, [&](const Comparison& test) {
      return test.smaller == smaller && test.larger == larger;
    });
  };
  const auto lies_between = [&](SymbolId value) {
    const int below = is_tested(value, lower) - is_tested(lower, value);
    const int above = is_tested(upper, value) - is_tested(value, upper);
    return below * above > 0;
  };
  // Values that are not inputs cannot be told apart, so there the bounds must serve nothing else.
  const auto is_only_bound = [&](SymbolId id) {
    return !draft.trace.symbols[id].is_computed_with || !draft.trace.symbols[id].is_floating;
  };
  return !is_tested(lower, upper) && !is_tested(upper, lower) &&
         ((lies_between(0) && is_only_bound(lower) && is_only_bound(upper)) ||
          llvm::any_of(draft.slots, [&](const Slot& slot) {
            return slot.symbol != 0 && lies_between(slot.symbol);
          }));
}

void find_orderings(Draft& draft) {
  const auto is_bound = [&](VariableId id) {
    return id < draft.slots.size() && draft[id].role == Role::data &&
           draft[id].shape == Shape::scalar && draft[id].direction == Direction::in;
  };
  for (VariableId lower = 0; lower < draft.slots.size(); ++lower) {
    // The value may stand between its bounds.
    for (const VariableId upper : {lower + 1, lower + 2}) {
      if (is_bound(lower) && is_bound(upper) && draft[lower].type == draft[upper].type &&
          draft.has_data_input_besides({lower, upper}) &&
          ((suggests(draft[lower].name, Hint::lower) && suggests(draft[upper].name, Hint::upper)) ||
           (upper == lower + 1 && enclose_something(lower, upper, draft)))) {
        draft.signature.orderings.push_back({lower, upper});
        lower += upper == lower + 1 ? 1 : 0;
        break;
      }
    }
  }
}

/// Whether an index is halfway between two bounds that a loop or a recursion narrows.
bool bisects(const Access& access, Draft& draft) {
  return llvm::any_of(access.offset.symbols(), [&](SymbolId id) {
    const Symbol& symbol = draft.trace.symbols[id];
    if (symbol.kind != Symbol::Kind::quotient || symbol.operands[1] != 2 ||
        symbol.operands[0].degree() != 1) {
      return false;
    }
    const auto is_narrowed = [&](SymbolId part) {
      const Symbol& bound = draft.trace.symbols[part];
      return bound.kind == Symbol::Kind::counter ||
             (bound.kind == Symbol::Kind::opaque && bound.moves && !bound.operands.empty());
    };
    const auto within =
        llvm::count_if(draft.bounds.normal(symbol.operands[0]).symbols(), is_narrowed);
    const bool has_base = llvm::any_of(access.offset.symbols(), is_narrowed);
    const bool has_ends = llvm::count_if(symbol.operands[0].symbols(), [&](SymbolId part) {
                            return draft.variable_of(part).has_value();
                          }) == 2;
    return within == 2 || (within == 1 && (has_base || has_ends));
  });
}

void find_sorted_arrays(Draft& draft) {
  for (const VariableId id : draft.ids()) {
    Variable& variable = draft[id];
    const RegionId region = draft.slots[id].place.region;
    if (variable.shape == Shape::array && variable.direction == Direction::in &&
        !draft.slots[id].usage.is_written && variable.role == Role::data &&
        (draft.trace.regions[region].is_searched || suggests(variable.name, Hint::sorted) ||
         llvm::any_of(draft.accesses_of(region), [&](const Access& access) {
           return !access.is_uncertain && bisects(access, draft);
         }))) {
      variable.domain.order = Order::ascending;
    }
  }
}

/// The `p` of a quantile, or an integer that is only a number of bits to shift by.
void find_ranges(Draft& draft) {
  for (const auto& [index, fraction] : draft.trace.fractions) {
    const auto id = draft.variable_of(fraction.first);
    const auto uses_it = [&, rounded = index](const Access& access) {
      return llvm::is_contained(draft.bounds.sources_of(draft.bounds.normal(access.offset)),
                                rounded);
    };
    if (id && draft[*id].shape == Shape::scalar && llvm::any_of(draft.trace.accesses, uses_it)) {
      draft[*id].domain.allowed = {0, static_cast<float>(fraction.second)};
    }
  }
  constexpr Number longest_shift = 7;
  for (const VariableId id : draft.ids()) {
    if (draft.is_free_integer(id) && draft.trace.symbols[draft.slots[id].symbol].is_shift_count) {
      draft[id].domain.preferred = {0, longest_shift};
    }
  }
}

} // namespace

void find_domains(Draft& draft) {
  drop_unused_fields(draft);
  find_modes(draft);
  find_orderings(draft);
  find_sorted_arrays(draft);
  find_ranges(draft);
}

} // namespace metarel::extractor::signature
