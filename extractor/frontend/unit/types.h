#pragma once

#include <clang/AST/DeclTemplate.h>

#include <optional>
#include <vector>

// What a type is made of.
namespace metarel::extractor {

using clang::QualType;

/// Without its typedefs, its reference and its own `const`.
[[nodiscard]] QualType bare(QualType type);
/// The same for what it points to, if it is a pointer.
[[nodiscard]] QualType object_of(QualType type);
/// Whether it is a pointer or a reference through which the object can be changed.
[[nodiscard]] bool lets_write(QualType type);

[[nodiscard]] inline bool is_number(QualType type) {
  return type->isRealFloatingType() || type->isIntegralOrEnumerationType();
}
[[nodiscard]] inline bool is_option(QualType type) {
  return bare(type)->isBooleanType() || bare(type)->isEnumeralType();
}
/// An integer that is neither a truth value nor an enumerator.
[[nodiscard]] inline bool is_whole(QualType type) {
  return type->isIntegerType() && !type->isBooleanType() && !type->isEnumeralType();
}

/// The name of a class of the standard library, without its template arguments.
[[nodiscard]] llvm::StringRef library_name_of(QualType type);
/// Whether it is an engine of `<random>`, or its `random_device`.
[[nodiscard]] inline bool is_engine(QualType type) {
  return library_name_of(type).ends_with("_engine") || library_name_of(type) == "random_device";
}
/// The arguments of a class template's instance, with packs taken apart.
[[nodiscard]] std::vector<clang::TemplateArgument> template_arguments_of(QualType type);

/// Those of its bases first. Empty unless it is a complete struct, class or union.
[[nodiscard]] std::vector<const clang::FieldDecl*> fields_of(QualType type);

/// Whether it holds no pointer, so that it leads to no other type.
[[nodiscard]] bool is_flat(QualType type);

/// Numbers of one type that fill an object, apart from bit-fields and padding.
struct Block {
  QualType number;
  std::size_t count = 1;
};
[[nodiscard]] std::optional<Block> block_in(QualType type);

/// Whether its fields are all there is to it: they are public, and no constructor derives some of
/// them from others.
[[nodiscard]] bool is_open(QualType type);

/// Whether a typed call can build it from numbers, so that it needs no adapter.
[[nodiscard]] bool is_plain(QualType type, int depth = 0);

} // namespace metarel::extractor
