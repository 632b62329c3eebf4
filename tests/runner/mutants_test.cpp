#include "core/files.h"
#include "tests/runner/sandboxed.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cfloat>
#include <set>

namespace metarel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;
using enum MutationOperator;

const Compiled::Options with_mutants{.program = {.mutants = true}};

std::vector<std::string> descriptions(const Callable& callable) {
  std::vector<std::string> all;
  for (const Mutant& mutant : callable.mutants()) {
    all.push_back(mutant.description);
  }
  return all;
}

/// Switches on the first mutant with that description, from `line` on.
const Mutant& switch_on(Subject& f, const std::string& description, unsigned line = 0) {
  const auto mutants = f.callable->mutants();
  const auto found = std::ranges::find_if(mutants, [&](const Mutant& mutant) {
    return mutant.description == description && mutant.location.line >= line;
  });
  if (found == mutants.end()) {
    throw std::runtime_error(description + " is not among " +
                             ::testing::PrintToString(descriptions(*f.callable)));
  }
  f.callable->switch_to(found - mutants.begin());
  return *found;
}

struct Expected {
  std::string body;
  MutationOperator mutation;
  std::string description;
  /// The source from the mutant's column on starts with this.
  std::string token;
  std::string replacement;
  /// For x = 3.
  Number original;
  Number mutated;
};

void expect_mutants(const std::string& file, const std::string& preamble,
                    const std::vector<Expected>& cases,
                    const Compiled::Options& options = with_mutants) {
  std::vector<std::string> lines;
  std::string source = preamble;
  for (const Expected& each : cases) {
    lines.push_back(fmt::format("double f{}(double x) {{ {} }}", lines.size(), each.body));
    source += "\n" + lines.back();
  }
  const auto first_line = static_cast<unsigned>(std::ranges::count(preamble, '\n')) + 2;
  Compiled code(file, source, options);
  for (unsigned at = 0; at < cases.size(); ++at) {
    SCOPED_TRACE(cases[at].body);
    code.with(fmt::format("f{}", at), [&](Subject& f) {
      const Mutant& mutant = switch_on(f, cases[at].description, first_line);
      EXPECT_EQ(mutant.mutation, cases[at].mutation);
      EXPECT_EQ(mutant.replacement, cases[at].replacement);
      EXPECT_EQ(mutant.location.file, f.function->location.file);
      EXPECT_EQ(mutant.location.line, first_line + at);
      EXPECT_THAT(lines[at].substr(mutant.location.column - 1),
                  ::testing::StartsWith(cases[at].token));
      EXPECT_EQ(f(3), cases[at].mutated);
      f.callable->switch_to(std::nullopt);
      EXPECT_EQ(f(3), cases[at].original);
    });
  }
}

TEST(Mutants, EachOperatorChangesItsToken) {
  const std::string sum = "double s = 0; for (int i = 1; i < x + 2; i++) s += i; return s;";
  const std::string up = "int s = 0, n = x; for (int i = 1; i < n; i++) s += i; return s;";
  const std::string down = "int s = 0; for (int i = x; i >= 2; i--) s += i; return s;";
  expect_mutants(
      "all.c",
      "#include <math.h>\n#include <stdlib.h>\n#include <string.h>\n"
      "static void twice(double* p) { *p *= 2; }",
      {{"return x + 2;", arithmetic_replaced, "replace + with -", "+", "-", 5, 1},
       {"return x / 2;", arithmetic_replaced, "replace / with *", "/", "*", 1.5, 6},
       {"return (int)x % 2 + 4;", arithmetic_replaced, "replace + with -", "+", "-", 5, -3},
       {"return (int)x * 2;", arithmetic_replaced, "replace * with /", "*", "/", 6, 1},
       {sum, arithmetic_replaced, "replace += with -=", "+=", "-=", 10, -10},
       {"int k = x; k--; return k;", arithmetic_replaced, "replace -- with ++", "--", "++", 2, 4},
       {"return x < 4;", comparison_reversed, "replace < with >", "<", ">", 1, 0},
       {"return x == 3;", comparison_reversed, "replace == with !=", "==", "!=", 1, 0},
       {"return x > 3;", comparison_moved, "replace > with >=", ">", ">=", 0, 1},
       {up, loop_start_moved, "start i at 2 instead of 1", "1;", "2", 3, 2},
       {down, loop_start_moved, "start i one lower", "= x", "= -1 +", 5, 2},
       {up, loop_bound_moved, "end the loop later: replace < with <=", "<", "<=", 3, 6},
       {up, loop_bound_moved, "end the loop earlier: add 1 to the left of <", "<", "+ 1 <", 3, 1},
       {down, loop_bound_moved, "end the loop earlier: replace >= with >", ">=", ">", 5, 3},
       {down, loop_bound_moved, "end the loop later: add 1 to the left of >=", ">=", "+ 1 >=", 5,
        6},
       {"return 0.5 * x;", constant_changed, "replace 0.5 with 1.5", "0.5", "1.5", 1.5, 4.5},
       {"return x > 0 ? -2 : x;", constant_changed, "replace -2.0 with -1.0", "-2", "-1.0", -2, -1},
       {"return pow(x, 2);", constant_changed, "replace 2.0 with 3.0", "2)", "3.0", 9, 27},
       {"return -x;", negation_dropped, "drop the minus sign", "-", "", -3, 3},
       {"return -(int)x;", negation_dropped, "drop the minus sign", "-", "", -3, 3},
       {"return fabsf(1 - x);", absolute_value_dropped, "drop fabsf", "fabsf", "", 2, -2},
       {"return abs(1 - (int)x);", absolute_value_dropped, "drop abs", "abs", "", 2, -2},
       {"return fmax(x, 5);", min_max_exchanged, "replace fmax with fmin", "fmax", "fmin", 5, 3},
       {"x *= x; return x;", store_removed, "remove the assignment to x", "*=", "", 9, 3},
       {"double a[1] = {0}; a[0] = x; return *a;", store_removed, "remove the assignment to a[]",
        "= x", "", 3, 0},
       {"twice(&x); return x;", call_removed, "remove the call to twice", "twice", "", 6, 3},
       {"double y = x; memset(&y, 0, 8); return y;", call_removed, "remove the call to memset",
        "memset", "", 0, 3}});
}

TEST(Mutants, CallsOfTheStandardLibraryAreMutatedWhereTheyAreMade) {
  const std::string list = "std::vector<double> v{x, 1, 2}; ";
  expect_mutants(
      "all.cpp", "#include <algorithm>\n#include <cmath>\n#include <vector>",
      {{list + "return std::max(v[0], v[1]);", min_max_exchanged, "replace max with min", "max",
        "min", 3, 1},
       {list + "return std::abs(-x);", absolute_value_dropped, "drop abs", "abs", "", 3, -3},
       {list + "std::sort(v.begin(), v.end()); return v[0];", call_removed,
        "remove the call to sort", "std::sort", "", 1, 3},
       {list + "return v[0];", constant_changed, "replace 0 with 1", "0]", "1", 3, 1}});
}

TEST(Mutants, AFusedMultiplyAddCountsAsBothOperations) {
  const std::string fused = "_Pragma(\"clang fp contract(on)\") ";
  expect_mutants(
      "fused.c", "",
      {{fused + "return x * x - x;", arithmetic_replaced, "replace - with +", "-", "+", 6, 12},
       {fused + "return x - x * x;", arithmetic_replaced, "replace * with /", "", "/", -6, 2}});
}

TEST(Mutants, NoneAreMadeOfPlumbingAssertionsOrSystemHeaders) {
  Compiled code("plain.cpp", R"(#include <cassert>
#include <numeric>
#include <vector>
double total(const std::vector<double>& v) {
  assert(v.size() < 1000);
  std::vector<double> copy(v);
  double last[2], seen;
  for (double& place : last) { (void)place; }
  for (double item : copy) { (void)item; }
  (void)(&last[v.empty()] - last);
  if (!v.data()) { return seen; }
  return std::accumulate(v.begin(), v.end(), double{v.front()});
})",
                with_mutants);
  code.with("total", [](Subject& f) { EXPECT_THAT(descriptions(*f.callable), IsEmpty()); });
}

TEST(Mutants, HelpersAreMutatedForTheirCallersAlone) {
  Compiled code("helpers.cpp", R"(#define SQUARE(a) ((a) * (a))
template <class T> static T flip(T a) { return -a; }
double both(double x) { return flip(x) / flip(float(x)); }
double square(double x) { return SQUARE(x + x); })",
                with_mutants);
  code.with("both", [](Subject& f) {
    EXPECT_THAT(descriptions(*f.callable), ElementsAre("replace / with *", "drop the minus sign"));
    switch_on(f, "drop the minus sign");
    EXPECT_EQ(f(3), 1) << "both instantiations change, as they would in the source";
  });
  code.with("square", [](Subject& f) {
    EXPECT_THAT(descriptions(*f.callable),
                UnorderedElementsAre("replace + with -", "replace * with /"));
  });
}

TEST(Mutants, AnUnsignedCounterDoesNotStartBelowZero) {
  Compiled code("count.c", R"(#include <stddef.h>
double f(double x) { for (size_t i = 0; i < 3; i++) x += x; return x; })",
                with_mutants);
  code.with("f", [](Subject& f) {
    EXPECT_THAT(descriptions(*f.callable),
                ::testing::Contains(::testing::StartsWith("start i")).Times(1));
  });
}

TEST(Mutants, SwitchingResetsGlobalsAndTheHeap) {
  Compiled code("state.cpp", R"(#include <vector>
static std::vector<double> seen{10};
static int calls;
double f(double x) { seen.push_back(x); seen[0] += x; return seen[0] + seen.size() + ++calls; })",
                with_mutants);
  code.with("f", [](Subject& f) {
    EXPECT_EQ(f(1), 14);
    EXPECT_EQ(f(1), 17);
    for (MutantId mutant = 0; mutant < f.callable->mutants().size(); ++mutant) {
      f.callable->switch_to(mutant);
      f.call(1);
      f.callable->switch_to(std::nullopt);
      EXPECT_EQ(f(1), 14);
    }
  });
}

// The code generator refuses a module that fails LLVM's verifier.
TEST(Mutants, RealCodeCompilesWithEveryMutantAndRepair) {
  constexpr std::size_t sampled_one_in = 12;
  std::set<std::filesystem::path> files;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(METAREL_SOURCE_DIR "/datasets/written")) {
    if (entry.path().extension() == ".c" || entry.path().extension() == ".cpp") {
      files.insert(entry.path());
    }
  }
  ASSERT_GE(files.size(), sampled_one_in);
  for (std::size_t index = 0; const std::filesystem::path& file : files) {
    if (index++ % sampled_one_in != 0) {
      continue;
    }
    Compiled code(file.filename(), read_file(file));
    code.in_sandbox([&](runner::Sandbox& sandbox) {
      std::size_t mutants = 0;
      for (const Function& function : code.functions()) {
        if (function.status != Status::ok) {
          continue;
        }
        const Callable* const callable = sandbox.open_with_repairs(function);
        ASSERT_NE(callable, nullptr) << function.name;
        mutants += callable->mutants().size();
        for (const Mutant& mutant : callable->mutants()) {
          EXPECT_EQ(mutant.location.file, function.location.file);
          EXPECT_GT(mutant.location.line * mutant.location.column, 0U) << mutant.description;
        }
      }
      EXPECT_GT(mutants, code.functions().size()) << file;
    });
  }
}

void with_repairs(Compiled& code, const std::function<void(Subject&)>& body) {
  code.in_sandbox([&](runner::Sandbox& sandbox) {
    EXPECT_THAT(sandbox.open(code.function("f")).mutants(), IsEmpty());
    Subject f{&code.function("f"), sandbox.open_with_repairs(code.function("f")), {}};
    ASSERT_NE(f.callable, nullptr);
    std::set<std::pair<Location, std::string>> distinct;
    for (const Mutant& mutant : f.callable->mutants()) {
      EXPECT_TRUE(distinct.emplace(mutant.location, mutant.description).second);
    }
    body(f);
  });
}

TEST(Repairs, MoveAnIndex) {
  Compiled code("middle.c", R"(double f(const double* x, int n) {
  double upper = x[n / 2];
  return (upper + x[n / 2]) / 2;
})");
  with_repairs(code, [](Subject& f) {
    EXPECT_EQ(switch_on(f, "subtract 1 from the index of x", 3).mutation, index_moved);
    EXPECT_EQ(f({{"x", {1, 2, 4, 8}}, {"n", 4}}), 3);
  });
}

TEST(Repairs, ReplaceALimit) {
  Compiled code("peak.cpp", R"(#include <limits>
double f(double x) { double peak = std::numeric_limits<double>::min(); return x > peak ? x : peak; })");
  with_repairs(code, [](Subject& f) {
    EXPECT_EQ(f(-3), DBL_MIN);
    EXPECT_EQ(switch_on(f, "replace DBL_MIN with -DBL_MAX").mutation, constant_replaced);
    EXPECT_EQ(f(-3), -3);
  });
}

TEST(Repairs, ReplaceAVariableOnceOrInEveryIndexOfAnArray) {
  Compiled code("steps.c", R"(double f(double x) {
  const double u[4] = {1, 2, 3, 4}, v[4] = {x, 20, 30, 40};
  int i = 1, j = 2;
  { int hidden = 3; (void)hidden; }
  return u[i] + v[i] +
         v[i + 1];
})");
  with_repairs(code, [](Subject& f) {
    EXPECT_EQ(f(0), 52);
    EXPECT_EQ(switch_on(f, "replace i with j", 6).mutation, variable_replaced);
    EXPECT_EQ(f(0), 62);
    EXPECT_EQ(switch_on(f, "replace i with j in every index of v").location.line, 5U);
    EXPECT_EQ(f(0), 72);
    EXPECT_THAT(descriptions(*f.callable),
                ::testing::Not(::testing::Contains("replace i with hidden")));
  });
}

TEST(Mutants, ACallReachesThoseOnItsPathAndInCodeThatRunsOnce) {
  Compiled code("reach.c",
                "static double scale;\n"
                "double f(double x) {\n"
                "  if (!scale)\n"
                "    scale = 2.5;\n"
                "  if (x < 0)\n"
                "    return x * x * x * x + 7 * x + 3;\n"
                "  return scale * x;\n"
                "}\n",
                with_mutants);
  code.with("f", [](Subject& f) {
    EXPECT_EQ(f(2), 5);
    const std::vector<bool> reached = f.callable->mutants_reached_by([&] { f(2); });
    std::set<unsigned> lines;
    for (MutantId id = 0; id < reached.size(); ++id) {
      if (reached[id]) {
        lines.insert(f.callable->mutants()[id].location.line);
      }
    }
    EXPECT_THAT(lines, ::testing::IsSupersetOf({4U, 5U, 7U}));
    EXPECT_FALSE(lines.contains(6));
  });
}

TEST(Mutants, AHelperWorksAlikeWithAndWithoutItsSwitches) {
  Compiled code("bypass.cpp",
                "struct Big { double v[5]; };\n"
                "static Big step(Big b, int n) {\n"
                "  if (b.v[0] > 100) throw 1;\n"
                "  for (int i = 0; i < 5; i++) b.v[i] = 2 * b.v[i] + 3 * i - 1;\n"
                "  return n > 1 ? step(b, n - 1) : b;\n"
                "}\n"
                "double f(double x) {\n"
                "  try { return step({{x}}, 2).v[0] / 4; } catch (int) { return -1; }\n"
                "}\n",
                with_mutants);
  code.with("f", [](Subject& f) {
    ASSERT_GT(f.callable->mutants().size(), 20U);
    std::uint64_t steps = 0;
    std::ignore = f.callable->mutants_reached_by([&] { steps = f.call(3).steps; });
    EXPECT_EQ(f(3), 2.25);
    EXPECT_EQ(f.outcome.steps, steps);
    EXPECT_EQ(f(60), -1);
    switch_on(f, "replace / with *", 8);
    EXPECT_EQ(f(3), 36);
    switch_on(f, "replace - with +", 4);
    EXPECT_EQ(f(3), 3.75);
  });
}

} // namespace
} // namespace metarel::testing
