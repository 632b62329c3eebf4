#pragma once

#include "export/support/value.h"

#include <cstdint>
#include <map>
#include <string>

namespace mr {

using Values = std::map<std::string, Value>;

struct Range {
  Number lowest = -infinity;
  Number highest = infinity;

  bool contains(Number number) const { return number >= lowest && number <= highest; }
  Number clamp(Number number) const { return std::min(std::max(number, lowest), highest); }
  Range operator&(const Range& other) const {
    return {std::max(lowest, other.lowest), std::min(highest, other.highest)};
  }
};

struct Type {
  std::size_t size;
  Number epsilon; // Zero for integers.
  Range range;
  void (*store)(void*, std::size_t, Number);
  Number (*load)(const void*, std::size_t);

  Number round(Number number) const {
    Number cell[1];
    store(cell, 0, epsilon > 0 ? number : range.clamp(std::round(number)));
    return load(cell, 0);
  }
};

template <class T> Type type_of() {
  using Limits = std::numeric_limits<T>;
  return {sizeof(T),
          static_cast<Number>(Limits::epsilon()),
          {static_cast<Number>(Limits::lowest()), static_cast<Number>(Limits::max())},
          [](void* to, std::size_t i, Number x) { static_cast<T*>(to)[i] = static_cast<T>(x); },
          [](const void* from, std::size_t i) {
            return static_cast<Number>(static_cast<const T*>(from)[i]);
          }};
}

// A number of elements: (constant + the sum of factor * length) / divisor.
struct Extent {
  using Terms = std::vector<std::pair<std::string, int>>;
  Extent(int count) : constant(count) {}
  Extent(const char* length) : terms(1, {length, 1}) {}
  Extent(Terms all, int plus, int over) : terms(std::move(all)), constant(plus), divisor(over) {}

  Number total(const Values& values) const {
    Number sum = constant;
    for (const auto& term : terms) {
      sum += term.second * values.at(term.first).at(0);
    }
    return sum;
  }
  std::size_t in(const Values& values) const {
    return static_cast<std::size_t>(std::max(total(values), Number(0)) / divisor);
  }

  Terms terms;
  int constant = 0;
  int divisor = 1;
};

enum class Role : std::uint8_t {
  data,
  length,
  stride,
  leading_dimension,
  position,
  window,
  mode,
  status,
  scratch
};

// One thing that a function reads or writes, and the values that it may take.
struct Variable {
  Variable(std::string its_name, Type its_type, Role its_role, bool read, bool written)
      : name(std::move(its_name)), type(its_type), role(its_role), is_read(read),
        is_written(written), allowed(its_type.range) {}

  // clang-format off
  Variable& array(const Extent& items, const Extent& width = 1) { rank = 1; rows = items; columns = width; return *this; }
  Variable& matrix(const Extent& height, const Extent& width) { array(height, width).rank = 2; return *this; } //@ if .matrix(
  Variable& within(Number low, Number high) { allowed = allowed & Range{low, high}; return *this; } //@ if .within(
  Variable& drawn_in(Number low, Number high) { preferred = {low, high}; return *this; } //@ if .drawn_in(
  Variable& one_of(const std::vector<Number>& values) { choices = values; return *this; } //@ if .one_of(
  Variable& ascending() { order = 1; return *this; } //@ if .ascending(
  Variable& ascending_strictly() { order = 2; return *this; } //@ if .ascending_strictly(
  Variable& at_most(const char* other) { ceilings.emplace_back(other); return *this; } //@ if .at_most(
  Variable& limited_by(const char* length) { limit = length; return *this; } //@ if .limited_by(
  Variable& strided_by(const char* step) { stride = step; return *this; } //@ if .strided_by(
  Variable& by_columns() { is_by_columns = true; return *this; } //@ if .by_columns(
  Variable& counted_by(const char* length) { written_length = length; return *this; } //@ if .counted_by(
  Variable& sized_by_callee() { starts_empty = true; return *this; } //@ if .sized_by_callee(
  Variable& partly_written() { is_partly_written = true; return *this; } //@ if .partly_written(
  Variable& may_stay_unwritten() { is_optional = true; return *this; } //@ if .may_stay_unwritten(
  // clang-format on

  std::string name;
  Type type;
  Role role;
  bool is_read, is_written;
  int rank = 0;
  Extent rows = 1, columns = 1;
  Range allowed, preferred;
  std::vector<Number> choices; // The only values. For a status: those that mean success.
  int order = 0;
  std::vector<std::string> ceilings;
  std::string limit, stride, written_length;
  bool is_by_columns = false, starts_empty = false, is_partly_written = false, is_optional = false;
};

template <class T> Variable input(const char* name, Role role = Role::data) {
  return {name, type_of<T>(), role, true, false};
}
template <class T> Variable output(const char* name, Role role = Role::data) {
  return {name, type_of<T>(), role, false, true};
}
template <class T> Variable in_out(const char* name, Role role = Role::data) {
  return {name, type_of<T>(), role, true, true};
}

class Call;

// A function under test.
struct Subject {
  explicit Subject(std::string its_name) : name(std::move(its_name)) {}
  void add(const Variable& variable) { variables.push_back(variable); }

  std::string name;
  std::vector<Variable> variables;
  void (*call)(Call&) = nullptr;
  std::uint64_t seed = 0;        // The cases follow from it.
  std::vector<Number> constants; // Those in its code. Inputs are drawn at and around them.
  Number tolerance = 0;          // A relative error that is accepted on top of rounding.
  bool may_abort = false;        // Some inputs abort, so each call gets its own process.

  const Variable& operator[](const std::string& variable) const {
    return *std::find_if(variables.begin(), variables.end(),
                         [&](const Variable& candidate) { return candidate.name == variable; });
  }
};

} // namespace mr
