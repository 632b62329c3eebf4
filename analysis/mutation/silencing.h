#pragma once

#include "core/mutant.h"
#include "core/source_text.h"

#include <map>
#include <string>

namespace metarel::analysis {

/// Reads the comments with which users leave mutants out. `metarel: ignore` silences all mutants
/// of its line, and `metarel: ignore "TEXT"` those whose description contains TEXT. A comment that
/// stands alone applies to the next line.
class Silencer {
public:
  [[nodiscard]] bool silences(const Mutant& mutant);

private:
  std::map<std::string, SourceText> files_;
};

} // namespace metarel::analysis
