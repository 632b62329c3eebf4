#pragma once

#include "core/files.h"
#include "report/common/json_writer.h"

#include <functional>
#include <span>
#include <string_view>

namespace metarel::report {

/// Writes the data of a page. Each call adds one JSON document, which a script finds by its id and
/// parses only when it needs it.
using DataWriter =
    std::function<void(std::string_view id, const std::function<void(JsonWriter&)>&)>;

/// Fills in `page.html`. Users' text reaches a page only as JSON data, and the scripts only ever
/// make text nodes of it. `dom.js`, `choices.js` and `table.js` come before the given scripts.
void write_page(const TextSink& sink, std::span<const std::string_view> scripts,
                const std::function<void(const DataWriter&)>& write_data);

} // namespace metarel::report
