#include "extractor/project/compile/symbol_index.h"

#include <llvm/ADT/iterator_range.h>

#include <algorithm>

namespace metarel::extractor {

void SymbolIndex::add(const std::string& file, const Outline& outline) {
  for (const std::string& name : outline.exported) {
    names_.emplace(name, &file);
  }
  for (const std::vector<std::string>& words : outline.pasted) {
    pasted_.emplace(words.back(), std::pair(&file, &words));
  }
}

std::vector<SymbolIndex::Match> SymbolIndex::find(std::string_view name) const {
  std::vector<Match> matches;
  for (const auto& [whole, file] : llvm::make_range(names_.equal_range(name))) {
    matches.push_back({file});
  }
  // A macro may add to either end.
  for (std::size_t start = 0; start < name.size() && !pasted_.empty(); ++start) {
    for (std::size_t size = 1; start + size <= name.size(); ++size) {
      for (const auto& [last, entry] :
           llvm::make_range(pasted_.equal_range(name.substr(start, size)))) {
        std::size_t unexplained = name.size();
        for (const std::string& word : *entry.second) {
          unexplained -= name.find(word) == name.npos ? 0 : std::min(word.size(), unexplained);
        }
        matches.push_back({entry.first, unexplained});
      }
    }
  }
  return matches;
}

} // namespace metarel::extractor
