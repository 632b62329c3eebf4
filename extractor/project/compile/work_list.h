#pragma once

#include "extractor/exchange/ownership.h"
#include "extractor/project/compile/source_compiler.h"
#include "extractor/project/input/flags.h"
#include "extractor/project/input/inputs.h"
#include "extractor/project/input/options.h"
#include "extractor/project/input/outline.h"

#include <map>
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
  /// How the user named each input, by its real path.
  std::map<std::filesystem::path, std::string> shown_names;
  HeaderSearch header_search;
  std::vector<InputError> errors;
  std::vector<std::string> notes;
};

/// Throws `UserError` for a compilation database that cannot be read.
[[nodiscard]] WorkList list_work(const ProjectOptions& options, Outlines& outlines);

} // namespace metarel::extractor
