#include "report/graph.h"

#include "cli/commands/commands.h"
#include "cli/console/publish.h"
#include "cli/console/streams.h"
#include "cli/pipeline/batch_analysis.h"
#include "cli/pipeline/messages.h"
#include "cli/pipeline/preparation.h"
#include "cli/pipeline/project_analysis.h"
#include "cli/pipeline/selection.h"
#include "cli/pipeline/sweep.h"
#include "cli/storage/serialise.h"
#include "core/text.h"
#include "extractor/graph/build_graph.h"

#include <fmt/core.h>

#include <algorithm>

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

/// Every function has a graph, also one to which no relation applies.
void draw_batch(const Session& session, const Batch& batch) {
  for (std::size_t position = 0; position < batch.functions.size(); ++position) {
    PreparedFunction prepared = prepare(batch.unit, batch.functions[position], session.config);
    FunctionResult result{.function = prepared.function};
    try {
      result.graph = extractor::build_graph(batch.unit.module(), prepared.function);
    } catch (const UserError& error) {
      result.function.obstacle.remedy = error.what();
    }
    batch.answer(position, to_bytes(FunctionOutcome{result.function, to_bytes(result),
                                                    std::move(prepared.errors)}));
  }
}

} // namespace

ExitCode run_graph(const Session& session) {
  const Arguments& arguments = session.arguments;
  const report::GraphFormat format = format_for(arguments);
  const extractor::Project project = compile_inputs(session);

  StoredRun stored({});
  Sweep sweep{.activity = "drawing"};
  sweep.choose = [&](std::size_t, std::span<const Function> listed) {
    return share_of(listed, arguments.function_globs, {});
  };
  sweep.work = [&](const Batch& batch) { draw_batch(session, batch); };
  sweep.answer_for_lost = [](std::size_t, const Function& function, const std::string& cause) {
    return outcome_of_lost(function, cause);
  };
  sweep.receive = [&](std::size_t, std::string_view answer) {
    const auto outcome = from_bytes<FunctionOutcome>(answer);
    stored.add_errors(outcome.errors);
    stored.add(outcome.function, outcome.result);
  };
  const SweptProject swept =
      run_sweep(project, sweep, runner::ProcessPool(arguments.jobs), arguments.jobs);
  stored.add_errors(swept.errors);
  const RunResult run = stored.load([](const RelationResult&) { return false; });
  std::ranges::for_each(project.notes(), note);
  explain_selection(session, swept.all_functions(), !run.errors.empty());
  show_input_errors(run.errors);

  std::vector<report::FunctionGraph> graphs;
  for (const FunctionResult& result : run.functions) {
    if (result.graph) {
      graphs.push_back({&result.function, &*result.graph});
    } else {
      warn(fmt::format("{} has no graph. {}", result.function.name,
                       result.function.obstacle.remedy));
    }
  }
  if (!graphs.empty()) {
    const OutputArguments& outputs = arguments.outputs;
    if (!outputs.product.empty() || outputs.json.empty()) {
      deliver(outputs.product.empty() ? "-" : outputs.product,
              report::graph_document(graphs, arguments.graph_kind, format));
    }
    if (!outputs.json.empty()) {
      deliver(outputs.json,
              report::graph_document(graphs, arguments.graph_kind, report::GraphFormat::json));
    }
  }
  if (!run.errors.empty()) {
    return ExitCode::bad_input;
  }
  return graphs.empty() ? ExitCode::nothing_analysed : ExitCode::done;
}

} // namespace metarel::cli
