#pragma once

#include "core/number.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class DICompositeType;
class DIType;
} // namespace llvm

namespace metarel::extractor::signature {

struct Field;

/// A type of the source program, seen through its typedefs and qualifiers.
class SourceType {
public:
  enum class Kind : std::uint8_t {
    nothing,  ///< `void`.
    number,   ///< Enumerations too.
    pointer,  ///< References and contiguous iterators too.
    function, ///< `std::function` too.
    array,    ///< `T[3]`, `std::array`, or a SIMD vector.
    vector,
    span,
    record, ///< A struct, union, pair, tuple or complex number.
    opaque, ///< Incomplete, or with invariants that only its constructor can set up.
  };

  SourceType() = default;
  explicit SourceType(const llvm::DIType* type);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is(Kind kind) const { return kind_ == kind; }
  [[nodiscard]] bool is_const() const { return is_const_; }
  [[nodiscard]] bool is_reference() const;
  /// A class that is not trivially copyable, which the ABI passes by address.
  [[nodiscard]] bool is_passed_by_address() const;
  /// Plain `char`, to which a pointer is more likely text than numbers.
  [[nodiscard]] bool is_character() const;
  /// A class that the source defines, but of which limited debug info has only the name.
  [[nodiscard]] bool is_undescribed() const;
  /// A class of the user's with private or protected fields, or an array of those.
  [[nodiscard]] bool has_hidden_fields() const;
  [[nodiscard]] bool is_union() const;
  [[nodiscard]] bool is_simd() const;
  /// `_Complex T`, rather than `std::complex`.
  [[nodiscard]] bool is_complex() const { return is(Kind::record) && composite() == nullptr; }
  /// Of a vector: it does not use `std::allocator`.
  [[nodiscard]] bool has_own_allocator() const;
  [[nodiscard]] std::size_t size() const;
  /// What the source asks for, and otherwise 1.
  [[nodiscard]] std::size_t alignment() const { return alignment_; }
  /// As `Binding::type` wants it.
  [[nodiscard]] std::string spelling() const;
  /// The same without its own `const`, so that types can be compared.
  [[nodiscard]] std::string bare_spelling() const;

  [[nodiscard]] NumberType number() const;
  /// The values of an enumeration or of `bool`, and otherwise none.
  [[nodiscard]] std::vector<Number> choices() const;
  /// What a pointer, array, vector or span holds.
  [[nodiscard]] SourceType element() const;
  /// A row of a variable-length array is just its numbers, as the code computes the index itself.
  [[nodiscard]] SourceType flattened() const;
  /// The items of an array or of a span of static extent, and otherwise zero.
  [[nodiscard]] std::size_t count() const;
  /// As they are declared. Bases and anonymous members have no names.
  [[nodiscard]] std::vector<Field> members() const;
  /// Inherited ones too, and no bit-fields. Of a union, only the member that best stands for all of
  /// it.
  [[nodiscard]] std::vector<Field> fields() const;

  /// Numbers of one type that fill an object.
  struct Block {
    NumberType type = NumberType::float64;
    std::size_t count = 1;
  };
  [[nodiscard]] std::optional<Block> block() const;

private:
  [[nodiscard]] Kind classify() const;
  [[nodiscard]] const llvm::DICompositeType* composite() const;
  [[nodiscard]] SourceType inner() const;
  [[nodiscard]] SourceType template_argument(unsigned index) const;
  [[nodiscard]] std::string declare(const std::string& declarator, bool with_const) const;
  [[nodiscard]] std::string class_name() const;

  const llvm::DIType* type_ = nullptr;
  /// The innermost typedef, which is the only name that an anonymous struct has.
  const llvm::DIType* alias_ = nullptr;
  /// Debug info has no node for a row of `T[2][3]` or a part of `_Complex T`: these have depth 1.
  unsigned depth_ = 0;
  std::size_t alignment_ = 1;
  bool is_const_ = false;
  Kind kind_ = Kind::nothing;
};

struct Field {
  std::string name;
  SourceType type;
  std::size_t offset = 0;
  std::size_t alignment = 1;
  /// It is one byte of a bit-field.
  bool is_bits = false;
};

} // namespace metarel::extractor::signature
