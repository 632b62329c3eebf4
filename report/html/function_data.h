#pragma once

#include "core/results.h"
#include "report/common/json_writer.h"
#include "report/common/sources.h"

namespace metarel::report {

/// All that the page shows when the function is opened, already put into words.
void write_function_data(JsonWriter& json, const FunctionResult& result, Sources& sources);

} // namespace metarel::report
