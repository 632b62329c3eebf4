// Arrays that count from 1, and matrices of which only a triangle is stored.

#include "core/text.h"
#include "extractor/signature/draft.h"
#include "extractor/signature/name_hints.h"

#include <llvm/ADT/STLExtras.h>

namespace metarel::extractor::signature {
namespace {

/// Whether the first item is never touched, and some loop ends on the item that a length names.
bool counts_from_one(const Accesses& accesses, std::size_t item, Draft& draft) {
  const auto bytes = static_cast<double>(item);
  const auto spares_first = [&](const Access& access) {
    return llvm::any_of(draft.bounds.upper(0 - access.offset, access.guard).options,
                        [&](const Polynomial& least) {
                          return is_never_negative(0 - least) && least.at(1) <= -bytes;
                        });
  };
  const auto reaches_length = [&](const Access& access) {
    const Bound last = draft.bounds.upper(access.offset, access.guard);
    const auto length = draft.variable_of(
        last.options.size() == 1 ? (last.options[0] * (1 / bytes)).as_symbol() : 0);
    return last.is_exact && length && access.offset.degree() == 1 &&
           draft.bounds.moves(access.offset) && !suggests(draft[*length].name, Hint::degree) &&
           !suggests(draft[*length].name, Hint::range_end);
  };
  return llvm::any_of(accesses, reaches_length) && llvm::all_of(accesses, spares_first);
}

/// The half of a product in `i * (i + 1) / 2 + j` or `i * (2 * n - i - 1) / 2 + j`.
Layout packing_of(const Accesses& accesses, Draft& draft) {
  for (const Access& access : accesses) {
    for (const SymbolId id : access.offset.symbols()) {
      const Symbol& half = draft.trace.symbols[id];
      if (half.kind == Symbol::Kind::quotient && half.operands[1] == 2 &&
          draft.bounds.moves(Polynomial::of(id)) &&
          draft.bounds.normal(half.operands[0]).degree() == 2) {
        const Polynomial whole = access.offset + draft.bounds.normal(half.operands[0]);
        return llvm::any_of(whole.symbols(),
                            [&](SymbolId part) { return draft.variable_of(part).has_value(); })
                   ? Layout::packed_upper
                   : Layout::packed_lower;
      }
    }
  }
  return Layout::dense;
}

Layout layout_of(VariableId id, Draft& draft) {
  const Slot& slot = draft.slots[id];
  const ParameterOverride* stated = draft.override_of(draft[id].name);
  if (stated != nullptr && (stated->layout || stated->length || stated->rows)) {
    return stated->layout.value_or(Layout::dense);
  }
  const Accesses accesses = draft.accesses_of(slot.place.region);
  if (slot.holder == Slot::Holder::rows) {
    return counts_from_one(accesses, sizeof(void*), draft) &&
                   counts_from_one(draft.accesses_below(slot.place.region), size_of(draft[id].type),
                                   draft)
               ? Layout::one_based
               : Layout::dense;
  }
  if (counts_from_one(accesses, slot.item, draft)) {
    return Layout::one_based;
  }
  const Layout packing = is_floating(draft[id].type) ? packing_of(accesses, draft) : Layout::dense;
  return packing == Layout::dense && is_floating(draft[id].type) &&
                 has_word(draft[id].name, "ap packed")
             ? Layout::packed_lower
             : packing;
}

/// The later stages then see an array that counts from 0.
void move_down(VariableId id, Draft& draft) {
  const Slot& slot = draft.slots[id];
  const bool has_rows = slot.holder == Slot::Holder::rows;
  for (Access& access : draft.trace.accesses) {
    if (access.region == slot.place.region) {
      access.offset = access.offset - static_cast<double>(has_rows ? sizeof(void*) : slot.item);
    } else if (has_rows && llvm::any_of(draft.trace.pointees, [&](const auto& link) {
                 return link.first.region == slot.place.region && link.second == access.region;
               })) {
      access.offset = access.offset - static_cast<double>(size_of(draft[id].type));
    }
  }
}

/// False if no integer could be its side.
bool make_square(VariableId id, Draft& draft) {
  const auto sides = llvm::to_vector(llvm::make_filter_range(draft.ids(), [&](VariableId other) {
    return draft.is_integer_input(other) && draft[other].role != Role::mode;
  }));
  if (sides.empty()) {
    return false;
  }
  const VariableId side = std::ranges::min(
      sides, {}, [&](VariableId other) { return !suggests(draft[other].name, Hint::length); });
  draft[side].role = Role::length;
  draft[id].shape = Shape::matrix;
  draft[id].rows = draft[id].columns = Extent::of(side);
  draft[id].domain.form = Form::symmetric;
  draft[id].extents_stated = true;
  return true;
}

} // namespace

void find_layouts(Draft& draft) {
  for (const VariableId id : draft.ids()) {
    const Slot& slot = draft.slots[id];
    const bool is_pointer = slot.holder == Slot::Holder::pointer;
    const bool is_table = slot.holder == Slot::Holder::rows && !slot.own_rows;
    if (draft[id].shape == Shape::scalar || slot.declared_count > 0 || draft[id].name == "return" ||
        (!is_pointer && !is_table)) {
      continue;
    }
    const Layout layout = layout_of(id, draft);
    if (layout == Layout::one_based) {
      move_down(id, draft);
    }
    if (layout < Layout::packed_lower ||
        (is_pointer && slot.numbers == 1 && make_square(id, draft))) {
      draft[id].layout = layout;
    }
  }
}

} // namespace metarel::extractor::signature
