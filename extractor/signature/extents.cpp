#include "extractor/signature/extents.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace metarel::extractor::signature {
namespace {

constexpr double largest_fixed_count = 65'536;

/// The `k` of `x[k*i + j]`, where `i` counts up to a length: such an array has items of `k`
/// numbers.
std::size_t interleaving_of(const Footprint& footprint, bool is_read) {
  // `x[2*stride*i]` and the number after it, however `i` moves.
  if (footprint.step != 0 &&
      llvm::any_of(footprint.inner, [](const Count& count) { return constant_in(count) == 2; }) &&
      llvm::all_of(footprint.inner,
                   [](const Count& count) { return constant_in(count).value_or(3) <= 2; }) &&
      llvm::all_of(footprint.outer, [](const Count& count) {
        return std::fmod(count.index.grain().at(1), 2) == 0;
      })) {
    return 2;
  }
  double width = 0;
  bool is_filled = is_read || footprint.step != 0;
  for (const Count& count : footprint.outer) {
    if (!count.moves) {
      continue;
    }
    const Polynomial grain = (count.index - count.index.constant()).grain();
    if (count.bound.options.empty() || !count.bound.is_exact) {
      return 1;
    }
    const Polynomial& needed = count.bound.options[0];
    const double factor = needed.is_zero() ? 0 : needed.terms()[0].coefficient;
    if (needed.symbols().size() != 1 || needed.degree() != 1 || needed.constant() > 0 ||
        factor < 2 || factor != std::rint(factor) || (width != 0 && factor != width)) {
      return 1;
    }
    // A plain loop up to `2*n` fits such items too, but does not show them.
    width = grain == factor ? factor : width;
    is_filled = is_filled || needed.constant() == 0;
  }
  return is_filled && width > 1 && width < largest_fixed_count ? static_cast<std::size_t>(width)
                                                               : 1;
}

} // namespace

void find_extents(Draft& draft) { ExtentFinder(draft).find(); }

void ExtentFinder::find() {
  for (const VariableId id : draft_.ids()) {
    const std::string& name = draft_[id].name;
    if (draft_.is_integer_input(id) &&
        (suggests(name, Hint::stride) || suggests(name, Hint::leading_dimension))) {
      draft_.trace.symbols[draft_.slots[id].symbol].is_named_step = true;
    }
  }
  std::vector<std::pair<VariableId, Footprint>> arrays;
  for (const VariableId id : draft_.ids()) {
    const bool is_sized =
        draft_[id].shape == Shape::scalar && draft_.slots[id].holder == Slot::Holder::value;
    if (!is_sized && !draft_[id].sized_by_callee && draft_[id].layout < Layout::packed_lower) {
      const Footprint& footprint = arrays.emplace_back(id, measure(id)).second;
      for (const Count& count : llvm::concat<const Count>(footprint.outer, footprint.inner)) {
        for (const Polynomial& option : count.bound.options) {
          llvm::copy_if(
              option.symbols(), std::inserter(counted_, counted_.end()),
              [&](SymbolId symbol) { return count.moves && option.coefficient(symbol) > 0; });
        }
      }
    }
  }
  // Those that show their rows come first, so that a flat loop over a like matrix can follow them.
  std::ranges::stable_partition(arrays, [](const auto& array) { return array.second.step != 0; });
  for (auto& [id, footprint] : arrays) {
    add_dimensions(id, std::move(footprint));
  }
  std::ranges::stable_sort(dimensions_, {}, [&](const Dimension& dimension) {
    return std::pair(!draft_[*dimension.array].is_read(), !dimension.own);
  });
  for (Dimension& dimension : dimensions_) {
    resolve(dimension);
  }
  adopt_declared_sides();
  add_local_dimensions();
  adopt_declared_steps();
  for (const Dimension& dimension : dimensions_) {
    find_indices(dimension);
    find_index_arrays(dimension);
  }
  apply_differences();
  unify_lengths();
  unify_arrays_in_step();
  place_leftovers();
  start_ranges_at_zero();
  widen_rows_of_items();
  turn_column_major();
  for (const VariableId id : draft_.ids()) {
    if (draft_[id].sized_by_callee) {
      expect_size(id);
    }
  }
}

Footprint ExtentFinder::measure(VariableId array) {
  Slot& slot = draft_.slots[array];
  Variable& variable = draft_[array];
  const auto measure_by = [&](const Accesses& accesses, std::size_t item, std::size_t number) {
    return footprint_of(accesses, item, number, draft_.trace, draft_.bounds);
  };
  const std::size_t number = size_of(variable.type);
  const Accesses accesses = draft_.accesses_of(slot.place.region);
  if (slot.holder == Slot::Holder::value) {
    return {.within =
                measure_by(touching(accesses, slot.place.offset, slot.item), number, number).outer};
  }
  if (slot.holder == Slot::Holder::rows) {
    const std::size_t row = (slot.own_rows ? 3 : 1) * sizeof(void*);
    return {measure_by(accesses, row, 1).outer,
            measure_by(draft_.accesses_below(slot.place.region), number, number).outer};
  }
  Footprint footprint = measure_by(accesses, slot.item, number);
  const std::size_t width = interleaving_of(footprint, variable.is_read());
  if (width > 1 && slot.holder == Slot::Holder::pointer && slot.item == number) {
    slot.item *= width;
    slot.numbers = width;
    slot.is_interleaved = true;
    variable.columns = Extent::fixed(static_cast<int>(width));
    footprint = measure_by(accesses, slot.item, number);
  }
  // An array that the function allocates is as long as that, however it is filled.
  const Region& region = draft_.trace.regions[slot.place.region];
  if (region.kind == Region::Kind::storage && footprint.step == 0) {
    const Polynomial items =
        draft_.bounds.normal(*region.bytes) * (1 / static_cast<double>(slot.item));
    footprint.outer = {{draft_.bounds.upper(items, 0), items, !items.is_constant(),
                        draft_.bounds.sources_of(items)}};
  }
  return footprint;
}

// `a[][10]` with loops up to `n` is a smaller matrix in the corner of a large one.
bool ExtentFinder::add_corner(VariableId array, Footprint& footprint) {
  if (!draft_.slots[array].has_rows || draft_.slots[array].holder != Slot::Holder::pointer ||
      llvm::none_of(footprint.within, [](const Count& count) {
        return count.moves && !count.bound.options.empty() && !constant_in(count);
      })) {
    return false;
  }
  Variable pitch{.name = draft_[array].name + ".pitch",
                 .type = NumberType::uint64,
                 .role = Role::leading_dimension,
                 .implicit = true};
  pitch.domain.choices = {static_cast<Number>(draft_[array].columns.constant)};
  const VariableId stride =
      draft_.add(std::move(pitch), {.parameter = draft_.slots[array].parameter});
  draft_[array].shape = Shape::matrix;
  draft_[array].stride = stride;
  dimensions_.push_back({array, false, std::move(footprint.outer)});
  dimensions_.push_back({array, true, std::move(footprint.within)});
  return true;
}

void ExtentFinder::add_dimensions(VariableId array, Footprint footprint) {
  if (add_corner(array, footprint)) {
    return;
  }
  const Slot& slot = draft_.slots[array];
  const Variable& variable = draft_[array];
  if (slot.holder == Slot::Holder::value) {
    bound_fixed_indices(footprint.within,
                        variable.shape == Shape::matrix
                            ? std::min(variable.rows.constant, variable.columns.constant)
                            : variable.rows.constant);
    return;
  }
  bound_fixed_indices(footprint.within, variable.columns.constant);
  for (const SymbolId step : footprint.unit_steps) {
    fix(step, Role::stride, 1);
  }
  if (size_as_declared(array, footprint) || stride_as_declared(array, footprint)) {
    return;
  }
  if (slot.holder == Slot::Holder::rows) {
    dimensions_.push_back({array, false, std::move(footprint.outer), slot.own_rows});
    dimensions_.push_back({array, true, std::move(footprint.inner), slot.own_columns});
  } else if (draft_.variable_of(footprint.step)) {
    add_stepped(array, std::move(footprint));
  } else if (slot.own_rows || !size_by_constants(array, footprint.outer)) {
    if (!add_flat_matrix(array, footprint.outer)) {
      dimensions_.push_back({array, false, std::move(footprint.outer), slot.own_rows});
    }
  }
}

void ExtentFinder::add_stepped(VariableId array, Footprint footprint) {
  const VariableId step = *draft_.variable_of(footprint.step);
  Variable& variable = draft_[array];
  const auto has_width = [&](const Count& count) {
    return constant_in(count).value_or(count.moves ? 2 : 0) > 1;
  };
  const bool is_wide = llvm::any_of(footprint.inner, has_width);
  const bool has_other_width = llvm::any_of(footprint.inner, [&](const Count& count) {
    return has_width(count) &&
           (constant_in(count) || llvm::any_of(count.sources, [&](SymbolId source) {
              return counted_.contains(source);
            }));
  });
  const bool is_indexed =
      llvm::any_of(footprint.inner, [](const Count& count) { return !constant_in(count); });
  // A struct with only two integers has no room for a leading dimension.
  const auto is_sibling = [&](VariableId id) {
    return draft_.is_integer_input(id) && draft_.slots[id].record == draft_.slots[step].record;
  };
  const bool is_named = draft_.trace.symbols[footprint.step].is_named_step;
  const bool is_side = !is_named && !draft_.slots[step].record.empty() &&
                       llvm::count_if(draft_.ids(), is_sibling) == 2;
  // A signature's steps count numbers. One that counts larger items agrees only without gaps.
  const bool counts_items = draft_.slots[array].item > size_of(variable.type);
  const bool is_counted = counted_.contains(footprint.step) || (is_indexed && !has_other_width);
  const bool is_width = draft_[step].role == Role::length ||
                        (!draft_.slots[step].is_stated &&
                         ((is_counted && !is_named) || (is_wide && (is_side || counts_items))));
  const VariableId width = declared_width(footprint).value_or(step);
  if (const auto size = draft_.slots[array].own_rows) {
    // A container has no room for gaps, and no length of its own once its rows are counted.
    if (!is_width) {
      fix(footprint.step, Role::stride, 1);
    }
    if (!is_width || !is_wide) {
      dimensions_.push_back({array, false, std::move(footprint.outer), size});
      return;
    }
    draft_.slots[*size].is_dropped = true;
  }
  if (is_width || is_wide) {
    variable.shape = Shape::matrix;
    dimensions_.push_back(
        {array, true, std::move(footprint.inner), is_width ? std::optional(width) : std::nullopt});
  }
  if (is_width) {
    draft_[width].role = Role::length;
  } else {
    variable.stride = step;
  }
  if (!draft_.slots[step].is_stated) {
    const Role gap = is_wide ? Role::leading_dimension : Role::stride;
    draft_[step].role = is_width ? Role::length : gap;
  }
  if (!is_width && counts_items) {
    fix(footprint.step, draft_[step].role, 1);
  }
  dimensions_.push_back({array, false, std::move(footprint.outer)});
}

bool ExtentFinder::add_flat_matrix(VariableId array, const Counts& counts) {
  for (const Count& count : counts) {
    if (count.bound.options.empty() || count.bound.options[0].degree() < 2) {
      continue;
    }
    const auto& product =
        *llvm::max_element(count.bound.options[0].terms(), [](const auto& left, const auto& right) {
          return left.degree() < right.degree();
        });
    std::vector<VariableId> sides;
    for (const SymbolId factor : product.factors) {
      if (const auto id = draft_.variable_of(factor); id && can_be_length(*id)) {
        sides.push_back(*id);
      }
    }
    if (sides.size() < 2 || product.coefficient < 0) {
      continue;
    }
    std::ranges::sort(sides, {}, [&](VariableId id) {
      const bool is_width = llvm::any_of(
          dimensions_, [&](const Dimension& other) { return other.is_columns && other.own == id; });
      return std::tuple(is_width, suggests(draft_[id].name, Hint::width), id);
    });
    if (sides.size() > 2) {
      fix(draft_.slots[sides[0]].symbol, Role::length, 1);
    }
    const VariableId rows = sides[sides.size() - 2];
    draft_[rows].role = draft_[sides.back()].role = Role::length;
    Variable& variable = draft_[array];
    const int numbers = variable.columns.constant *
                        static_cast<int>(std::ceil(std::min(product.coefficient, 64.0)));
    // What a counter fills by uneven steps, as with each pair of items, is a list with no rows.
    if (!variable.is_read() && !count.bound.is_exact &&
        llvm::any_of(count.index.symbols(), [&](SymbolId symbol) {
          return draft_.trace.is(symbol, Symbol::Kind::counter);
        })) {
      // Extents are linear, so one side gets a limit.
      constexpr int longest_side = 64;
      draft_[sides.back()].domain.allowed.highest = longest_side;
      variable.rows = {{{rows, longest_side * numbers / variable.columns.constant}}, 0, 1};
      variable.partly_written = true;
    } else {
      variable.shape = Shape::matrix;
      variable.rows = Extent::of(rows);
      variable.columns = {{{sides.back(), numbers}}, 0, 1};
    }
    if (const auto size = draft_.slots[array].own_rows) {
      draft_.slots[*size].is_dropped = true;
    }
    return true;
  }
  return false;
}

bool ExtentFinder::size_by_constants(VariableId array, const Counts& counts) {
  double largest = 0;
  for (const Count& count : counts) {
    const auto constant = constant_in(count);
    if (!constant || *constant > largest_fixed_count) {
      return false;
    }
    largest = std::max(largest, std::ceil(*constant));
  }
  Variable& variable = draft_[array];
  // The first item of `n`, where `n` is at most checked.
  const auto is_spare_length = [&](VariableId id) {
    const SymbolId symbol = draft_.slots[id].symbol;
    return draft_.is_free_integer(id) && affinity(array, id) >= 1 && !counted_.contains(symbol) &&
           is_unused(id) &&
           (suggests(draft_[id].name, Hint::length) ||
            (!uses_.cases.contains(id) && !uses_.ranked.contains(id) &&
             draft_.slots[id].record.empty()));
  };
  // One number would be passed by value, as the length is.
  const auto is_plain_length = [&](VariableId id) {
    return variable.shape == Shape::scalar && draft_.slots[array].is_const && can_be_length(id) &&
           affinity(array, id) > 0 && suggests(draft_[id].name, Hint::length) &&
           draft_.trace.regions[draft_.slots[id].place.region].kind == Region::Kind::parameter;
  };
  if (variable.is_read() && !draft_.is_integer_input(array) &&
      (llvm::any_of(draft_.ids(), is_spare_length) ||
       llvm::any_of(draft_.ids(), is_plain_length))) {
    variable.shape = Shape::array;
    return false;
  }
  if (variable.shape == Shape::scalar) {
    return true;
  }
  variable.rows = Extent::fixed(std::max(1, static_cast<int>(largest)));
  if (counts.empty() || draft_.override_of(variable.name) != nullptr) {
    return !counts.empty();
  }
  variable.shape = draft_.slots[array].has_rows ? Shape::matrix : Shape::array;
  bound_fixed_indices(counts, variable.rows.constant);
  return true;
}

void ExtentFinder::add_local_dimensions() {
  if (dimensions_.empty()) {
    return;
  }
  for (RegionId region = 0; region < draft_.trace.regions.size(); ++region) {
    const Region& local = draft_.trace.regions[region];
    const Accesses accesses =
        local.kind == Region::Kind::storage ? draft_.accesses_of(region) : Accesses{};
    const auto widest = std::ranges::max_element(accesses, {}, &Access::width);
    if (widest == accesses.end() || widest->width == 0) {
      continue;
    }
    Footprint footprint =
        footprint_of(accesses, widest->width, widest->width, draft_.trace, draft_.bounds);
    llvm::append_range(footprint.outer, footprint.inner);
    Dimension dimension{.counts = std::move(footprint.outer)};
    const Polynomial items =
        draft_.bounds.normal(local.bytes.value_or(0)) * (1 / static_cast<double>(widest->width));
    // A table that is made to fit an integer puts no limit on it.
    for (Count& count : dimension.counts) {
      llvm::erase_if(count.sources, [&](SymbolId source) { return items.mentions(source); });
    }
    if (const auto own = draft_.variable_of(items.as_symbol());
        own && draft_[*own].role == Role::length) {
      dimension.own = own;
      order_sizes_of(dimension);
    }
    dimension.length = dimension.own ? dimension.own : first_length();
    dimensions_.push_back(std::move(dimension));
  }
}

// The first `k` items of a copy, which fill an output of `k`.
void ExtentFinder::order_sizes_of(const Dimension& local) {
  for (const Count& count : local.counts) {
    const bool is_plain = count.bound.is_exact && count.bound.options.size() == 1;
    const auto other = draft_.variable_of(is_plain ? count.bound.options[0].as_symbol() : 0);
    if (other && other != local.own && draft_[*other].role == Role::length &&
        !draft_[*other].implicit) {
      uses_.below.emplace(*other, *local.own);
    }
  }
}

// A row of `n` complex numbers is `2*n` numbers.
void ExtentFinder::widen_rows_of_items() {
  for (const Dimension& dimension : dimensions_) {
    if (!dimension.is_columns || draft_.slots[*dimension.array].has_rows) {
      continue;
    }
    Variable& matrix = draft_[*dimension.array];
    const auto numbers = static_cast<int>(draft_.slots[*dimension.array].numbers);
    matrix.columns.constant *= numbers;
    for (Extent::Term& term : matrix.columns.terms) {
      term.factor *= numbers;
    }
  }
}

void ExtentFinder::fix(SymbolId symbol, Role role, int value) {
  if (const auto id = draft_.variable_of(symbol); id && !draft_.slots[*id].is_stated) {
    draft_[*id].role = role;
    draft_[*id].domain.choices = {static_cast<Number>(value)};
  }
}

} // namespace metarel::extractor::signature
