#include "tests/report/sample_run.h"

namespace metarel::testing {
namespace {

constexpr std::string_view sample_source = R"(double mean(const double *x, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++) sum += x[i];
	/* é */ return sum / n;
}
double median(const double *x, int n) {
  if (n % 2 == 0)
    return (x[n / 2 - 1] - x[n / 2]) / 2;
  return x[n / 2];
}
double peak(const double *x, int n) { return x[n]; }
)";

NamedValue scalar_named(const std::string& name, Number number) {
  return {name, Shape::scalar, NumberType::float64, Value::scalar(number)};
}

RecordedCall call_of(const std::string& function, std::vector<Number> x, Number result) {
  const auto length = static_cast<Number>(x.size());
  return {function,
          {{"x", Shape::array, NumberType::float64, {std::move(x)}},
           {"n", Shape::scalar, NumberType::int32, Value::scalar(length)}},
          {scalar_named("return", result)}};
}

RelationResult relation_of(const std::string& id, const std::string& statement, double probability,
                           Verdict verdict) {
  return {.id = id,
          .on = {"x"},
          .of = "return",
          .statement = statement,
          .description = {"", "x is changed", "the result follows"},
          .is_equality = statement.find(" == ") != std::string::npos,
          .prediction = {probability, probability >= 0.5},
          .check = {.verdict = verdict, .pairs_judged = 200}};
}

FunctionResult function_of(const std::string& name, const std::string& file, unsigned line,
                           unsigned last_line) {
  FunctionResult result;
  result.function = {
      .name = name, .symbol = name, .location = {file, line}, .last_line = last_line};
  result.function.signature.variables = {
      {.name = "x", .shape = Shape::array, .rows = Extent::of(1)},
      {.name = "n", .type = NumberType::int32, .role = Role::length},
      {.name = "return", .direction = Direction::out}};
  return result;
}

FunctionResult sample_mean(const std::string& file) {
  FunctionResult mean = function_of("mean", file, 1, 5);
  mean.domain = {"n >= 1"};
  mean.relations = {
      relation_of("additive.rises", "mean(x + c) >= mean(x)", 0.9, Verdict::held),
      relation_of("additive.shifts", "mean(x + c) == mean(x) + c", 0.97, Verdict::held),
      relation_of("negative.same", "mean(-x) == mean(x)", 0.02, Verdict::violated),
      relation_of("permutative.same", "mean(shuffle(x)) == mean(x)", 0.999, Verdict::held)};
  mean.relations[0].implied_by = "additive.shifts";
  mean.relations[0].score.killed = 1;
  mean.relations[1].description = {"", "x has c added to it", "the result has c added to it"};
  mean.relations[1].score.killed = 2;
  mean.relations[1].score.selected = true;
  mean.relations[1].prediction.explanation =
      Explanation{{{4, "return sum / n;", 0.8}},
                  {{0, "the result shifts with x", 1.25}},
                  {{"average", 0.93, true}, {"total", 0.7, {}}}};
  mean.relations[2].check.counterexample =
      Counterexample{{call_of("mean", {1}, 1), call_of("mean", {-1}, -1)},
                     {},
                     scalar_named("mean(-x)", -1),
                     scalar_named("mean(x)", 1)};
  mean.relations[3].score.killed = 0;
  mean.relations[3].finding.kind = Finding::fragile;
  mean.relations[3].finding.evidence = {"the sum overflows from 1e308"};

  using enum MutationOperator;
  mean.mutation = MutationResult{
      {{{arithmetic_replaced, {file, 3, 35}, "replace += with -=", "-="},
        MutantClass::killed,
        {0, 1}},
       {{loop_start_moved, {file, 3, 16}, "start the loop at 1", "1"}, MutantClass::killed, {1}},
       {{arithmetic_replaced, {file, 4, 22}, "replace / with *", "*"}, MutantClass::survived},
       {{loop_bound_moved, {file, 3, 21}, "replace < with <=", "<="}, MutantClass::crashed},
       {{constant_changed, {file, 2, 16}, "replace 0 with -0", "-0"}, MutantClass::unchanged}},
      {.predicted = 1, .held = 2, .literature = 0, .selected = 2},
      1};
  mean.graph = ProgramGraph{{{Operation::entry, NodeRole::index, "entry", 1},
                             {Operation::load, NodeRole::data, "x[i]", 3},
                             {Operation::add, NodeRole::data, "sum + x[i]", 3},
                             {Operation::branch, NodeRole::index, "if i < n", 3}},
                            {{0, 1, EdgeKind::control_flow},
                             {1, 2, EdgeKind::control_flow},
                             {2, 3, EdgeKind::control_flow},
                             {3, 1, EdgeKind::control_flow, 1},
                             {1, 2, EdgeKind::data, 1},
                             {3, 2, EdgeKind::control_dependence}}};
  return mean;
}

FunctionResult sample_median(const std::string& file) {
  FunctionResult median = function_of("median", file, 6, 10);
  median.relations = {
      relation_of("negative.negates", "median(-x) == -median(x)", 0.6, Verdict::violated),
      relation_of("additive.shifts", "median(x + c) == median(x) + c", 0.8, Verdict::violated)};
  median.relations[0].finding.kind = Finding::suspect;
  RelationResult& suspect = median.relations[1];
  suspect.finding.kind = Finding::suspect;
  suspect.finding.condition = "n is even";
  suspect.finding.evidence = {"it holds for every odd n"};
  suspect.finding.failing_lines = {{file, 8}};
  suspect.finding.repair = {
      MutationOperator::arithmetic_replaced, {file, 8, 26}, "replace - with +", "+"};
  suspect.check.counterexample =
      Counterexample{{call_of("median", {0, 1}, -0.5), call_of("median", {2, 3}, -0.5)},
                     {scalar_named("c", 2)},
                     scalar_named("median(x + c)", -0.5),
                     scalar_named("median(x) + c", 1.5)};
  return median;
}

} // namespace

RunResult sample_run(ScratchFolder& folder) {
  const std::string file = folder.write("stats.c", sample_source).string();
  FunctionResult peak = function_of("peak", file, 11, 11);
  peak.incidents = {{"reads past the end of x", true, call_of("peak", {7}, 0)}};
  peak.incidents[0].call.results.clear();
  peak.unfamiliar = true;

  FunctionResult sensor = function_of("sensor", "missing.c", 3, 4);
  sensor.function.status = Status::not_run;
  sensor.function.obstacle = {"undefined symbol", "it calls read_adc. Name the file that has it."};
  sensor.relations = {
      relation_of("negative.same", "sensor(-x) == sensor(x)", 0.7, Verdict::not_run)};
  FunctionResult greet = function_of("greet", "missing.c", 9, 9);
  greet.function.status = Status::skipped;
  greet.function.obstacle = {"no numeric output", "it gives no number.\nWrap it in one that does."};

  return {.command = Command::mutate,
          .seed = 0xffffffffffffffffULL,
          .fingerprint = "5f3a",
          .min_score = 0.8,
          .errors = {{"old.c", "it does not compile:\nold.c:1: unknown type"}},
          .functions = {sample_mean(file), sample_median(file), peak, sensor, greet}};
}

std::string hostile_text() {
  return "</script><!--<img src=x onerror=\"document.title='run'\">&amp;{{data}}\\N`|*[a](1)"
         "\x1b[2J\a\n# \xff\xc3 \xe2\x80\xae \xee\xbe\x80 é\\";
}

RunResult hostile_run(ScratchFolder& folder) {
  RunResult run = sample_run(folder);
  const std::string text = hostile_text();
  const std::string file = folder.write("a <b> \xff#%.c", text + text + text + text).string();
  run.errors = {{text, text}};
  for (FunctionResult& result : run.functions) {
    result.function.name = result.function.signature.variables[0].name = text;
    result.function.location.file = file;
    result.function.obstacle = {text, text};
    result.domain = {text};
    for (RelationResult& relation : result.relations) {
      relation.finding.condition = relation.id = relation.statement = text;
      relation.check.reason = text;
      relation.is_equality = false;
      relation.description = {text, text, text};
      relation.finding.evidence = {text};
    }
  }
  for (MutantResult& result : run.functions[0].mutation->mutants) {
    result.mutant.description = result.mutant.replacement = text;
    result.mutant.location.file = file;
  }
  run.functions[0].graph->nodes[1].text = text;
  run.functions[2].incidents[0].cause = run.functions[2].incidents[0].call.function = text;
  return run;
}

Evaluation sample_evaluation() {
  return {.kernel = "random-walk",
          .graph = "both",
          .folds = 10,
          .repeats = 3,
          .rows = 100,
          .functions = 90,
          .groups = 80,
          .mean_auc = 0.85,
          .mean_baseline_auc = 0.6,
          .relations = {{"additive.rises",
                         56,
                         44,
                         0.9,
                         0.05,
                         0.81,
                         0.82,
                         0.83,
                         0.12,
                         0.04,
                         0.61,
                         {{0, 0}, {0.1, 0.7}, {0.4, 0.95}, {1, 1}},
                         {{0.1, 0.15, 40}, {0.55, 0.5, 10}, {0.9, 0.88, 50}}},
                        {"invertive.falls", 63, 37, 0.8}},
          .warnings = {"negative.same was left out, as it never holds."}};
}

std::string text_of(const RunResult& run,
                    const std::function<void(const RunResult&, const TextSink&)>& write) {
  std::string text;
  write(run, [&text](std::string_view piece) { text += piece; });
  return text;
}

} // namespace metarel::testing
