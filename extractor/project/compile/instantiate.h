#pragma once

#include "extractor/project/compile/file_set.h"

#include <span>
#include <string>

namespace metarel::extractor {

/// Finds the inputs in which the templates can be instantiated, trying first those that mention
/// them, and moves these from the work list to the files. A name that none of them gives becomes
/// an error of the list. Throws `UserError` for text that cannot name an instantiation.
void add_instantiations(FileSet& files, WorkList& work, std::span<const std::string> names);

} // namespace metarel::extractor
