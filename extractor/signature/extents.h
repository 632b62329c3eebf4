#pragma once

#include "extractor/signature/footprint.h"
#include "extractor/signature/integer_uses.h"
#include "extractor/signature/name_hints.h"

namespace metarel::extractor::signature {

/// One direction in which an array extends.
struct Dimension {
  /// Absent for an array that the function makes for itself.
  std::optional<VariableId> array;
  bool is_columns = false;
  Counts counts;
  /// The length that the type or a row's step gives it.
  std::optional<VariableId> own;
  /// The length that it turned out to have.
  std::optional<VariableId> length;
  /// The declaration gives that length, whatever the counts say.
  bool is_declared = false;
};

/// Decides what each integer means to the arrays, from the counts that their accesses need.
class ExtentFinder {
public:
  explicit ExtentFinder(Draft& draft) : draft_(draft), uses_(integer_uses_of(draft)) {}
  void find();

private:
  // extents.cpp: the dimensions of each array.
  Footprint measure(VariableId array);
  void add_dimensions(VariableId array, Footprint footprint);
  void add_stepped(VariableId array, Footprint footprint);
  bool add_flat_matrix(VariableId array, const Counts& counts);
  bool size_by_constants(VariableId array, const Counts& counts);
  void add_local_dimensions();
  bool add_corner(VariableId array, Footprint& footprint);
  void widen_rows_of_items();
  void order_sizes_of(const Dimension& local);
  void fix(SymbolId symbol, Role role, int value);

  // extents_declared.cpp: what names and brackets say.
  [[nodiscard]] bool is_unused(VariableId integer) const;
  [[nodiscard]] std::optional<VariableId> named_after(VariableId array, Hint hint) const;
  bool size_as_declared(VariableId array, const Footprint& footprint);
  [[nodiscard]] std::optional<VariableId> declared_length(const Dimension& dimension) const;
  [[nodiscard]] std::optional<VariableId> declared_width(const Footprint& footprint) const;
  bool stride_as_declared(VariableId array, Footprint& footprint);
  void adopt_declared_steps();
  void adopt_declared_sides();
  void turn_column_major();

  // extents_lengths.cpp: the length of each dimension.
  [[nodiscard]] bool is_sized_apart(const Dimension& dimension) const;
  [[nodiscard]] bool may_be_last_index(VariableId length, VariableId array) const;
  [[nodiscard]] bool mirrors_inputs(const Polynomial& count, VariableId length) const;
  void resolve(Dimension& dimension);
  void resolve_own(Dimension& dimension);
  void expect_size(VariableId array);
  std::optional<VariableId> choose_length(const Dimension& dimension);
  [[nodiscard]] std::map<VariableId, double> evidence_for(const Dimension& dimension) const;
  [[nodiscard]] double affinity(VariableId array, VariableId integer) const;
  [[nodiscard]] bool sizes_another_input(VariableId integer, VariableId array) const;
  Polynomial input_count(const Dimension& dimension, VariableId length);
  Polynomial output_count(const Dimension& dimension, VariableId length);
  Extent extent_of(Polynomial count);
  Extent& extent_in(const Dimension& dimension);
  [[nodiscard]] bool can_be_length(VariableId id) const;

  // extents_indices.cpp: the integers that are left.
  void unify_lengths();
  void find_indices(const Dimension& dimension);
  void find_index_arrays(const Dimension& dimension);
  void bound_fixed_indices(const Counts& counts, int size);
  void unify_arrays_in_step();
  void apply_differences();
  [[nodiscard]] bool is_capacity(VariableId integer, const Dimension& indexed) const;
  void make_roomy(VariableId capacity);
  void place_leftovers();
  void start_ranges_at_zero();
  [[nodiscard]] std::optional<VariableId> first_length() const;

  Draft& draft_;
  IntegerUses uses_;
  std::vector<Dimension> dimensions_;
  /// The inputs that some count has as a term of its own.
  std::set<SymbolId> counted_;
};

} // namespace metarel::extractor::signature
