#include "report/graph/document.h"

#include "cli/commands/commands.h"
#include "cli/console/publish.h"
#include "cli/console/streams.h"
#include "core/text.h"
#include "driver/pipeline/project_analysis.h"

#include <fmt/core.h>

namespace metarel::cli {
namespace {

report::GraphFormat format_for(const Arguments& arguments) {
  if (arguments.graph_format) {
    return *arguments.graph_format;
  }
  const std::filesystem::path& file = arguments.outputs.product;
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".json") {
    return report::GraphFormat::json;
  }
  if (extension == ".svg") {
    return report::GraphFormat::svg;
  }
  if (!extension.empty() && extension != ".dot" && extension != ".gv") {
    throw UserError(fmt::format("cannot tell the format of {}. End its name in .dot, .json or "
                                ".svg, or pass --format.",
                                file.string()));
  }
  return report::GraphFormat::dot;
}

} // namespace

ExitCode run_graph(const Arguments& arguments, const driver::Session& session) {
  const report::GraphFormat format = format_for(arguments);
  const RunResult run = driver::draw_graphs(session);
  show_input_errors(run.errors);

  std::vector<report::FunctionGraph> graphs;
  for (const FunctionResult& result : run.functions) {
    if (result.graph) {
      graphs.push_back({&result.function, &*result.graph});
    } else {
      session.listener.warn(fmt::format("{} has no graph. {}", result.function.name,
                                        result.function.obstacle.remedy));
    }
  }
  if (!graphs.empty()) {
    const OutputArguments& outputs = arguments.outputs;
    if (!outputs.product.empty() || outputs.json.empty()) {
      deliver(outputs.product.empty() ? "-" : outputs.product,
              report::graph_document(graphs, session.request.learning.graph, format));
    }
    if (!outputs.json.empty()) {
      deliver(outputs.json, report::graph_document(graphs, session.request.learning.graph,
                                                   report::GraphFormat::json));
    }
  }
  if (!run.errors.empty()) {
    return ExitCode::bad_input;
  }
  return graphs.empty() ? ExitCode::nothing_analysed : ExitCode::done;
}

} // namespace metarel::cli
