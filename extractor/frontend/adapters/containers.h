#pragma once

#include "extractor/frontend/adapters/members.h"

#include <string>

namespace metarel::extractor {

/// A class or an array that is no more than its items in order: a list, a matrix, or a vector of
/// coordinates.
struct Container {
  enum class Making : std::uint8_t {
    none,     ///< It can only be read.
    blank,    ///< `T c{}`, and then the items are assigned.
    sized,    ///< `T c(n)`, and the same.
    resized,  ///< `c.resize(n)`, and the same.
    appended, ///< `c.push_back(item)`.
    listed,   ///< `T c(x, y, z)`.
    viewed,   ///< `T c(items, n)`.
    copied,   ///< `T c(std_vector)`.
  };

  struct Side {
    /// Zero if it varies. `size` then gives it, as `.rows()` does.
    unsigned count = 0;
    std::string size;
  };

  QualType item;
  /// One, or two for a matrix.
  std::vector<Side> sides;
  /// What follows the object to give an item, with `$0` and `$1` for the indices. If it is empty,
  /// there is a getter for each item.
  std::string element;
  std::vector<std::string> getters;
  Making making = Making::none;
  /// The arguments of `sized`, with `$0` and `$1` for the sides.
  std::string sizing;
  /// For a view: the class that holds the items, and the arguments that make a view of `$0`.
  QualType owner;
  std::string viewing;
  bool is_eigen = false;
  /// A copy of it changes the same items.
  bool writes_through = false;
};

[[nodiscard]] std::optional<Container> container_of(QualType type, MemberIndex& index);

/// Whether the name is that of a vector's or a colour's component, or of a matrix's entry.
[[nodiscard]] bool is_coordinate_name(llvm::StringRef name);

} // namespace metarel::extractor
