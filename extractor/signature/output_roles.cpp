#include "extractor/signature/draft.h"
#include "extractor/signature/name_hints.h"

#include <llvm/ADT/STLExtras.h>

namespace metarel::extractor::signature {
namespace {

bool is_open_output(const Draft& draft, VariableId id) {
  return draft[id].is_written() && !draft.slots[id].is_stated && !draft.slots[id].is_dropped;
}

bool has_data_output_besides(const Draft& draft, VariableId excluded) {
  return llvm::any_of(draft.signature.data_outputs(),
                      [&](VariableId id) { return id != excluded; });
}

/// Whether `value` is where the writes to the array stopped, or is its whole size.
bool counts_items_of(const Polynomial& value, VariableId array, Draft& draft) {
  const auto counters_in = [&](const Polynomial& polynomial) {
    Symbols counters = polynomial.symbols();
    llvm::erase_if(counters, [&](SymbolId symbol) {
      return !draft.trace.is(symbol, Symbol::Kind::counter) &&
             !draft.trace.is(symbol, Symbol::Kind::trip);
    });
    return counters;
  };
  const Symbols counters = counters_in(value);
  const Extent& rows = draft[array].rows;
  if (counters.empty()) {
    Polynomial size = rows.constant;
    for (const Extent::Term& term : rows.terms) {
      size = size + Polynomial::of(draft.slots[term.variable].symbol) * term.factor;
    }
    return !rows.is_fixed() && !draft[array].is_read() &&
           llvm::is_contained(draft.bounds.upper(value * rows.divisor, 0).options, size);
  }
  return llvm::any_of(
      draft.accesses_of(draft.slots[array].place.region), [&](const Access& access) {
        const Symbols used = counters_in(access.offset);
        return access.kind == Access::Kind::write && !used.empty() &&
               llvm::any_of(counters, [&](SymbolId counter) {
                 // In place, a loop's own trip is more likely where something was found.
                 return access.offset.coefficient(counter) > 0 && value.coefficient(counter) > 0 &&
                        (draft.trace.is(counter, Symbol::Kind::counter) || !draft[array].is_read());
               });
      });
}

/// A partition returns where it split, and keeps every item: it also writes behind another index.
bool is_permuted(VariableId array, Draft& draft) {
  std::vector<Polynomial> written;
  for (const Access& access : draft.accesses_of(draft.slots[array].place.region)) {
    if (access.kind == Access::Kind::write && draft.bounds.moves(access.offset)) {
      written.push_back(access.offset - access.offset.constant());
    }
  }
  return draft[array].is_read() && !llvm::all_equal(written);
}

void find_written_length(VariableId id, const std::vector<Polynomial>& values, Draft& draft) {
  for (const VariableId array : draft.ids()) {
    Variable& variable = draft[array];
    if (variable.shape != Shape::array || !variable.is_written() || variable.sized_by_callee ||
        variable.written_length) {
      continue;
    }
    const bool is_counted =
        draft.slots[id].is_stated || llvm::any_of(values, [&](const Polynomial& value) {
          return counts_items_of(value, array, draft);
        });
    if (is_counted && !is_permuted(array, draft)) {
      variable.written_length = id;
      draft[id].role = Role::length;
    }
  }
}

bool is_status(VariableId id, const std::vector<Polynomial>& values, Draft& draft) {
  const Variable& variable = draft[id];
  const bool is_returned = variable.name == "return";
  if (variable.is_read() || !has_data_output_besides(draft, id)) {
    return false;
  }
  if (variable.name.ends_with(".has_value") || suggests(variable.name, Hint::status) ||
      (is_returned && variable.type == NumberType::boolean)) {
    return true;
  }
  // Constants, or what a helper that was not followed returned beside them.
  const auto is_code = [&](const Polynomial& value) {
    const Symbol& symbol = draft.trace.symbols[value.as_symbol()];
    return value.is_constant() || (is_returned && value.as_symbol() != 0 && symbol.is_call_result);
  };
  return (is_returned || (llvm::is_contained(values, 0) && values.size() > 1)) && !values.empty() &&
         llvm::all_of(values, is_code);
}

/// The `rows` of a struct whose matrix the function fills.
bool describes_array(VariableId id, const std::vector<Polynomial>& values, const Draft& draft) {
  const auto is_size = [&](const Polynomial& value) {
    const auto length = draft.variable_of(value.as_symbol());
    return value.is_zero() || (length && draft[*length].role == Role::length);
  };
  const std::string& record = draft.slots[id].record;
  return !record.empty() && !draft[id].is_read() && !values.empty() &&
         llvm::all_of(values, is_size) && llvm::any_of(draft.ids(), [&](VariableId other) {
           return draft.slots[other].record == record && draft[other].shape != Shape::scalar &&
                  draft[other].is_written();
         });
}

/// A function that only writes a triangle or the diagonal of its one matrix works in place.
bool is_written_in_part(VariableId id, Draft& draft) {
  if (draft[id].shape != Shape::matrix || draft[id].is_read() ||
      draft.slots[id].holder != Slot::Holder::pointer ||
      llvm::any_of(draft.signature.data_inputs(),
                   [&](VariableId other) { return draft[other].shape != Shape::scalar; })) {
    return false;
  }
  const Accesses accesses = draft.accesses_of(draft.slots[id].place.region);
  const auto trips_in = [&](Symbols symbols) {
    llvm::erase_if(symbols,
                   [&](SymbolId symbol) { return !draft.trace.is(symbol, Symbol::Kind::trip); });
    return symbols;
  };
  const Symbols trips = accesses.size() == 1 ? trips_in(accesses[0].offset.symbols()) : Symbols();
  return (trips.size() == 1 && accesses[0].offset.degree() == 2) ||
         (trips.size() == 2 &&
          llvm::is_contained(draft.bounds.sources_of(Polynomial::of(trips[0])), trips[1]));
}

/// What the declaration offers for output is one, even if a fault leaves it untouched.
void find_neglected_outputs(Draft& draft) {
  const auto is_indirect = [&](VariableId id) {
    return draft.trace.regions[draft.slots[id].place.region].kind == Region::Kind::pointee &&
           draft.slots[id].record.empty() && !draft[id].implicit;
  };
  const bool marks_inputs = llvm::any_of(
      draft.ids(), [&](VariableId id) { return is_indirect(id) && draft.slots[id].is_const; });
  for (const VariableId id : draft.ids()) {
    Variable& variable = draft[id];
    const Slot& slot = draft.slots[id];
    if (!is_indirect(id) || slot.is_const || slot.usage.is_used() || variable.role != Role::data ||
        slot.is_stated || draft.override_of(variable.name) != nullptr ||
        !draft.prototype.machine_arguments || draft.prototype.is_method ||
        !(marks_inputs || suggests(variable.name, Hint::output))) {
      continue;
    }
    variable.direction = Direction::out;
    if (slot.holder == Slot::Holder::pointer && slot.item == size_of(variable.type) &&
        slot.declared_count == 0 && llvm::any_of(draft.ids(), [&](VariableId other) {
          return is_indirect(other) && draft[other].shape == Shape::scalar &&
                 draft.slots[other].usage.is_written && draft[other].type == variable.type;
        })) {
      variable.shape = Shape::scalar;
      variable.rows = Extent::fixed(1);
    }
  }
}

/// An output with holes keeps what the caller put there, so that is an input too.
bool has_holes(VariableId id, Draft& draft) {
  const Variable& variable = draft[id];
  const Slot& slot = draft.slots[id];
  if (variable.shape == Shape::scalar || variable.sized_by_callee ||
      slot.holder == Slot::Holder::rows || !variable.rows.is_fixed() ||
      !variable.columns.is_fixed() || !slot.usage.is_written || variable.stride ||
      (variable.shape == Shape::array && suggests(variable.name, Hint::output))) {
    return false;
  }
  const auto number = static_cast<double>(size_of(variable.type));
  std::vector<bool> is_written(static_cast<std::size_t>(variable.rows.constant) *
                               static_cast<std::size_t>(variable.columns.constant));
  for (const Access& access : draft.accesses_of(slot.place.region)) {
    if (access.kind != Access::Kind::write) {
      continue;
    }
    if (!access.offset.is_constant()) {
      return false;
    }
    const double begin = access.offset.constant() - static_cast<double>(slot.place.offset);
    for (std::size_t index = 0; index < is_written.size(); ++index) {
      const double at = static_cast<double>(index) * number;
      is_written[index] =
          is_written[index] || (at >= begin && at < begin + static_cast<double>(access.width));
    }
  }
  return llvm::is_contained(is_written, false);
}

bool is_scratch(VariableId id, const Draft& draft) {
  const Variable& variable = draft[id];
  const Slot& slot = draft.slots[id];
  if (variable.shape == Shape::scalar || !has_data_output_besides(draft, id)) {
    return false;
  }
  if (suggests(variable.name, Hint::scratch)) {
    return !variable.is_read() || draft.has_data_input_besides(id);
  }
  // Only where the result is one number, or goes back in place, is a middle step of no interest.
  return !variable.is_read() && slot.usage.is_consumed && !variable.rows.is_fixed() &&
         !suggests(variable.name, Hint::output) && !variable.written_length;
}

} // namespace

void find_output_roles(Draft& draft) {
  find_neglected_outputs(draft);
  for (const VariableId id : draft.ids()) {
    Variable& variable = draft[id];
    const bool is_count = variable.role == Role::length && variable.is_written();
    if ((is_count || is_open_output(draft, id)) && variable.shape == Shape::scalar &&
        !is_floating(variable.type)) {
      const std::vector<Polynomial> values = draft.final_values_at(draft.slots[id].place);
      find_written_length(id, values, draft);
      if (variable.role == Role::data && is_status(id, values, draft)) {
        variable.role = Role::status;
        variable.domain.choices.resize(variable.name.ends_with(".has_value") ? 1 : 0, 1);
      } else if (variable.role == Role::data && describes_array(id, values, draft)) {
        variable.role = Role::scratch;
      }
    }
  }
  for (const VariableId id : draft.ids()) {
    if (!is_open_output(draft, id) || draft[id].role != Role::data ||
        draft.slots[id].parameter == draft.prototype.parameters.size()) {
      continue;
    }
    if (is_scratch(id, draft)) {
      draft[id].role = Role::scratch;
      draft[id].direction = Direction::out;
    } else if (has_holes(id, draft) || is_written_in_part(id, draft)) {
      draft[id].direction = Direction::in_out;
    }
  }
}

} // namespace metarel::extractor::signature
