#pragma once

#include "extractor/signature/footprint.h"
#include "extractor/signature/integer_uses.h"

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
  void adopt_unused_steps();
  void fix(SymbolId symbol, Role role, int value);

  // extents_lengths.cpp: the length of each dimension.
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
  void place_leftovers();
  [[nodiscard]] std::optional<VariableId> first_length() const;

  Draft& draft_;
  IntegerUses uses_;
  std::vector<Dimension> dimensions_;
  /// The inputs that some count has as a term of its own.
  std::set<SymbolId> counted_;
};

} // namespace metarel::extractor::signature
