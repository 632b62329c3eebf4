#pragma once

#include "core/number.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace metarel {

/// A C or C++ type, as far as a call has to build it. Clang's AST and debug info both give one.
struct Type {
  enum class Kind : std::uint8_t {
    opaque,   ///< It is left as zero bytes.
    number,   ///< Enumerations too.
    pointer,  ///< References too. With no part, it stays null.
    iterator, ///< A class around a pointer.
    span,
    vector,
    bits, ///< `std::vector<bool>`.
    optional,
    array, ///< `T[3]` or `std::array`.
    simd,
    record,
    complex, ///< `_Complex T`: a record that may be returned in a way of its own.
    overlay, ///< A union.
  };
  enum class Passing : std::uint8_t {
    value,
    /// A class that is not trivially copyable, and so never travels in registers.
    object,
    reference,
    rvalue_reference,
  };

  Kind kind = Kind::opaque;
  /// What code calls it. From debug info, only a suggestion until the type is declared again.
  std::string name;
  /// A record's members, or else the one type that it holds or points to.
  std::vector<Type> parts;
  /// The items of an array.
  std::size_t count = 0;
  std::size_t size = 0;
  /// Above 1 only where the source asks for it.
  std::size_t alignment = 1;
  NumberType number = NumberType::float64;
  /// The width of a `_BitInt`, and otherwise zero.
  unsigned bits = 0;
  Passing passing = Passing::value;
  /// A vector that the function may free or grow with an allocator of its own.
  bool has_own_allocator = false;

  /// As a member: the name that its binding has, which a base or an anonymous member lacks.
  std::string field;
  /// As a member: an expression for it, given `object`. With none, it is reached by its offset.
  std::string access;
  std::size_t offset = 0;
};

struct FunctionType {
  /// What code calls it, once it is declared.
  std::string name;
  std::vector<Type> parameters;
  /// Absent for `void`.
  std::optional<Type> result;
  /// Its declaration does not say enough: only the code shows what some pointer leads to.
  bool follows_use = false;
};

} // namespace metarel
