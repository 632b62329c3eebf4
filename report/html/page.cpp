#include "report/html/page.h"

#include "embedded/page_choices.h"
#include "embedded/page_dom.h"
#include "embedded/page_frame.h"
#include "embedded/page_style.h"
#include "embedded/page_table.h"

#include <fmt/core.h>

namespace metarel::report {

void write_page(const TextSink& sink, std::span<const std::string_view> scripts,
                const std::function<void(const DataWriter&)>& write_data) {
  std::string_view frame = embedded::page_frame();
  const auto copy_up_to = [&](std::string_view marker) {
    const std::size_t start = frame.find(marker);
    sink(frame.substr(0, start));
    frame.remove_prefix(start + marker.size());
  };

  copy_up_to("{{style}}");
  sink(embedded::page_style());
  copy_up_to("{{data}}");
  write_data([&](std::string_view id, const std::function<void(JsonWriter&)>& write) {
    sink(fmt::format(R"(<script type="application/json" id="data-{}">)", id));
    JsonWriter json(sink, JsonWriter::Purpose::script);
    write(json);
    json.finish();
    sink("</script>");
  });
  copy_up_to("{{script}}");
  sink(embedded::page_dom());
  sink(embedded::page_choices());
  sink(embedded::page_table());
  for (const std::string_view script : scripts) {
    sink(script);
  }
  sink(frame);
}

} // namespace metarel::report
