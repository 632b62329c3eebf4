#pragma once

#include "core/function.h"
#include "core/overrides.h"
#include "extractor/signature/prototype.h"
#include "extractor/signature/usage.h"

#include <llvm/ADT/Sequence.h>

namespace metarel::extractor::signature {

/// What inference knows of a variable, beyond what a signature says.
struct Slot {
  enum class Holder : std::uint8_t {
    value,     ///< Its type gives its size.
    pointer,   ///< Only its use can tell its size.
    container, ///< A vector, a span or a range, whose length is `own_rows`.
    rows,      ///< `T**`, or a nested vector with `own_rows` and `own_columns`.
  };

  Holder holder = Holder::value;
  /// Where it lies, or its first item or row.
  Place place;
  /// The bytes of one item, or of the whole value.
  std::size_t item = 0;
  /// The numbers in one item of an array, which padding may make fewer than its bytes suggest.
  std::size_t numbers = 1;
  /// That of a scalar input.
  SymbolId symbol = 0;
  std::optional<VariableId> own_rows;
  std::optional<VariableId> own_columns;
  /// Where a vector's size is in `Trace::final_values`.
  std::optional<Place> size_place;
  /// The result counts as one more.
  std::size_t parameter = 0;
  /// The name of the struct that it is a field of.
  std::string record;
  Usage usage;
  /// What the source has in a pointer's first brackets.
  int declared_count = 0;
  std::string declared_length;
  bool is_const = false;
  /// Its items are C arrays, so a fixed number of them is a matrix.
  bool has_rows = false;
  /// Its items are several numbers by use, though not by type.
  bool is_interleaved = false;
  bool is_text = false;
  /// The user stated its role.
  bool is_stated = false;
  /// A length that must equal another, and so becomes that variable.
  std::optional<VariableId> same_as;
  /// It is passed as zeros, and is no variable.
  bool is_dropped = false;
};

/// A reason why the function cannot be called.
struct Problem {
  std::string cause;
  std::string explanation;
  /// For `[function."f".parameters]`. Empty where only a wrapper helps.
  std::string setting;
  /// An `[object]` table would help.
  bool is_object = false;
};

/// A signature while the stages of inference work on it.
class Draft {
public:
  Draft(const llvm::Function& function, Prototype declared, const SignatureOverrides& stated);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() = default;

  VariableId add(Variable variable, Slot slot);
  [[nodiscard]] Variable& operator[](VariableId id) { return signature.variables[id]; }
  [[nodiscard]] const Variable& operator[](VariableId id) const { return signature.variables[id]; }
  [[nodiscard]] auto ids() const { return llvm::seq<VariableId>(0, slots.size()); }
  [[nodiscard]] std::optional<VariableId> variable_of(SymbolId symbol) const;
  [[nodiscard]] const ParameterOverride* override_of(const std::string& name) const;
  /// A scalar integer that the function is given, whatever its role.
  [[nodiscard]] bool is_integer_input(VariableId id) const;
  /// One of those that is still plain data, and that the user has left alone.
  [[nodiscard]] bool is_free_integer(VariableId id) const;
  [[nodiscard]] bool has_data_input_besides(llvm::ArrayRef<VariableId> excluded) const;

  /// With those through the other end of a range.
  [[nodiscard]] Accesses accesses_of(RegionId region);
  /// The accesses to everything that the region's pointers lead to.
  [[nodiscard]] Accesses accesses_below(RegionId region);

  /// What the integer or address may be when the function returns, with its choices taken apart.
  [[nodiscard]] std::vector<Polynomial> final_values_at(Place place);

  /// Makes two lengths one.
  void unify(VariableId first, VariableId second);
  [[nodiscard]] VariableId leader_of(VariableId id) const;
  /// Without the variables that were dropped or unified.
  [[nodiscard]] Signature finish() const;

  const Prototype prototype;
  const SignatureOverrides& overrides;
  Trace trace;
  Bounds bounds;
  Signature signature;
  /// One for each variable.
  std::vector<Slot> slots;
  std::vector<Problem> problems;
  /// The end of each range, with its beginning.
  std::map<RegionId, RegionId> range_ends;

private:
  /// Indices into `Trace::accesses`, for each region that has any.
  std::map<RegionId, std::vector<std::size_t>> accesses_;
};

// The stages, in order.

/// Makes the variables and their bindings, and tells inputs from outputs.
void bind_parameters(Draft& draft);
/// Takes over the roles that an adapter gives its parameters.
void apply_adapter_roles(Draft& draft);
/// Takes over the roles that the user states, so that inference builds on them.
void apply_stated_roles(Draft& draft);
/// Finds the arrays that count from 1, and the packed matrices, which it also sizes.
void find_layouts(Draft& draft);
/// Sizes the arrays, and finds the lengths, strides, windows and positions.
void find_extents(Draft& draft);
/// Finds the modes, the ranges, the bounds that must be in order, and the sorted arrays.
void find_domains(Draft& draft);
/// Finds the statuses, the returned lengths and the work space.
void find_output_roles(Draft& draft);
/// Gives an adapter's sizes, indices and tolerances their values.
void apply_adapter_domains(Draft& draft);
/// Throws `UserError` for one that cannot apply.
void apply_overrides(Draft& draft, const std::string& function);

} // namespace metarel::extractor::signature
