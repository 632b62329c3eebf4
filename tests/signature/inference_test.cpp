#include "config/config.h"
#include "core/error.h"
#include "tests/signature/source.h"
#include "tests/signature/summary.h"
#include "tests/support/scratch_folder.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace metarel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Shapes : public ::testing::TestWithParam<const char*> {};

TEST_P(Shapes, AreAsTheCommentAboveEachFunctionSays) {
  const Source source(std::filesystem::path(METAREL_SOURCE_DIR "/tests/signature/fixtures") /
                      GetParam());
  ASSERT_GE(source.functions().size(), 10U);
  for (const Function& function : source.functions()) {
    EXPECT_EQ(summary_of(source.infer(function)), function.comment) << function.name;
  }
}

INSTANTIATE_TEST_SUITE_P(Fixtures, Shapes,
                         ::testing::Values("algorithms.c", "arrays.c", "faults.c", "matrices.c",
                                           "modern.cpp", "strides.c", "structs.c"));

TEST(Declarations, MayBeOldStyleOrComeFromAHeader) {
  ScratchFolder folder;
  folder.write("types.h", "enum { SIDES = 5 };\ntypedef double ring[SIDES];\n");
  const Source source(folder.write("old.c", R"(#include "types.h"
double from_header(ring r) { return r[0] * r[1]; }
double old_style(v, k)
  float v[4];
  float k;
{ return k * v[1]; })"));
  EXPECT_EQ(summary_of(source.infer("from_header")), "r[5] >return");
  const Function old_style = source.infer("old_style");
  EXPECT_EQ(summary_of(old_style), "v[4] k >return");
  EXPECT_EQ(old_style.signature.variables.at(1).type, NumberType::float32);
}

TEST(Declarations, GiveSizesHoweverTheyAreSpelled) {
  ScratchFolder folder;
  const Source source(folder.write("sizes.cpp", R"(constexpr int sides = 2;
#define FIRST(name, count) double name(const double v[count]) { return v[0]; }
FIRST(from_macro, 3)
double computed(const double v[2 * sides + 1]) { return v[0]; }
template <int N> double counted(const double v[N]) { return v[0]; }
template double counted<6>(const double*);)"));
  EXPECT_EQ(summary_of(source.infer("from_macro")), "v[3] >return");
  EXPECT_EQ(summary_of(source.infer("computed")), "v[5] >return");
  EXPECT_EQ(summary_of(source.infer("counted<6>")), "v[6] >return");
}

TEST(Types, AreSeenThroughTypedefs) {
  const Source source(METAREL_SOURCE_DIR "/tests/signature/fixtures/arrays.c");
  const Signature wide = source.infer("through_typedefs").signature;
  EXPECT_EQ(wide.variables.at(0).type, NumberType::long_double);
  EXPECT_EQ(wide.parameters.at(0).type, "const long double*");
  const Signature narrow = source.infer("bytes").signature;
  EXPECT_EQ(narrow.variables.at(0).type, NumberType::uint8);
  EXPECT_EQ(narrow.variables.at(1).type, NumberType::uint16);
}

TEST(Inference, EndsOnDeepCallsAndHugeFunctions) {
  std::string text = "double f0(const double* x, int n) { return x[n - 1]; }\n";
  for (int level = 1; level <= 60; ++level) {
    text +=
        fmt::format("double f{0}(const double* x, int n) {{ return f{1}(x, n) * f{1}(x, n); }}\n",
                    level, level - 1);
  }
  text += "double branchy(const double* x, int n) { int k = 0;\n";
  for (int branch = 0; branch < 1000; ++branch) {
    text += fmt::format("if (x[k % n] > {0}) k += {0};\n", branch);
  }
  ScratchFolder folder;
  const Source source(folder.write("large.c", text + "return k; }"));
  EXPECT_EQ(summary_of(source.infer("f60")), "x[n] n=length >return");
  EXPECT_EQ(summary_of(source.infer("branchy")), "x[n] n=length >return");
}

class Settings : public ::testing::Test {
protected:
  [[nodiscard]] std::string with(const std::string& name, const std::string& lines) const {
    return summary_of(source.infer(name, fmt::format("[function.{}.parameters]\n{}", name, lines)));
  }
  /// The lines for metarel.toml that end the reason.
  [[nodiscard]] std::string advice_for(const std::string& name) const {
    const std::string remedy = source.infer(name).obstacle.remedy;
    return remedy.substr(remedy.find("[function."));
  }

  ScratchFolder folder;
  Source source{folder.write("subjects.c", R"(
void hidden(const void*, void*, int, int);
double sum(const double* x, int n, int k) { double s = k; while (n--) s += x[n]; return s; }
void opaque(const void* in, void* out, int a, int b) { hidden(in, out, a, b); }
double untyped(const void* p, int n) { hidden(p, 0, n, 0); return n; }
double until_zero(const double* x) { double s = 0; while (*x) s += *x++; return s; }
double notified(double x, void (*tell)(double)) { if (tell) tell(x); return 2 * x; }
struct options { double gain, bias; int rounds; };
double tuned(double x, const struct options* o) { return o->gain * x + o->bias + o->rounds; }
struct item { double value; int count; };
double mixed(const struct item* p, double k) { return k * p[0].value * p[1].value; }
double variadic(double x, ...) { return x; }
int flag_only(_Bool b) { return !b; }
void silent(double x) {}
)")};
};

TEST_F(Settings, StateRangesValuesAndOrder) {
  EXPECT_EQ(with("sum", "x = { range = [0, 1], sorted = true }\nk = { value = 3 }"),
            "x[n](0..1)=sorted n=length k{3} >return");
  EXPECT_EQ(with("sum", "k = { values = [1, 2] }"), "x[n] n=length k=mode{1,2} >return");
  EXPECT_EQ(with("tuned", "o.gain = { value = 1.5 }"), "x o.gain{1.5} o.bias o.rounds >return");
  EXPECT_EQ(source.infer("sum", "[function.\"s*\"]\ntolerance = 0.25").signature.tolerance, 0.25);
}

TEST_F(Settings, StateRolesLengthsAndDirections) {
  EXPECT_EQ(with("sum", R"(x = { length = "2*n + 1" })"), "x[2*n+1] n=length k >return");
  EXPECT_EQ(with("sum", R"(k = { role = "position" })"), "x[n] n=length k=position<n >return");
  EXPECT_EQ(with("opaque", R"(in = { type = "float", length = "a", stride = "b" }
                              out = { type = "int", direction = "out", length = "(a + 1)/2" })"),
            "in[a:b] >out[(a+1)/2] a=length b=stride");
  EXPECT_EQ(with("opaque", R"(in = { type = "float", rows = "a", columns = "b" }
                              out = { type = "float", direction = "out", length = "b" })"),
            "in[a][b] >out[b] a=length b=length");
}

TEST_F(Settings, ThatCannotApplyAreErrorsWithTheirLine) {
  const auto refuses = [&](const std::string& line, const std::string& why) {
    EXPECT_THAT([&] { return with("sum", line); },
                ThrowsMessage<UserError>(AllOf(HasSubstr("metarel.toml:2"), HasSubstr(why))));
  };
  refuses(R"(x = { length = "nn" })", "there is no `nn`");
  refuses(R"(x = { length = "n * k" })", "cannot multiply two parameters");
  refuses(R"(x = { length = "n +" })", "cannot read the size");
  refuses(R"(x = { length = "n / 0" })", "cannot read the size");
  refuses(R"(x = { role = "stride" })", "only a single integer");
  refuses(R"(k = { direction = "out" })", "passed by value");
  refuses(R"(k = { value = 0.5 })", "not a value of int");
  refuses(R"(k = { sorted = true })", "only an array");
}

TEST_F(Settings, ThatAReasonShowsMakeTheFunctionRunnable) {
  for (const std::string name : {"untyped", "until_zero", "notified", "flag_only"}) {
    EXPECT_NE(source.infer(name).status, Status::ok) << name;
    const Function mended = source.infer(name, advice_for(name));
    EXPECT_EQ(mended.status, Status::ok) << advice_for(name) << "\n" << summary_of(mended);
  }
}

TEST_F(Settings, ForSkippingAreShownWhereNothingElseHelps) {
  for (const std::string name : {"mixed", "variadic", "silent"}) {
    EXPECT_EQ(source.infer(name).status, name == "silent" ? Status::skipped : Status::not_run);
    const auto sections = config::parse_config(advice_for(name), "metarel.toml").sections;
    ASSERT_EQ(sections.size(), 1U);
    EXPECT_EQ(sections[0].pattern, name);
    EXPECT_EQ(sections[0].skip, true);
  }
}

TEST(Methods, AreFunctionsOfWhatMakesTheirObject) {
  const std::string text = R"(namespace dsp { struct Filter {
  Filter() : gain(2) {}
  virtual double apply(const double (&taps)[2], double x) const { return gain * x * taps[1]; }
  double gain;
}; }
)";
  ScratchFolder folder;
  const Source source(folder.write("filter.cpp", text));
  EXPECT_EQ(summary_of(source.infer("dsp::Filter::apply")), "gain taps[2] x >return");
}

} // namespace
} // namespace metarel::testing
