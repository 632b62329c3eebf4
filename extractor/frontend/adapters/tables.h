#pragma once

#include "extractor/frontend/adapters/containers.h"
#include "extractor/frontend/adapters/script.h"

namespace metarel::extractor {

/// Plain items that one parameter of an adapter carries. A container is one column, and a struct
/// has one for each field, so an array of mixed structs becomes an array for each field.
struct Column {
  /// What follows the value's name, such as `.mass`.
  std::string suffix;
  /// The outermost field that it lies in, if any.
  const clang::FieldDecl* field = nullptr;
  QualType item;
  /// Zero for a side that varies.
  std::vector<unsigned> extents;
  /// That of its parameter. Empty if it is left out.
  std::string identifier;
  bool is_written = false;
};

using Columns = std::vector<Column>;

/// Knows which types are no more than columns of numbers.
class Layouts {
public:
  explicit Layouts(MemberIndex& index) : index_(index) {}

  /// Empty for any other type, and for one that cannot be made if it `is_input`.
  [[nodiscard]] Columns columns_of(QualType type, bool is_input, int depth = 0);
  /// The same for a list of them, whose items must have a fixed size.
  [[nodiscard]] Columns columns_of_list(QualType item, bool is_input);
  [[nodiscard]] const Container* container(QualType type);

private:
  MemberIndex& index_;
  std::map<const clang::Type*, std::optional<Container>> containers_;
};

/// Some columns, and the place in them.
struct Cursor {
  llvm::ArrayRef<Column> columns;
  std::string indices;

  [[nodiscard]] Cursor at(const std::string& index) const {
    return {columns, indices + '[' + index + ']'};
  }
};

/// Writes the statements that copy columns to and from objects.
class TableWriter {
public:
  TableWriter(Script& script, Layouts& layouts) : script_(script), layouts_(layouts) {}

  /// Adds the column's parameter. A side that varies makes it a vector, unless it `is_counted` by
  /// another parameter.
  void add_parameter(Column& column, const std::string& name, Use use, bool is_counted = false);

  /// Returns an expression for a new object.
  std::string build(QualType type, const std::string& wish, const Cursor& from);
  void assign(QualType type, const std::string& place, const Cursor& from);
  void copy_out(QualType type, const std::string& object, const Cursor& to);

private:
  using FieldVisitor = llvm::function_ref<void(QualType, const std::string&, const Cursor&)>;

  void for_each_field(QualType type, const std::string& object, const Cursor& cursor,
                      FieldVisitor visit);
  void assign_items(const Container& container, const std::string& object, const Cursor& from);
  std::string arguments_for(const Container& container, const std::string& wish,
                            const Cursor& from);

  Script& script_;
  Layouts& layouts_;
};

} // namespace metarel::extractor
