#pragma once

#include "extractor/project/compile/loading.h"
#include "extractor/project/compile/work_list.h"
#include "extractor/project/input/outline.h"

#include <span>

namespace metarel::extractor {

/// Says why a named file gave nothing, or less than it might.
void add_hints(const WorkList& work, Outlines& outlines, LoadedProject& project);

/// A rule that does not fit its class is an error, and one that meets no class gets a note.
void add_verdicts_on(std::span<const ObjectRule> rules, LoadedProject& project);

} // namespace metarel::extractor
