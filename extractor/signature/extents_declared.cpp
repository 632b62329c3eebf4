// Where a declaration is plain, it wins over use: code that departs from it is at fault, and must
// be called as its correct form would be for the fault to show.
#include "extractor/signature/extents.h"
#include "extractor/signature/name_hints.h"

#include <llvm/ADT/STLExtras.h>

namespace metarel::extractor::signature {

bool ExtentFinder::is_unused(VariableId integer) const {
  return !draft_.trace.symbols[draft_.slots[integer].symbol].is_computed_with &&
         !uses_.counted_to.contains(integer);
}

std::optional<VariableId> ExtentFinder::named_after(VariableId array, Hint hint) const {
  for (const VariableId id : draft_.ids()) {
    if (draft_.is_integer_input(id) && !draft_.slots[id].is_stated &&
        is_named_after(draft_[id].name, draft_[array].name, hint)) {
      return id;
    }
  }
  return std::nullopt;
}

// In `double x[100], int n` the brackets are only a capacity.
bool ExtentFinder::size_as_declared(VariableId array, const Footprint& footprint) {
  const auto is_counted = [&](const Count& count) {
    return !constant_in(count) && (count.moves || count.index.constant() < 0) &&
           llvm::any_of(count.sources,
                        [&](SymbolId source) { return draft_.variable_of(source).has_value(); });
  };
  const Slot& slot = draft_.slots[array];
  if (slot.declared_count == 0 || footprint.step != 0 ||
      llvm::any_of(footprint.outer, is_counted)) {
    return false;
  }
  draft_[array].rows = Extent::fixed(slot.declared_count);
  draft_[array].shape = slot.has_rows ? Shape::matrix : Shape::array;
  bound_fixed_indices(footprint.outer, slot.declared_count);
  return true;
}

std::optional<VariableId> ExtentFinder::declared_length(const Dimension& dimension) const {
  const VariableId array = *dimension.array;
  auto length = dimension.is_columns ? std::nullopt
                                     : draft_.signature.find(draft_.slots[array].declared_length);
  if (!length && draft_[array].shape == Shape::array && draft_[array].is_read()) {
    length = named_after(array, Hint::length);
    // `(a, p, b, q)`, where `q` is used for nothing.
    const VariableId next = array + 1;
    if (!length && array >= 2 && next < draft_.slots.size() && draft_.is_free_integer(next) &&
        is_unused(next) && !uses_.ranked.contains(next) && !uses_.cases.contains(next) &&
        !suggests(draft_[next].name, Hint::stride) &&
        draft_[array - 2].rows == Extent::of(array - 1)) {
      length = next;
    }
  }
  return length && can_be_length(*length) ? length : std::nullopt;
}

/// The `cols` of `a[i * rows + j]`, where `i` counts up to `rows` and `j` up to `cols`.
std::optional<VariableId> ExtentFinder::declared_width(const Footprint& footprint) const {
  const auto limit_of = [&](const Counts& counts) {
    const bool is_bounded = !counts.empty() && counts[0].bound.options.size() == 1;
    return draft_.variable_of(is_bounded ? counts[0].bound.options[0].as_symbol() : 0);
  };
  const auto rows = limit_of(footprint.outer);
  const auto columns = limit_of(footprint.inner);
  const bool is_plain = rows && columns && rows == draft_.variable_of(footprint.step) &&
                        can_be_length(*columns) && suggests(draft_[*rows].name, Hint::length) &&
                        suggests(draft_[*columns].name, Hint::length);
  return is_plain ? columns : std::nullopt;
}

// `(x, incx)` or `(data, stride, n)`, however the code indexes it, unless that shows rows.
bool ExtentFinder::stride_as_declared(VariableId array, Footprint& footprint) {
  const Slot& slot = draft_.slots[array];
  auto stride = named_after(array, Hint::stride);
  const bool is_named = stride.has_value();
  if (!is_named && draft_[array].is_read() && array + 2 < draft_.slots.size() &&
      draft_[array + 1].name == "stride" && draft_.is_integer_input(array + 2)) {
    stride = array + 1;
  }
  if (!stride || slot.holder != Slot::Holder::pointer || slot.item != size_of(draft_[array].type) ||
      footprint.hops || draft_.is_integer_input(array) ||
      (!draft_.is_free_integer(*stride) && draft_[*stride].role != Role::stride) ||
      llvm::any_of(footprint.inner, [&](const Count& count) {
        return is_named ? count.moves &&
                              !llvm::StringRef(draft_[*stride].name).starts_with_insensitive("inc")
                        : count.moves || constant_in(count) > 1;
      })) {
    return false;
  }
  draft_[*stride].role = Role::stride;
  draft_[array].shape = Shape::array;
  draft_[array].stride = stride;
  llvm::erase_if(footprint.outer,
                 [](const Count& count) { return constant_in(count).has_value(); });
  dimensions_.push_back({array, false, std::move(footprint.outer)});
  return true;
}

// A matrix that is given `rows` and `cols` is not square because its loops use only one of them.
void ExtentFinder::adopt_declared_sides() {
  const auto side = [&](Hint hint) -> std::optional<VariableId> {
    const auto ids = llvm::to_vector(llvm::make_filter_range(draft_.ids(), [&](VariableId id) {
      return can_be_length(id) && !draft_[id].implicit && suggests(draft_[id].name, hint) &&
             suggests(draft_[id].name, Hint::length);
    }));
    return ids.size() == 1 ? std::optional(ids[0]) : std::nullopt;
  };
  const auto rows = side(Hint::height);
  const auto columns = side(Hint::width);
  if (!rows || !columns || draft_[*rows].role == draft_[*columns].role) {
    return;
  }
  std::set<VariableId> squares;
  for (Dimension& dimension : dimensions_) {
    const Variable& matrix = draft_[*dimension.array];
    if (matrix.shape == Shape::matrix && matrix.rows == matrix.columns &&
        (dimension.length == rows || dimension.length == columns)) {
      squares.insert(*dimension.array);
    }
    if (squares.contains(*dimension.array)) {
      dimension.length = dimension.is_columns ? columns : rows;
      extent_in(dimension) = Extent::of(*dimension.length);
      draft_[*rows].role = draft_[*columns].role = Role::length;
    }
  }
}

// In `(x, incx, y, incy)`, code that steps through `y` by `incx` is at fault, not a new convention.
void ExtentFinder::adopt_declared_steps() {
  for (const VariableId array : draft_.ids()) {
    Variable& variable = draft_[array];
    const Slot& slot = draft_.slots[array];
    if (slot.holder != Slot::Holder::pointer || slot.has_rows || variable.rows.is_fixed()) {
      continue;
    }
    const bool is_matrix = variable.shape == Shape::matrix;
    const Role role = is_matrix ? Role::leading_dimension : Role::stride;
    const Hint hint = is_matrix ? Hint::leading_dimension : Hint::stride;
    auto step = named_after(array, hint);
    if (const VariableId next = array + 1;
        !step && next < draft_.slots.size() && draft_.is_free_integer(next)) {
      const auto used = variable.stride;
      const bool is_borrowed = used && *used > 0 && draft_[*used - 1].stride == used;
      const bool is_named = suggests(draft_[next].name, hint);
      if (is_borrowed ? is_named || is_unused(next)
                      : !used && is_named && (slot.usage.escapes || is_unused(next))) {
        step = next;
      }
    }
    if (step && (draft_.is_free_integer(*step) || draft_[*step].role == role)) {
      draft_[*step].role = role;
      variable.stride = step;
    }
  }
}

// With `(m, n)` and `a[i + j * lda]`, the lines in memory are the columns.
void ExtentFinder::turn_column_major() {
  const auto is_flat_matrix = [&](VariableId id) {
    return draft_[id].shape == Shape::matrix && draft_.slots[id].holder == Slot::Holder::pointer &&
           !draft_.slots[id].has_rows && !draft_[id].rows.is_fixed() &&
           !draft_[id].columns.is_fixed();
  };
  const auto ids = draft_.ids();
  const auto first =
      llvm::find_if(ids, [&](VariableId id) { return is_flat_matrix(id) && draft_[id].is_read(); });
  if (first == ids.end() || llvm::any_of(draft_.overrides.parameters, [](const auto& stated) {
        return stated.rows || stated.columns || stated.length;
      })) {
    return;
  }
  const VariableId lines = draft_[*first].rows.terms[0].variable;
  const VariableId along = draft_[*first].columns.terms[0].variable;
  if (along < lines && suggests(draft_[along].name, Hint::height) &&
      !suggests(draft_[lines].name, Hint::height)) {
    for (const VariableId id : llvm::make_filter_range(ids, is_flat_matrix)) {
      std::swap(draft_[id].rows, draft_[id].columns);
      draft_[id].column_major = true;
    }
  }
}

} // namespace metarel::extractor::signature
