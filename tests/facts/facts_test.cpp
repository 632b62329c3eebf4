#include "facts/domains/aspect.h"
#include "facts/view.h"
#include "tests/graph/compiled.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace metarel::testing {
namespace {

using facts::Aspect;
using ::testing::IsSupersetOf;

/// The target is the parameters `x` and `y`, which are swapped. All others stay as they are.
ProgramGraph view_of(const Extracted& function) {
  const Signature& signature = function.signature;
  Target target{.of = signature.data_outputs().at(0)};
  for (const char* name : {"x", "y"}) {
    if (const std::optional<VariableId> id = signature.find(name)) {
      target.on.push_back(*id);
    }
  }
  if (target.on.size() == 2) {
    target.swaps = {{target.on[0], target.on[1]}};
  }
  return facts::view_from(function.graph, signature, target);
}

std::vector<std::string> words_for(const Node& node, std::optional<Aspect> aspect = {}) {
  std::vector<std::string> words;
  for (const Fact fact : node.facts) {
    if (!aspect || fact.aspect == static_cast<std::uint16_t>(*aspect)) {
      words.push_back(facts::describe(fact));
    }
  }
  return words;
}

struct Case {
  std::string definition;
  std::string fact;
};

Case scalar(const std::string& value, const std::string& fact) {
  return {"double F(double x) { return " + value + "; }", fact};
}
Case pair(const std::string& value, const std::string& fact) {
  return {"double F(double x, double y) { return " + value + "; }", fact};
}
Case reduction(const std::string& body, const std::string& fact) {
  return {"double F(const double *x, int n) { double s = 0, t = 0; " + body + " }", fact};
}
Case transform(const std::string& body, const std::string& fact) {
  return {"void F(const double *x, int n, double *out) { double s = 0; " + body + " }", fact};
}

void expect_facts(Aspect aspect, const std::vector<Case>& cases) {
  std::string source = "#define EACH for (int i = 0; i < n; i++)\n";
  for (std::size_t index = 0; index < cases.size(); ++index) {
    source += fmt::format("#undef F\n#define F f{}\n{}\n", index, cases[index].definition);
  }
  const Compiled compiled = Compiled::from_text(source);
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const ProgramGraph view = view_of(compiled[fmt::format("f{}", index)]);
    EXPECT_EQ(words_for(view.nodes[*view.focus], aspect), std::vector{cases[index].fact})
        << cases[index].definition;
  }
}

TEST(Facts, DegreeUnderScaling) {
  expect_facts(Aspect::degree,
               {reduction("EACH s += x[i] * x[i]; return s;", "scales with degree 2"),
                reduction("EACH s += x[i] * x[i]; return sqrt(s);", "scales with degree 1"),
                reduction("EACH s += log(x[i]); return exp(s / n);", "scales with degree 1"),
                reduction("EACH s += log(x[i]); return s;", "moves with the logarithm of a scale"),
                reduction("EACH s += x[i] > 0; return s;", "is unchanged by scaling"),
                reduction("EACH s += x[i] > 1; return s;", "has no degree under scaling"),
                pair("x == 0 && y == 0 ? 0 : x / hypot(x, y)", "is unchanged by scaling"),
                scalar("1 / x", "scales with a negative degree"),
                scalar("x > 1000 ? 1000 : x", "has no degree under scaling")});
}

TEST(Facts, ResponseToAShift) {
  expect_facts(
      Aspect::shift,
      {reduction("EACH s += x[i]; return s / n;", "follows a shift"),
       reduction("EACH s += x[i]; return s / (n - 1);", "rises in proportion to a shift"),
       reduction("EACH s += x[i], t += x[i] * x[i]; return t - s * s / n;",
                 "is unchanged by a shift"),
       reduction("EACH s += exp(x[i]); return log(s);", "follows a shift"),
       reduction("EACH s = fmax(s, x[i]); return s;", "responds unevenly to a shift"),
       reduction("s = x[0]; EACH s = 0.9 * s + 0.1 * x[i]; return s;", "follows a shift"),
       transform("EACH s += out[i] = exp(x[i]); EACH out[i] /= s;", "is unchanged by a shift"),
       transform("out[0] = x[0]; for (int i = 1; i < n; i++) out[i] = x[i] - x[i - 1];",
                 "rises in proportion to a shift"),
       {"double F(const double *x, const double *w, int n) { double s = 0, t = 0;"
        "EACH s += w[i] * x[i], t += w[i]; return s / t; }",
        "follows a shift"},
       {"double F(const double x[3]) { static const double w[] = {0.25, 0.5, 0.25}; double s = 0;"
        "for (int i = 0; i < 3; i++) s += w[i] * x[i]; return s; }",
        "follows a shift"}});
}

TEST(Facts, Parity) {
  expect_facts(Aspect::negation,
               {scalar("x * sin(x)", "is unchanged by negation"),
                scalar("(exp(x) - exp(-x)) / 2", "is negated by negation"),
                scalar("x > 1 ? x - 1 : x < -1 ? x + 1 : 0", "is negated by negation"),
                scalar("fmin(fmax(x, -2), 2)", "is negated by negation"),
                scalar("fmin(fmax(x, -1), 2)", "has no symmetry under negation"),
                scalar("x < 0 ? -1 : 1", "is negated, but for ties, by negation"),
                scalar("floor(x)", "has no symmetry under negation"),
                {"float F(float x) { int bits; memcpy(&bits, &x, 4); bits &= 0x7fffffff;"
                 "memcpy(&x, &bits, 4); return x; }",
                 "is unchanged by negation"},
                reduction("s = t = x[0]; EACH { if (x[i] < s) s = x[i]; else if (x[i] > t) t = "
                          "x[i]; } return t - s;",
                          "is unchanged by negation")});
}

TEST(Facts, Linearity) {
  expect_facts(Aspect::linearity,
               {transform("EACH out[i] = s += x[i];", "is linear"),
                reduction("EACH s = 3 * s + x[i]; return s;", "is linear"),
                reduction("s = t = x[0]; EACH s = fmin(s, x[i]), t = fmax(t, x[i]); return s + t;",
                          "is not linear"),
                scalar("2 * x + 1", "is not linear")});
}

TEST(Facts, Swap) {
  expect_facts(
      Aspect::swap,
      {pair("x > y ? x - y : y - x", "is unchanged by a swap"),
       pair("log(x / y)", "is negated by a swap"),
       pair("x < y ? -1 : x > y", "is negated by a swap"),
       pair("x + 2 * y", "has no symmetry under a swap"),
       {"double F(double x, double c, double y) { return fmax(fmin(x, c), fmin(fmax(x, c), y)); }",
        "is unchanged by a swap"}});
}

TEST(Facts, Inversion) {
  expect_facts(Aspect::inversion,
               {reduction("s = 1; EACH s *= x[i]; return s;", "is inverted by inversion"),
                scalar("fmax(x, 0)", "is inverted by inversion"),
                scalar("x + 1", "has no symmetry under inversion")});
}

TEST(Facts, Sign) {
  expect_facts(Aspect::sign,
               {reduction("EACH s += (x[i] - 3) * (x[i] - 3); return s;", "is never negative"),
                scalar("1 / (1 + exp(-x))", "lies between 0 and 1"),
                scalar("-fabs(x)", "is never positive"),
                scalar("x * x - 1", "may have either sign")});
}

TEST(Facts, TrendFromOneUpwards) {
  const std::string when = " as the input is scaled up";
  expect_facts(Aspect::scale_trend,
               {reduction("EACH s += x[i] * log(x[i]); return s;", "never falls" + when),
                reduction("EACH s += x[i] < 5; return s;", "never rises" + when),
                scalar("x / (1 + fabs(x))", "never falls" + when),
                scalar("x + 1 / x", "probably never falls" + when),
                scalar("x + 9 / x", "may rise or fall" + when),
                scalar("sin(x)", "may rise or fall" + when),
                {"double F(double x, double a) { return a * x; }",
                 "never falls, if the other data is positive," + when}});
}

TEST(Facts, TrendAsAnElementIsAppended) {
  const std::string when = " as an element is appended";
  expect_facts(Aspect::append_trend,
               {reduction("EACH s += x[i]; return s;", "never falls" + when),
                reduction("EACH s += x[i] - 2; return s;", "may rise or fall" + when),
                reduction("EACH s += x[i]; return s / n;", "may rise or fall" + when),
                reduction("s = x[0]; EACH s = fmin(s, x[i]); return s;", "never rises" + when)});
}

TEST(Facts, DependenceOnOrder) {
  expect_facts(
      Aspect::order,
      {reduction("EACH s += x[i]; EACH t += fabs(x[i] - s / n); return t;",
                 "ignores the order of the elements"),
       reduction("EACH for (int j = 0; j < i; j++) s += fabs(x[i] - x[j]); return s;",
                 "ignores the order of the elements"),
       reduction("EACH for (int j = 0; j < i; j++) s += x[i] < x[j]; return s;",
                 "depends on the positions of the elements"),
       reduction("EACH s += i * x[i]; return s;", "depends on the positions of the elements"),
       reduction("for (int i = 1; i < n; i++) s += x[i]; return s;",
                 "combines only some of the elements"),
       reduction("for (int i = 1; i < n; i++) s += fabs(x[i] - x[i - 1]); return s;",
                 "depends on neighbouring elements"),
       reduction("int i = 0; while (i < n && x[i] < 3) i++; return i;",
                 "depends on the positions of the elements"),
       transform("EACH s += x[i]; EACH out[i] = x[i] / s;", "follows the order of the elements"),
       transform("EACH out[i] = x[n - 1 - i];", "depends on the positions of the elements"),
       transform("EACH out[i] = s += x[i];", "depends on a running total of the elements")});
}

TEST(Facts, DependenceOnTheOrderOfRowsAndColumns) {
  const std::string row_sums =
      "void F(const double *x, int rows, int cols, double *out) { for (int r = 0; r < rows; r++) {"
      "double s = 0; for (int c = 0; c < cols; c++) s += x[r * cols + c]; out[r] = s; } }";
  expect_facts(Aspect::row_order, {{row_sums, "follows the order of the rows"}});
  expect_facts(Aspect::column_order, {{row_sums, "ignores the order of the columns"}});
}

TEST(Facts, Reversal) {
  expect_facts(
      Aspect::reversal,
      {reduction("for (int i = 1; i < n; i++) s += fabs(x[i] - x[i - 1]); return s;",
                 "is unchanged by reversal"),
       reduction("for (int i = 1; i < n; i++) s += x[i] > x[i - 1]; return s;",
                 "has no symmetry under reversal"),
       reduction("EACH s += (2 * i - n + 1) * x[i]; return s;", "is negated by reversal")});
}

TEST(Facts, Concatenation) {
  expect_facts(
      Aspect::growth,
      {reduction("EACH s += fabs(x[i]); return 2 * s;", "adds up over the parts of an array"),
       reduction("EACH s += x[i]; return fabs(s);", "doubles with the array"),
       reduction("EACH s += x[i] * x[i]; return sqrt(s / n);",
                 "is unchanged by repeating the array"),
       reduction("s = 1; EACH s *= x[i]; return pow(s, 1.0 / n);",
                 "is unchanged by repeating the array"),
       reduction("EACH s += x[i]; return s / (n - 1);",
                 "is nearly unchanged by repeating the array")});
}

TEST(Facts, Projection) {
  expect_facts(
      Aspect::projection,
      {scalar("fmin(fabs(x), 3)", "bounds, rounds or sorts its input"),
       scalar("round(x * 4) / 4", "rounds its input in other units"),
       scalar("x - floor(x)", "wraps its input around"), scalar("x * x", "computes new values"),
       transform("EACH s += x[i]; EACH out[i] = x[i] - s / n;", "normalises its input"),
       transform("EACH s += x[i]; EACH out[i] = x[i] - s;", "shifts or scales its input")});
}

void expect_in_all_styles(const std::string& fixture, const std::vector<std::string>& expected) {
  const Compiled compiled(METAREL_SOURCE_DIR "/tests/facts/fixtures/" + fixture);
  ASSERT_GE(compiled.names().size(), 8);
  for (const std::string& name : compiled.names()) {
    const ProgramGraph view = view_of(compiled[name]);
    EXPECT_THAT(words_for(view.nodes[*view.focus]), IsSupersetOf(expected)) << name;
  }
}

TEST(Styles, AllMeansHaveTheSameFacts) {
  expect_in_all_styles("means.c",
                       {"follows a shift", "scales with degree 1", "is linear",
                        "ignores the order of the elements", "is unchanged by repeating the array",
                        "never rises as the input is inverted"});
}

TEST(Styles, AllMaximaHaveTheSameFacts) {
  expect_in_all_styles("maxima.c",
                       {"follows a shift", "scales with degree 1", "has no symmetry under negation",
                        "ignores the order of the elements", "is unchanged by repeating the array",
                        "never falls as an element is appended"});
}

TEST(View, KeepsWhatTheOutputNeedsAndMarksWhatTheTargetReaches) {
  const ProgramGraph view =
      view_of(Compiled::from_text("void f(double x, double a, double *first, double *second) {"
                                  "*first = x * x + exp(a); *second = log(x); }")["f"]);
  const auto node = [&](Operation operation) {
    return std::ranges::find(view.nodes, operation, &Node::operation);
  };
  EXPECT_EQ(node(Operation::logarithm), view.nodes.end());
  EXPECT_EQ(node(Operation::exponential)->role, NodeRole::data);
  EXPECT_TRUE(node(Operation::exponential)->facts.empty());
  EXPECT_EQ(node(Operation::multiply)->role, NodeRole::target);
  EXPECT_THAT(words_for(*node(Operation::multiply)), ::testing::Contains("scales with degree 2"));
}

TEST(View, CopesWithHugeAndUnstructuredFunctions) {
  std::string chained;
  std::string looped;
  std::string nested;
  for (int step = 0; step < 40; ++step) {
    for (int repeat = 0; repeat < 10; ++repeat) {
      chained += fmt::format("if (s < x[{0}]) s = s * {0}.5 + sin(x[{1}]);", step, repeat);
    }
    looped += "for (int i = 0; i < n; i++) s += s * x[i];";
    nested += "for (int i = 0; i < n; i++) ";
  }
  for (const std::string& body :
       {chained, looped, nested + "s += s * x[i];",
        std::string(
            "int i = 0; if (n & 1) goto b; a: s += x[i++]; b: s *= x[i++]; if (i < n) goto a;")}) {
    const ProgramGraph view = view_of(Compiled::from_text(
        "double f(const double *x, int n) { double s = 1;" + body + "return s; }")["f"]);
    EXPECT_THAT(words_for(view.nodes[*view.focus]), ::testing::Contains("is not linear"));
  }
}

TEST(Describe, NamesAFactOfAnotherRelease) {
  EXPECT_EQ(facts::describe({999, 1}), "has the unknown fact 999.1");
}

} // namespace
} // namespace metarel::testing
