#pragma once

#include "report/common/json_writer.h"
#include "report/common/summary.h"

namespace metarel::report {

/// The member `summary` of both the JSON report and the page.
void write_summary_json(JsonWriter& json, const Summary& summary);

} // namespace metarel::report
