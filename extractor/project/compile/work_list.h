#pragma once

#include "extractor/project/compile/source_compiler.h"
#include "extractor/project/input/flags.h"
#include "extractor/project/input/inputs.h"
#include "extractor/project/input/ownership.h"
#include "extractor/project/project.h"
#include "extractor/project/text/sketch.h"

#include <string>
#include <vector>

namespace metarel::extractor {

/// What there is to compile, and with which flags. Each list is in a fixed order.
struct WorkList {
  std::vector<Compilation> sources;
  std::vector<Compilation> headers;
  std::vector<InputFile> ir_files;
  /// The build's other sources. One is compiled only if an input calls into it.
  std::vector<Compilation> reserve;
  Flags user_flags;
  Ownership ownership;
  HeaderSearch header_search;
  std::vector<InputError> errors;
  std::vector<std::string> notes;
};

/// Throws `UserError` for a compilation database that cannot be read.
[[nodiscard]] WorkList list_work(const ProjectOptions& options, Sketches& sketches);

/// The cheapest way that the file's own text does not rule out.
void choose_how_to_compile(Compilation& compilation, Sketches& sketches);

} // namespace metarel::extractor
