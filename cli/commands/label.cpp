#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/publish.h"
#include "cli/console/streams.h"
#include "cli/corpus/corpus_code.h"
#include "cli/corpus/corpus_shards.h"
#include "cli/corpus/kinship.h"
#include "cli/pipeline/project_analysis.h"

#include <fmt/core.h>

#include <algorithm>

namespace metarel::cli {
namespace {

struct LabelledFunction {
  std::size_t unit = 0;
  std::string symbol;
  std::vector<model::LabelRow> rows;
};

/// A row for each target on which a built-in relation held or was violated.
std::vector<model::LabelRow> rows_of(const FunctionResult& result, const std::string& file,
                                     const Kin& kin) {
  std::vector<model::LabelRow> rows;
  for (const RelationResult& relation : result.relations) {
    const bool held = relation.verdict == Verdict::held;
    if (relation.origin != Origin::catalogue || (!held && relation.verdict != Verdict::violated)) {
      continue;
    }
    auto row = std::ranges::find_if(rows, [&](const model::LabelRow& known) {
      return known.on == relation.on && known.of == relation.of;
    });
    if (row == rows.end()) {
      row = rows.insert(
          row, {result.function.name, file, relation.on, relation.of, kin.group, kin.variant_of});
    }
    row->labels.emplace(relation.id, held);
  }
  return rows;
}

/// Overloads go by their symbols.
std::vector<model::LabelRow> distinct_rows(std::vector<LabelledFunction> functions,
                                           const std::vector<std::vector<Function>>& listed) {
  std::map<std::pair<std::size_t, std::string_view>, std::size_t> namesakes;
  for (std::size_t unit = 0; unit < listed.size(); ++unit) {
    for (const Function& function : listed[unit]) {
      ++namesakes[{unit, function.name}];
    }
  }
  std::vector<model::LabelRow> rows;
  for (LabelledFunction& function : functions) {
    for (model::LabelRow& row : function.rows) {
      if (namesakes.at({function.unit, row.function}) > 1) {
        row.function = function.symbol;
      }
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

std::string summary_of(const report::RunView& run, std::size_t labelled, std::size_t rows,
                       const std::filesystem::path& folder) {
  std::string text = fmt::format("Labelled {} of {} by running them: {} in {}.", labelled,
                                 counted(run.functions.size(), "function"), counted(rows, "row"),
                                 (folder / "labels.csv").string());
  for (const report::Summary::Cause& cause : run.summary.causes) {
    text += fmt::format("\n  {} left out: {}", cause.functions, cause.cause);
  }
  return text;
}

} // namespace

ExitCode run_label(const Session& session) {
  const Arguments& arguments = session.arguments;
  const std::filesystem::path& folder = arguments.outputs.product;
  const CorpusWriter writer(folder, arguments.shard);
  writer.check({}, {});
  const extractor::Project project = compile_inputs(session);
  const CorpusCode code(session, project, writer);
  const Kinship kinship(code.sources());

  std::vector<LabelledFunction> labelled;
  const auto take_labels = [&](std::size_t unit, const FunctionResult& result) {
    if (result.cut_short) {
      warn(fmt::format("{} is left out: the clock or a lack of memory cut its check short, so its "
                       "labels could differ in another run. `metarel check` on it says more.",
                       result.function.name));
      return;
    }
    auto rows = rows_of(result, code.name_of(unit), kinship.kin_of(unit, result.function));
    if (!rows.empty()) {
      labelled.push_back({unit, result.function.symbol, std::move(rows)});
    }
  };
  const Plan plan{"labelling", Command::check, {.seed = session.seed(), .findings = false}};
  ProjectAnalysis analysis = analyse_project(session, plan, project, take_labels);
  const report::RunView run = analysis.run.view();

  show_input_errors(run.errors);
  const bool writes = !labelled.empty() || (run.shard.count > 1 && analysis.found_functions);
  if (writes) {
    const std::size_t functions = labelled.size();
    std::vector<model::LabelRow> rows = distinct_rows(std::move(labelled), analysis.listed);
    const std::string summary = summary_of(run, functions, rows.size(), folder);
    write_corpus(writer, code.files(), std::move(rows), session.catalogue, run.fingerprint);
    announce(arguments.outputs, summary);
  } else if (analysis.found_functions) {
    report_error("no function could be labelled, so no corpus was written. `metarel check` on the "
                 "same input says why.");
  }
  write_reports(arguments, run);
  if (!run.errors.empty()) {
    return ExitCode::bad_input;
  }
  return writes ? ExitCode::done : ExitCode::nothing_analysed;
}

} // namespace metarel::cli
