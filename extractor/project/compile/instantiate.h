#pragma once

#include "extractor/project/compile/file_set.h"
#include "extractor/project/compile/instantiation_probes.h"

#include <vector>

namespace metarel::extractor {

/// Adds an entry for each input in which some of the templates can be instantiated, trying first
/// those that mention them. Returns an error for each name that none of them gave.
[[nodiscard]] std::vector<InputError> add_instantiations(FileSet& files, const WorkList& work,
                                                         std::vector<InstantiationName> names,
                                                         Sketches& sketches);

} // namespace metarel::extractor
