#pragma once

#include "extractor/project/link/compiled_file.h"
#include "extractor/project/link/link_plan.h"

#include <span>

namespace metarel::extractor {

/// Carries out the plan on the module of the unit's own file. Throws `UserError`.
void link_into(llvm::Module& module, const LinkPlan& plan, std::span<const CompiledFile> files);

} // namespace metarel::extractor
