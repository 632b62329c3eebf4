#pragma once

#include "core/mutant.h"

#include <map>
#include <string>
#include <vector>

namespace metarel::analysis {

/// Reads the comments with which users leave mutants out. `metarel: ignore` silences all mutants
/// of its line, and `metarel: ignore "TEXT"` those whose description contains TEXT. A comment that
/// stands alone applies to the next line.
class Silencer {
public:
  [[nodiscard]] bool silences(const Mutant& mutant);

private:
  [[nodiscard]] const std::vector<std::string>& lines_of(const std::string& file);

  std::map<std::string, std::vector<std::string>> files_;
};

} // namespace metarel::analysis
