#include "report/evaluation.h"

#include "embedded/page_evaluation.h"
#include "report/common/json_writer.h"
#include "report/common/wording.h"
#include "report/html/page.h"
#include "report/terminal/console.h"

#include <fmt/core.h>

#include <cmath>

namespace metarel::report {
namespace {

std::string method_of(const Evaluation& evaluation) {
  const std::string method =
      evaluation.folds == 0
          ? "Scored a trained model"
          : fmt::format("Cross-validated in {}, {}, with seed {}",
                        counted(evaluation.folds, "fold"),
                        evaluation.repeats == 1 ? "once" : counted(evaluation.repeats, "time"),
                        evaluation.seed);
  return fmt::format("{}: {} of {} in {}.", method, counted(evaluation.rows, "row"),
                     counted(evaluation.functions, "function"),
                     counted(evaluation.groups, "group"));
}

Console::Cell figure(double number, Style style = Style::plain) {
  return {std::isfinite(number) ? fmt::format("{:.3f}", number) : "-", style, Align::right};
}

void write_score(JsonWriter& json, const RelationScore& score) {
  json.member("id", score.id);
  json.member("auc", score.auc);
  json.member("positives", score.positives);
  json.member("negatives", score.negatives);
  json.member("auc_spread", score.auc_spread);
  json.member("baseline_auc", score.baseline_auc);
  json.member("balanced_accuracy", score.balanced_accuracy);
  json.member("precision", score.precision);
  json.member("recall", score.recall);
  json.member("brier", score.brier);
  json.member("calibration_error", score.calibration_error);
  json.objects("roc", score.roc, [&](const RocPoint& point) {
    json.member("false_positive_rate", point.false_positive_rate);
    json.member("true_positive_rate", point.true_positive_rate);
  });
  json.objects("calibration", score.calibration, [&](const CalibrationBin& bin) {
    json.member("predicted", bin.predicted);
    json.member("observed", bin.observed);
    json.member("rows", bin.rows);
  });
}

void write_evaluation(JsonWriter& json, const Evaluation& evaluation) {
  json.member("format", json_format);
  json.member("kernel", evaluation.kernel);
  json.member("mean_auc", evaluation.mean_auc);
  json.member("mean_baseline_auc", evaluation.mean_baseline_auc);
  json.member("learner", evaluation.learner);
  json.member("graph", evaluation.graph);
  json.member("folds", evaluation.folds);
  json.member("repeats", evaluation.repeats);
  json.member("seed", evaluation.seed);
  json.member("rows", evaluation.rows);
  json.member("functions", evaluation.functions);
  json.member("groups", evaluation.groups);
  json.member("warnings", evaluation.warnings);
  json.records("relations", evaluation.relations,
               [&](const RelationScore& score) { write_score(json, score); });
}

} // namespace

std::string evaluation_text(const Evaluation& evaluation, bool colour) {
  Console console(colour);
  console.line(fmt::format("Kernel {}, graph {}, learner {}", evaluation.kernel, evaluation.graph,
                           evaluation.learner),
               Style::bold);
  console.line(method_of(evaluation));
  console.gap();

  std::vector<Console::Row> rows{{{"Relation", Style::bold}}};
  for (const char* title : {"Holds", "Fails", "AUC", "+/-", "Baseline", "Bal.acc", "Precision",
                            "Recall", "Brier", "Cal.err"}) {
    rows.front().push_back({title, Style::bold, Align::right});
  }
  for (const RelationScore& score : evaluation.relations) {
    rows.push_back({{score.id},
                    {with_commas(score.positives), Style::plain, Align::right},
                    {with_commas(score.negatives), Style::plain, Align::right},
                    figure(score.auc, Style::bold),
                    figure(score.auc_spread, Style::dim),
                    figure(score.baseline_auc),
                    figure(score.balanced_accuracy),
                    figure(score.precision),
                    figure(score.recall),
                    figure(score.brier),
                    figure(score.calibration_error)});
  }
  rows.push_back({{"Mean", Style::bold},
                  {},
                  {},
                  figure(evaluation.mean_auc, Style::bold),
                  {},
                  figure(evaluation.mean_baseline_auc)});
  console.table(rows, 0);
  console.gap();
  console.line("The baseline is the AUC from the signature and the graph's size alone.",
               Style::dim);
  for (const std::string& warning : evaluation.warnings) {
    console.put("warning: ", Style::warning).lines(warning, 4);
  }
  return console.take();
}

std::string evaluation_json(const Evaluation& evaluation) {
  return json_text([&](JsonWriter& json) { write_evaluation(json, evaluation); });
}

std::string evaluation_html(const Evaluation& evaluation) {
  std::string page;
  const std::string_view script = embedded::page_evaluation();
  write_page([&page](std::string_view piece) { page += piece; }, {&script, 1},
             [&](const DataWriter& add) {
               add("evaluation", [&](JsonWriter& json) {
                 json.object([&] { write_evaluation(json, evaluation); });
               });
               add("method", [&](JsonWriter& json) { json.value(method_of(evaluation)); });
             });
  return page;
}

} // namespace metarel::report
