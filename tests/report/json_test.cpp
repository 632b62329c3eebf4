#include "report/documents.h"
#include "report/json/run.h"
#include "report/terminal/run.h"
#include "tests/report/sample_run.h"
#include "tests/support/shell.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>

namespace metarel::testing {
namespace {

using ::testing::HasSubstr;

class Json : public ::testing::Test {
protected:
  RunResult read_back(const RunResult& written) {
    return report::read_json(folder.write("run.json", text_of(written, report::write_json)));
  }

  /// Why a file with this content is refused, or nothing if it is read.
  std::string refusal_of(const std::string& content) {
    try {
      std::ignore = report::read_json(folder.write("bad.json", content));
      return {};
    } catch (const UserError& error) {
      return error.what();
    }
  }

  std::string refusal_with(const std::string& original, const std::string& replacement) {
    std::string text = text_of(run, report::write_json);
    return refusal_of(text.replace(text.find(original), original.size(), replacement));
  }

  /// Runs Python's own reader on the report, which is `r`.
  void expect_in_python(const RunResult& written, const std::string& assertions) {
    folder.write("run.json", text_of(written, report::write_json));
    const std::string script = "import json\nr = json.load(open('run.json', encoding='utf-8'), "
                               "parse_constant=exit)\n" +
                               assertions;
    const ShellResult result = run_shell("python3 -c " + shell_word(script), folder.path());
    EXPECT_EQ(result.exit_code, 0) << result.errors;
  }

  ScratchFolder folder;
  RunResult run = sample_run(folder);
};

TEST_F(Json, HasTheFieldsOfTheInterface) {
  expect_in_python(run, R"(
def has(whole, **part): assert {key: whole[key] for key in part} == part, whole
mean, median, peak, sensor, greet = r['functions']
has(r, format=1, seed=2**64 - 1)
has(r['errors'][0], file='old.c')
has(mean, name='mean', line=1, status='ok', reason=None)
has(mean['relations'][1], id='additive.shifts', on=['x'], of='return', probability=0.97,
    predicted=True, verdict='held', finding=None, condition=None, counterexample=None, killed=2,
    selected=True)
has(mean['mutants'], total=5, killed=2, survived=1, crashed=1, unchanged=1)
has(median['relations'][1], verdict='violated', finding='suspect', condition='n is even')
has(median['relations'][1]['counterexample']['calls'][1]['arguments'][0], name='x', value=[2, 3])
has(sensor, status='not-run', reason='it calls read_adc. Name the file that has it.')
has(sensor['relations'][0], verdict='not-run')
has(greet, status='skipped', relations=[])
has(r['summary']['scores'], held=2 / 3, predicted=1 / 3, literature=0)
)");
}

TEST_F(Json, AShardReadsBackToTheSameResultsAndReports) {
  const auto write_all = [](const RunResult& result, const TextSink& sink) {
    report::write_terminal(result, {.all = true}, sink);
    for (const auto write : {report::write_json, report::write_html, report::write_markdown,
                             report::write_sarif, report::write_mutation_report}) {
      write(result, sink);
    }
  };
  for (RunResult shard : {run, hostile_run(folder)}) {
    shard.shard = {2, 3};
    const RunResult copy = read_back(shard);
    ASSERT_EQ(copy.functions.size(), shard.functions.size());
    for (std::size_t index = 0; index < copy.functions.size(); ++index) {
      EXPECT_EQ(copy.functions[index].function.location, shard.functions[index].function.location);
      EXPECT_EQ(copy.functions[index].relations, shard.functions[index].relations);
      EXPECT_EQ(copy.functions[index].mutation, shard.functions[index].mutation);
    }
    EXPECT_EQ(text_of(copy, write_all), text_of(shard, write_all));
  }
}

TEST_F(Json, OnlyAShardCarriesGraphs) { EXPECT_FALSE(read_back(run).functions[0].graph); }

TEST_F(Json, StaysValidForAnyBytes) {
  std::mt19937 random(1);
  for (int index = 0; index < 2000; ++index) {
    std::string text;
    for (int length = 0; length < 6; ++length) {
      text += static_cast<char>(random() % 3 == 0 ? 0x80 + random() % 0x40 : random());
    }
    run.errors.push_back({text, text});
  }
  EXPECT_EQ(read_back(run).errors, run.errors);
  expect_in_python(run, "assert len(r['errors']) == 2001");
}

TEST_F(Json, NumbersOfEveryTypeReadBackExactly) {
  using Limits = std::numeric_limits<Number>;
  std::mt19937_64 random(1);
  std::vector<NamedValue>& values = run.functions[2].incidents[0].call.arguments;
  for (auto type = NumberType::boolean; type <= NumberType::float128;
       type = static_cast<NumberType>(static_cast<int>(type) + 1)) {
    std::vector<Number> numbers{lowest_of(type), highest_of(type)};
    for (const Number special : {-0.0L, 0.1L, Limits::infinity(), Limits::denorm_min()}) {
      numbers.push_back(round_to(type, special));
    }
    for (int exponent = -1200; exponent < 1200; exponent += std::abs(exponent) < 80 ? 1 : 13) {
      numbers.push_back(round_to(type, std::ldexp(static_cast<Number>(random()), exponent)));
    }
    values.push_back({"v", Shape::array, type, {numbers}});
  }
  values.push_back({"m", Shape::matrix, NumberType::float64, {{1, 2, 3, 4, 5, 6}, 3}});
  values.push_back({"column", Shape::matrix, NumberType::float64, {{1, 2}, 1}});
  values.push_back({"no points", Shape::array, NumberType::float32, {{}, 2}});
  EXPECT_EQ(read_back(run).functions[2].incidents[0].call.arguments, values);

  values = {{"v", Shape::array, NumberType::float64, {{Limits::quiet_NaN(), -0.0L}}}};
  const Value copy = read_back(run).functions[2].incidents[0].call.arguments[0].value;
  EXPECT_TRUE(std::isnan(copy.elements[0]));
  EXPECT_TRUE(std::signbit(copy.elements[1]));
}

TEST_F(Json, NumbersThatADoubleCannotHoldAreStrings) {
  const Number infinity = std::numeric_limits<Number>::infinity();
  run.functions[2].incidents[0].call.arguments = {
      {"a", Shape::array, NumberType::uint64, {{7, 18446744073709551615.0L}}},
      {"b", Shape::array, NumberType::float32, {{0.1F, -infinity, std::nanl("")}}},
      {"c", Shape::scalar, NumberType::long_double, Value::scalar(0.1L)},
      {"d", Shape::matrix, NumberType::float64, {{1, 2, 3, 1e300}, 2}}};
  expect_in_python(run, R"(
values = [a['value'] for a in r['functions'][2]['incidents'][0]['call']['arguments']]
assert values == [[7, '18446744073709551615'], [0.10000000149011612, '-inf', 'nan'], '0.1',
                  [[1, 2], [3, 1e300]]], values
)");
}

TEST_F(Json, RefusesWhatIsNotAWholeReport) {
  const std::string text = text_of(run, report::write_json);
  for (std::size_t length = 0; length + 2 < text.size(); length += 97) {
    EXPECT_THAT(refusal_of(text.substr(0, length)), HasSubstr("bad.json is damaged"));
  }
  EXPECT_THAT(refusal_of("[1]"), HasSubstr("not a report"));
  EXPECT_THAT(refusal_of(R"({"format": 1, "kernel": "graphlet"})"), HasSubstr("not a report"));
  EXPECT_THAT(refusal_of(R"({"format": 2, "functions": [{}]})"), HasSubstr("newer release"));
  EXPECT_THAT(refusal_of(std::string(1'000'000, '[')), HasSubstr("nested more than 64 deep"));
  EXPECT_THROW(std::ignore = report::read_json(folder.path()), UserError);
  EXPECT_THROW(std::ignore = report::read_json(folder.path() / "none.json"), UserError);
}

TEST_F(Json, NamesTheDamagedField) {
  EXPECT_THAT(refusal_with(R"("verdict":"held")", R"("verdict":"fine")"),
              HasSubstr(R"(in function number 1, "verdict" is not one of)"));
  EXPECT_THAT(refusal_with(R"("line":6)", R"("line":-6)"), HasSubstr(R"(number 2, "line")"));
  EXPECT_THAT(refusal_with(R"("name":"mean")", R"("nom":"mean")"),
              HasSubstr(R"("name" is missing)"));
  EXPECT_THAT(refusal_with(R"("killed_by":[1])", R"("killed_by":[9])"), HasSubstr("killed_by"));
  EXPECT_THAT(refusal_with(R"("variable":1)", R"("variable":9)"), HasSubstr("variable's index"));
  EXPECT_THAT(refusal_with(R"("count":1)", R"("count":0)"), HasSubstr("shard"));
  EXPECT_THAT(refusal_with(R"("functions":[)", R"("functions":[3,)"), HasSubstr("list of objects"));
  EXPECT_THAT(refusal_with("0.97", "1e999"), HasSubstr("too large"));
  EXPECT_EQ(refusal_with(R"("name":"mean")", R"("name":"mean","later":{"a":[]})"), "");
}

} // namespace
} // namespace metarel::testing
