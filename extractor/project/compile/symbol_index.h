#pragma once

#include "extractor/project/input/outline.h"

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::extractor {

/// Which files seem to define which functions, without compiling them.
class SymbolIndex {
public:
  struct Match {
    const std::string* file = nullptr;
    /// How many letters of the name only a macro could supply.
    std::size_t unexplained = 0;
  };

  /// Both must outlive it.
  void add(const std::string& file, const Outline& outline);
  /// The files that have the name, or that give a macro words from which it can be pasted.
  [[nodiscard]] std::vector<Match> find(std::string_view name) const;

private:
  std::multimap<std::string_view, const std::string*> names_;
  /// By their last word.
  std::multimap<std::string_view, std::pair<const std::string*, const std::vector<std::string>*>>
      pasted_;
};

} // namespace metarel::extractor
