#pragma once

#include "core/results.h"
#include "report/common/diagnostics.h"
#include "report/common/json_writer.h"
#include "report/common/sources.h"

namespace metarel::report {

/// Where to look for the fault: the hint, or a line that only failing pairs reach, or the function.
[[nodiscard]] const Location& likeliest_place(const Diagnostic& diagnostic,
                                              const Function& function);

/// All that the page shows when the function is opened, already put into words.
void write_function_data(JsonWriter& json, const FunctionResult& result, Sources& sources);

} // namespace metarel::report
