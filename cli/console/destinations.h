#pragma once

#include "cli/arguments/arguments.h"
#include "driver/session/session.h"

#include <string_view>

namespace metarel::cli {

/// Throws `UserError`, before any work, for an output that could not be written, or that would
/// replace an input or another output.
void check_destinations(const Arguments& arguments, const driver::Session& session);

/// Whether `-o` names a folder: for `label`, and for `merge` of what `label` wrote.
[[nodiscard]] bool produces_folder(const Arguments& arguments);

/// Text for people goes to standard output, unless a document goes there.
[[nodiscard]] bool output_is_free(const Arguments& arguments);

/// A closing sentence: on standard output where that is free, and otherwise on standard error.
void announce(const Arguments& arguments, std::string_view sentence);

} // namespace metarel::cli
