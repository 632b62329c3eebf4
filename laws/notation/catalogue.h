#pragma once

#include "laws/notation/notation.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::laws {

/// The built-in relations, read from the embedded `catalogue.txt`.
class Catalogue {
public:
  struct Entry {
    Relation relation;
    /// A function for which it holds.
    std::string example;
    /// One of the six relations of the published research.
    bool literature = false;
    /// The ids of the relations that hold on the same target whenever this one does.
    std::vector<std::string> implies;
  };

  Catalogue();

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  [[nodiscard]] const Entry* find(std::string_view id) const;
  [[nodiscard]] std::vector<std::string> ids() const;

private:
  std::vector<Entry> entries_;
};

} // namespace metarel::laws
