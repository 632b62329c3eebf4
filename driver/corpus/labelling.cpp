#include "driver/corpus/labelling.h"
#include "driver/corpus/corpus_code.h"
#include "driver/corpus/corpus_shards.h"
#include "driver/corpus/kinship.h"
#include "driver/corpus/source_corpus.h"

#include <fmt/core.h>

#include <algorithm>

namespace metarel::driver {
namespace {

struct LabelledFunction {
  std::size_t unit = 0;
  std::string symbol;
  std::vector<model::LabelRow> rows;
};

/// A row for each target on which a built-in relation held or was violated, and for each output
/// and kin with which a law did.
std::vector<model::LabelRow> rows_of(const FunctionResult& result, const std::string& file,
                                     const Kin& kin) {
  std::vector<model::LabelRow> rows;
  for (const RelationResult& relation : result.relations) {
    const bool held = relation.check.verdict == Verdict::held;
    const bool is_law = relation.origin == Origin::proposed;
    if ((relation.origin != Origin::catalogue && !is_law) ||
        (!held && relation.check.verdict != Verdict::violated)) {
      continue;
    }
    const std::vector<std::string> on = is_law ? std::vector<std::string>() : relation.on;
    const std::string with =
        is_law && !relation.with.empty() ? cell_for(relation.test->law.peers.front().symbol) : "";
    auto row = std::ranges::find_if(rows, [&](const model::LabelRow& known) {
      return known.on == on && known.of == relation.of && known.with == with;
    });
    if (row == rows.end()) {
      row = rows.insert(row, {.function = result.function.name,
                              .file = file,
                              .on = on,
                              .of = relation.of,
                              .group = kin.group,
                              .variant_of = kin.variant_of,
                              .with = with});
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

} // namespace

Labelling label_inputs(const Session& session, const std::filesystem::path& folder) {
  const Request& request = session.request;
  const CorpusWriter writer(folder, request.shard);
  writer.check({}, {});
  const extractor::Project project =
      compile(session,
              project_options(session, true, request.labels_laws ? KinReach::all : KinReach::none));
  const CorpusCode code(session, project, writer);
  const Kinship kinship(code.sources());

  std::vector<LabelledFunction> labelled;
  const auto take_labels = [&](std::size_t unit, const FunctionResult& result) {
    if (result.cut_short) {
      session.listener.warn(
          fmt::format("{} is left out: the clock or a lack of memory cut its check short, so its "
                      "labels could differ in another run. `metarel check` on it says more.",
                      result.function.name));
      return;
    }
    auto rows = rows_of(result, code.name_of(unit), kinship.kin_of(unit, result.function));
    if (!rows.empty()) {
      labelled.push_back({unit, result.function.symbol, std::move(rows)});
    }
  };
  const Plan plan{"labelling",
                  Command::check,
                  {.seed = session.seed(),
                   .findings = false,
                   .templates = request.labels_laws ? &session.templates : nullptr,
                   .labels_laws = request.labels_laws}};
  Labelling done{analyse_project(session, plan, project, take_labels)};
  done.functions = labelled.size();
  done.is_written = !labelled.empty() || (request.shard.count > 1 && done.analysis.found_functions);
  if (done.is_written) {
    std::vector<model::LabelRow> rows =
        distinct_rows(std::move(labelled), done.analysis.swept.listed);
    done.rows = rows.size();
    write_corpus(writer, code.files(), std::move(rows), session, done.analysis.run.fingerprint());
  }
  return done;
}

} // namespace metarel::driver
