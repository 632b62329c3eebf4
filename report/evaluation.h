#pragma once

#include "core/evaluation.h"

#include <string>

namespace metarel::report {

/// A table with a row for each relation, followed by the warnings.
[[nodiscard]] std::string evaluation_text(const Evaluation& evaluation, bool colour);
[[nodiscard]] std::string evaluation_json(const Evaluation& evaluation);
/// A self-contained page with the table, and each relation's ROC and calibration curves.
[[nodiscard]] std::string evaluation_html(const Evaluation& evaluation);

} // namespace metarel::report
