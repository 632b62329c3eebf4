#include "embedded/page_findings.h"
#include "embedded/page_function.h"
#include "embedded/page_graph.h"
#include "embedded/page_matrix.h"
#include "embedded/page_overview.h"
#include "embedded/page_router.h"
#include "embedded/page_source.h"
#include "report/common/diagnostics.h"
#include "report/common/reasons.h"
#include "report/common/summary_json.h"
#include "report/common/wording.h"
#include "report/documents.h"
#include "report/html/function_data.h"
#include "report/html/page.h"

#include <array>

namespace metarel::report {
namespace {

/// What the table of functions shows, sorts and searches.
void write_index_row(JsonWriter& json, const FunctionResult& result) {
  const Function& function = result.function;
  const Summary summary = summarise(result);
  json.member("name", function.name);
  if (function.symbol != function.name) {
    json.member("symbol", function.symbol);
  }
  json.member("file", function.location.file);
  json.member("line", function.location.line);
  json.member("status", function.status);
  json.member("cause", obstacle_of(result).cause);
  json.member("cutShort", result.cut_short);
  json.member("predicted", summary.predicted);
  json.member("held", summary.held);
  json.member("killed", summary.killed);
  json.member("survived", summary.survived);
  json.member("score", summary.score());
  std::string_view strongest;
  for (const std::size_t index : notable_relations(result)) {
    const RelationResult& relation = result.relations[index];
    if (relation.check.verdict == Verdict::held || relation.check.verdict == Verdict::not_run) {
      strongest = relation.statement;
      break;
    }
  }
  json.member("strongest", strongest);
  std::vector<Diagnostic> diagnostics = diagnose(result);
  std::erase_if(diagnostics, [](const Diagnostic& diagnostic) { return diagnostic.accepted(); });
  json.objects("findings", diagnostics, [&](const Diagnostic& diagnostic) {
    json.member("label", diagnostic.label());
    json.member("message", diagnostic.message);
    const Location& place = likeliest_place(diagnostic, function);
    json.member("file", place.file);
    json.member("line", place.line);
  });
}

void write_index(JsonWriter& json, const RunView& run) {
  json.object([&] {
    json.member("version", METAREL_VERSION);
    json.member("command", run.command);
    json.member("seed", std::to_string(run.seed));
    json.member("shard", run.shard.index);
    json.member("shards", run.shard.count);
    json.member("minScore", run.min_score);
    write_summary_json(json, run.summary);
    json.objects("errors", run.errors, [&](const InputError& error) {
      json.member("file", error.file);
      json.member("message", error.message);
    });
    json.objects("faults", run.faults, [&](const Fault& fault) {
      json.member("confidence", fault.confidence ? confidence_text(*fault.confidence) : "");
      json.member("rows", mapped(fault.members, &Fault::Member::function));
    });
    json.objects("functions", run.functions,
                 [&](const FunctionResult& result) { write_index_row(json, result); });
  });
}

} // namespace

void write_html(const RunView& run, const TextSink& sink) {
  const std::array scripts{embedded::page_overview(), embedded::page_findings(),
                           embedded::page_source(),   embedded::page_matrix(),
                           embedded::page_graph(),    embedded::page_function(),
                           embedded::page_router()};
  write_page(sink, scripts, [&](const DataWriter& add) {
    add("run", [&](JsonWriter& json) { write_index(json, run); });
    Sources sources;
    for (std::size_t index = 0; index < run.functions.size(); ++index) {
      add(std::to_string(index),
          [&](JsonWriter& json) { write_function_data(json, run.functions[index], sources); });
    }
  });
}

} // namespace metarel::report
