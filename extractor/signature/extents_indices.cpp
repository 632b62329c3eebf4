#include "extractor/signature/extents.h"
#include "extractor/signature/name_hints.h"

#include <llvm/ADT/STLExtras.h>

namespace metarel::extractor::signature {
namespace {

/// How many values a key takes where nothing else limits it.
constexpr int key_count = 8;

Role index_role(const Counts& counts, SymbolId symbol, const std::string& name, bool limits_loop) {
  bool is_offset = false;
  bool is_count = false;
  for (const Count& count : counts) {
    for (const Polynomial& option : count.bound.options) {
      if (count.bound.is_exact && (option - option.constant()).as_symbol() == symbol) {
        if (option.constant() > 0) {
          return Role::position;
        }
        is_count = true;
      }
    }
    is_offset = is_offset || (count.index.coefficient(symbol) > 0 && count.index.constant() >= 0);
  }
  return !is_count && !limits_loop && (is_offset || suggests(name, Hint::position)) ? Role::position
                                                                                    : Role::window;
}

} // namespace

std::optional<VariableId> ExtentFinder::first_length() const {
  for (const Dimension& dimension : dimensions_) {
    if (dimension.length && draft_[*dimension.length].role == Role::length &&
        !draft_.slots[*dimension.length].is_dropped) {
      return dimension.length;
    }
  }
  for (const VariableId id : draft_.ids()) {
    if (draft_[id].role == Role::length && draft_.is_integer_input(id)) {
      return id;
    }
  }
  return std::nullopt;
}

void ExtentFinder::bound_fixed_indices(const Counts& counts, int size) {
  for (const Count& count : counts) {
    for (const SymbolId source : count.sources) {
      const auto id = draft_.variable_of(source);
      if (!id || !draft_.is_free_integer(*id)) {
        continue;
      }
      if (count.index.mentions(source)) {
        draft_[*id].role = Role::mode;
        for (int index = 0; index < size; ++index) {
          draft_[*id].domain.choices.push_back(index);
        }
      } else if (uses_.loop_limits.contains(*id) && !constant_in(count)) {
        fix(source, Role::length, size);
      }
    }
  }
}

/// It sizes the output before it, and only cuts short the loop over an input.
bool ExtentFinder::is_capacity(VariableId integer, const Dimension& indexed) const {
  const SymbolId symbol = draft_.slots[integer].symbol;
  return integer > 0 && draft_[integer - 1].rows == Extent::of(integer) &&
         !draft_[integer - 1].is_read() && !suggests(draft_[integer].name, Hint::window) &&
         indexed.array && draft_[*indexed.array].is_read() &&
         llvm::none_of(indexed.counts, [&](const Count& count) {
           return count.bound.options.empty() ||
                  llvm::any_of(count.bound.options,
                               [&](const Polynomial& option) { return option.mentions(symbol); });
         });
}

void ExtentFinder::make_roomy(VariableId capacity) {
  constexpr Number room = 400;
  draft_[capacity].role = Role::length;
  draft_[capacity].domain.choices = {std::min(room, highest_of(draft_[capacity].type))};
}

void ExtentFinder::find_indices(const Dimension& dimension) {
  const auto limit = dimension.length && draft_[*dimension.length].role == Role::length
                         ? dimension.length
                         : first_length();
  for (const Count& count : dimension.counts) {
    for (const SymbolId source : count.sources) {
      const auto id = draft_.variable_of(source);
      if (!id || !limit || id == limit) {
        continue;
      }
      Variable& variable = draft_[*id];
      if (draft_.is_free_integer(*id) && is_capacity(*id, dimension)) {
        make_roomy(*id);
      } else if (draft_.is_free_integer(*id) && !uses_.is_below(*limit, *id)) {
        variable.role =
            index_role(dimension.counts, source, variable.name, uses_.loop_limits.contains(*id));
      }
      if ((variable.role == Role::position || variable.role == Role::window) && !variable.limit) {
        variable.limit = limit;
      }
    }
  }
}

// The items of `index` in `x[index[i]]`.
void ExtentFinder::find_index_arrays(const Dimension& dimension) {
  for (const Count& count : dimension.counts) {
    const Symbol& item = draft_.trace.symbols[count.index.as_symbol()];
    const auto ids = draft_.ids();
    const auto found = llvm::find_if(ids, [&](VariableId id) {
      return item.kind == Symbol::Kind::element &&
             draft_.slots[id].place.region == item.place.region &&
             draft_[id].shape == Shape::array && draft_[id].is_read() &&
             (!draft_[id].is_written() || draft_.signature.data_outputs().size() > 1) &&
             !draft_.slots[id].is_stated;
    });
    if (found == ids.end() || !dimension.array || draft_[*found].role != Role::data) {
      continue;
    }
    Variable& keys = draft_[*found];
    const bool is_checked = !count.bound.options.empty();
    const bool is_sized_by_keys =
        !dimension.length ||
        (keys.rows == Extent::of(*dimension.length) && evidence_for(dimension).empty());
    const bool is_table = size_of(keys.type) == 1 && is_sized_by_keys;
    const bool gathers = draft_[*dimension.array].direction == Direction::in &&
                         draft_.has_data_input_besides(*found);
    const bool scatters =
        !is_checked && !is_table && draft_.has_data_input_besides({*found, *dimension.array});
    if (dimension.length && (gathers || scatters)) {
      keys.role = Role::position;
      keys.limit = dimension.length;
    } else if (is_checked) {
      keys.domain.preferred = {0, key_count - 1};
    } else if (is_table) {
      keys.domain.allowed.lowest = 0;
      extent_in(dimension) = Extent::fixed(256);
    } else if (!dimension.length) {
      Extent& extent = extent_in(dimension);
      extent.constant = extent.constant > 1 ? extent.constant : key_count;
      keys.domain.allowed = {0, static_cast<Number>(extent.constant - 1)};
    } else {
      keys.domain.allowed = {0, key_count - 1};
      draft_[*dimension.length].domain.allowed.lowest = key_count;
    }
  }
}

void ExtentFinder::unify_lengths() {
  const auto is_length = [&](VariableId id) { return draft_[id].role == Role::length; };
  // A container that is indexed up to another's size has that size, as have two in lockstep.
  std::set<IntegerUses::Pair> in_step;
  std::set<VariableId> traversed;
  for (const Dimension& dimension : dimensions_) {
    if (!dimension.own || !draft_[*dimension.own].implicit) {
      continue;
    }
    const VariableId own = *dimension.own;
    const SymbolId symbol = draft_.slots[own].symbol;
    for (const Count& count : dimension.counts) {
      const bool has_own = llvm::any_of(
          count.bound.options, [&](const Polynomial& option) { return option.mentions(symbol); });
      if (llvm::is_contained(count.sources, symbol)) {
        traversed.insert(own);
      } else if (count.bound.options.empty()) {
        // An index that was found by searching another container.
        for (const SymbolId source : count.sources) {
          if (const auto other = draft_.variable_of(source); other && is_length(*other)) {
            draft_.unify(own, *other);
          }
        }
      }
      for (const Polynomial& option : count.bound.options) {
        const auto other = draft_.variable_of((option - option.constant()).as_symbol());
        if (other && is_length(*other) &&
            (count.bound.is_exact || !llvm::is_contained(count.sources, symbol))) {
          in_step.emplace(own, *other);
          if (!has_own || in_step.contains({*other, own})) {
            draft_.unify(own, *other);
            traversed.insert(own);
          }
        }
      }
    }
  }
  for (const auto& [first, second] : uses_.tested_for_equality) {
    if (can_be_length(first) && can_be_length(second) && (is_length(first) || is_length(second))) {
      draft_.unify(first, second);
      traversed.insert({first, second});
    }
  }
  // Where nothing shows that lengths may differ, it is safe to keep them equal.
  for (const Dimension& dimension : dimensions_) {
    if (dimension.array && dimension.own && draft_[*dimension.own].implicit &&
        draft_[*dimension.array].shape == Shape::array && !traversed.contains(*dimension.own)) {
      draft_.unify(*dimension.own, first_length().value_or(*dimension.own));
    }
  }
}

// An array that is gone through to `m` in one mode and to `n` in another needs both. So does the
// side of a matrix that is gone through to another matrix's.
void ExtentFinder::unify_arrays_in_step() {
  const bool has_mode = llvm::any_of(draft_.ids(), [&](VariableId id) {
    return draft_[id].role == Role::mode ||
           (draft_.is_free_integer(id) && uses_.cases.contains(id));
  });
  for (const Dimension& dimension : dimensions_) {
    if (!dimension.array || !dimension.length || dimension.is_declared ||
        extent_in(dimension) != Extent::of(*dimension.length)) {
      continue;
    }
    const VariableId own = *dimension.length;
    const std::string& record = draft_.slots[own].record;
    const bool is_step =
        dimension.is_columns && draft_.trace.symbols[draft_.slots[own].symbol].is_named_step;
    for (const Count& count : dimension.counts) {
      const bool is_whole = count.moves && count.bound.is_exact && count.bound.options.size() == 1;
      const auto other = draft_.variable_of(is_whole ? count.bound.options[0].as_symbol() : 0);

      if (other && draft_[own].role == Role::length &&
          (draft_[*other].role == Role::length || is_step) && !uses_.is_below(*other, own) &&
          ((has_mode && draft_[*dimension.array].shape == Shape::array) ||
           record != draft_.slots[*other].record || is_step)) {
        draft_.unify(own, *other);
      }
    }
  }
}

// `assert(out.size() + 1 == in.size())`.
void ExtentFinder::apply_differences() {
  for (const auto& [pair, difference] : uses_.differences) {
    const auto [longer, shorter] = pair;
    if (!draft_[shorter].implicit || draft_[longer].role != Role::length ||
        draft_.slots[longer].is_dropped) {
      continue;
    }
    for (Dimension& dimension : dimensions_) {
      if (dimension.array && extent_in(dimension) == Extent::of(shorter)) {
        extent_in(dimension) = {{{longer, 1}}, -difference, 1};
        dimension.length = longer;
        draft_.slots[shorter].is_dropped = true;
      }
    }
  }
}

// Where `high` is all that sizes the array, `sort(a, low, high)` is called on the whole of it.
void ExtentFinder::start_ranges_at_zero() {
  for (const Dimension& dimension : dimensions_) {
    if (!dimension.array || !dimension.length || draft_[*dimension.array].shape != Shape::array) {
      continue;
    }
    const VariableId end = *dimension.length;
    const std::string& name = draft_[end].name;
    VariableId start = end;
    while (start > 0 && draft_[start - 1].limit == end &&
           draft_[start - 1].shape == Shape::scalar) {
      --start;
    }
    if (draft_[start].role == Role::position && !draft_.slots[start].is_stated &&
        draft_.override_of(draft_[start].name) == nullptr && !suggests(name, Hint::length) &&
        (extent_in(dimension).constant == 1 || suggests(name, Hint::range_end))) {
      draft_[start].domain.choices = {0};
    }
  }
}

void ExtentFinder::place_leftovers() {
  const auto length = first_length();
  if (!length) {
    return;
  }
  for (const VariableId id : draft_.ids()) {
    Variable& variable = draft_[id];
    if ((variable.role == Role::position || variable.role == Role::window) && !variable.limit) {
      variable.limit = length;
    }
    if (!draft_.is_free_integer(id)) {
      continue;
    }

    const auto sized =
        llvm::max_element(dimensions_, [&](const Dimension& left, const Dimension& right) {
          const auto nearness = [&](const Dimension& dimension) {
            const bool fits = dimension.array && dimension.length &&
                              dimension.is_columns == suggests(variable.name, Hint::width);
            return fits ? affinity(*dimension.array, id) : -1;
          };
          return nearness(left) < nearness(right);
        });
    const bool is_beside = sized != dimensions_.end() && sized->array && sized->length &&
                           affinity(*sized->array, id) >= 1;
    const bool is_room =
        is_beside && is_unused(id) &&
        (suggests(variable.name, Hint::length) || uses_.is_below(*sized->length, id));
    if (is_room && !variable.is_written() && extent_in(*sized).terms.size() == 1 &&
        extent_in(*sized).terms[0].factor == 1 && extent_in(*sized).constant <= 0) {
      draft_.unify(id, *sized->length);
    } else if (is_room) {
      make_roomy(id);
    } else if (uses_.loop_limits.contains(id) && !uses_.is_below(id, *length)) {
      variable.domain.preferred = {1, 5}; // Passes, or an exponent.
    } else if (uses_.counted_to.contains(id)) {
      const bool is_count = uses_.loop_limits.contains(id) || suggests(variable.name, Hint::window);
      variable.role = is_count ? Role::window : Role::position;
      variable.limit = length;
    }
  }
  const auto is_index = [&](VariableId id) {
    return draft_[id].role == Role::position || draft_[id].role == Role::window;
  };
  for (const auto& [lower, upper] : uses_.below) {
    if (uses_.is_below(lower, upper) &&
        ((is_index(lower) && is_index(upper)) ||
         (draft_[lower].role == Role::length && draft_[upper].role == Role::length))) {
      draft_.signature.orderings.push_back({lower, upper});
    }
  }
}

} // namespace metarel::extractor::signature
