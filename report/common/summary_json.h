#pragma once

#include "report/common/json_writer.h"
#include "report/summary.h"

namespace metarel::report {

/// The object that the JSON report and the page both hold as `summary`.
void write_summary_json(JsonWriter& json, const Summary& summary);

} // namespace metarel::report
