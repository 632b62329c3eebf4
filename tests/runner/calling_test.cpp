// Every way of passing numbers, from the source text to the values that come back.

#include "core/error.h"
#include "tests/runner/sandboxed.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>

namespace metarel::testing {
namespace {

using ::testing::ElementsAre;

struct Exchange {
  std::string function;
  std::map<std::string, Given> arguments;
  std::map<std::string, Numbers> results;
};

/// Each call is made twice, as the second reuses the first one's memory.
void expect_exchanges(Compiled& code, const std::vector<Exchange>& exchanges) {
  for (const Exchange& exchange : exchanges) {
    EXPECT_EQ(code.function(exchange.function).entry.empty(),
              ::testing::TestWithParam<bool>::GetParam())
        << exchange.function << ": a source's calls are compiled with it";
    code.with(exchange.function, [&](Subject& f) {
      for (int round = 0; round < 2; ++round) {
        f.call(exchange.arguments);
        for (const auto& [name, expected] : exchange.results) {
          EXPECT_EQ(f.output(name), expected) << name;
        }
      }
    });
  }
}

/// Whether the input is IR, whose types are declared again, rather than source.
class Calling : public ::testing::TestWithParam<bool> {
protected:
  static Compiled compiled(const std::string& file, const std::string& source,
                           const std::vector<std::string>& flags = {}) {
    return {file, source, {.flags = flags, .as_ir = GetParam()}};
  }
};

INSTANTIATE_TEST_SUITE_P(From, Calling, ::testing::Bool(),
                         [](const auto& way) { return way.param ? "Ir" : "Source"; });

TEST_P(Calling, EveryNumberTypeKeepsItsExtremes) {
  std::vector<NumberType> types;
  std::string source;
  for (int type = 0; type <= static_cast<int>(NumberType::bfloat16); ++type) {
    types.push_back(static_cast<NumberType>(type));
    source += fmt::format(R"({0} same{1}({0} x, double k) {{ return k > 0 ? 0 : x; }}
void copy{1}(const {0}* x, {0}* y, int n) {{ for (int i = 0; i < n; i++) y[i] = x[i]; }}
)",
                          name_of(types.back()), type);
  }
  Compiled code = compiled("types.cpp", source);
  for (const NumberType type : types) {
    SCOPED_TRACE(name_of(type));
    const Numbers extremes{lowest_of(type), 1 + epsilon_of(type), highest_of(type)};
    const auto index = static_cast<int>(type);
    code.with(fmt::format("same{}", index), [&](Subject& f) {
      for (const Number number : extremes) {
        EXPECT_EQ(f(number), number);
      }
    });
    expect_exchanges(code, {{fmt::format("copy{}", index),
                             {{"x", {extremes, 1}}, {"y", {0, 0, 0}}, {"n", 3}},
                             {{"y", extremes}}}});
  }
}

TEST_P(Calling, ArraysAndMatricesOfC) {
  Compiled code = compiled("arrays.c", R"(#include <stddef.h>
double many(int a, double b, long c, float d, short e, long double f, int g, int h, int i, int j) {
  return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j; }
void axpy(int n, double a, const double* x, int incx, double* y, int incy) {
  for (int i = 0; i < n; i++) y[i * incy] += a * x[i * incx]; }
double by_pointer(const int* n, const float* x) {
  double s = 0; for (int i = 0; i < *n; i++) s += x[i]; return s; }
long walk(const int* begin, const int* end) { long s = 0; while (begin != end) s += *begin++; return s; }
int extremes(const double* x, size_t n, double* low, double* high) {
  if (n == 0) return -1;
  *low = *high = x[0];
  for (size_t i = 1; i < n; i++) { if (x[i] < *low) *low = x[i]; if (x[i] > *high) *high = x[i]; }
  return 0; }
void turn(const float v[3], float out[3]) { out[0] = v[1]; out[1] = v[2]; out[2] = v[0]; }
void flip(const double a[2][3], double t[3][2]) {
  for (int i = 0; i < 2; i++) for (int j = 0; j < 3; j++) t[j][i] = a[i][j]; }
void row_sums(const double* a, int rows, int cols, int lda, double* sums) {
  for (int i = 0; i < rows; i++) { sums[i] = 0; for (int j = 0; j < cols; j++) sums[i] += a[i * lda + j]; } }
void add_row_number(double** a, int rows, int cols) {
  for (int i = 0; i < rows; i++) for (int j = 0; j < cols; j++) a[i][j] += i; })");
  const Given matrix{{1, 2, 3, 4, 5, 6}, 3};
  expect_exchanges(
      code,
      {{"many",
        {{"a", 1}, {"b", 1}, {"c", 1}, {"d", 1}, {"e", -1}, {"f", 1}, {"i", 10}, {"j", 100}},
        {{"return", {1101}}}},
       {"axpy",
        {{"n", 2}, {"a", 2}, {"x", {1, 2}}, {"incx", 3}, {"y", {10, 20}}, {"incy", 2}},
        {{"y", {12, 24}}}},
       {"by_pointer", {{"n", 2}, {"x", {1.5, 2}}}, {{"return", {3.5}}}},
       {"walk", {{"begin", {1, 2, 4}}}, {{"return", {7}}}},
       {"extremes", {{"x", {2, 9, -4}}, {"n", 3}}, {{"low", {-4}}, {"high", {9}}, {"return", {0}}}},
       {"turn", {{"v", {1, 2, 3}}, {"out", {0, 0, 0}}}, {{"out", {2, 3, 1}}}},
       {"flip", {{"a", matrix}, {"t", {Numbers(6), 2}}}, {{"t", {1, 4, 2, 5, 3, 6}}}},
       {"row_sums",
        {{"a", matrix}, {"rows", 2}, {"cols", 3}, {"lda", 5}, {"sums", {0, 0}}},
        {{"sums", {6, 15}}}},
       {"add_row_number", {{"a", matrix}, {"rows", 2}, {"cols", 3}}, {{"a", {1, 2, 3, 5, 6, 7}}}}});

  Signature& signature = code.function("row_sums").signature;
  signature.variables[*signature.find("a")].column_major = true;
  expect_exchanges(code,
                   {{"row_sums",
                     {{"a", matrix}, {"rows", 3}, {"cols", 2}, {"lda", 4}, {"sums", {0, 0, 0}}},
                     {{"sums", {5, 7, 9}}}}});
}

TEST_P(Calling, StructsInEveryClassOfTheAbi) {
  Compiled code = compiled("structs.c", R"(#include <stddef.h>
typedef struct { float x, y, z; } Three;
typedef struct { double x, y, z; } Large;
typedef struct { short count; double weight; } Mixed;
typedef struct { size_t size; double* data; } Series;
typedef struct { double val, err; } Result;
Three three(Three p, float k) { return (Three){k * p.y, k * p.z, k * p.x}; }
Large large(Large p, Large q) { return (Large){p.x - q.x, p.y - q.y, p.z - q.z}; }
Mixed mixed(Mixed m) { return (Mixed){m.count * 3, m.weight / 2}; }
void in_place(Three* p) { p->x += p->y * p->z; }
double total(const Series* s) { double t = 0; for (size_t i = 0; i < s->size; i++) t += s->data[i]; return t; }
double paired(const Series* a, const Series* b) {
  if (a->size != b->size) return -1;
  double t = 0; for (size_t i = 0; i < a->size; i++) t += a->data[i] * b->data[i]; return t; }
void doubled(Series s) { for (size_t i = 0; i < s.size; i++) s.data[i] *= 2; }
int halve(double x, Result* r) { r->val = x / 2; r->err = 0; return 0; }
double moment(const Large* p, int n) { double s = 0; for (int i = 0; i < n; i++) s += p[i].x * p[i].z; return s; })");
  expect_exchanges(
      code,
      {{"three", {{"p", {1, 2, 3}}, {"k", 2}}, {{"return", {4, 6, 2}}}},
       {"large", {{"p", {10, 20, 30}}, {"q", {1, 2, 3}}}, {{"return", {9, 18, 27}}}},
       {"mixed",
        {{"m.count", -2}, {"m.weight", 3}},
        {{"return.count", {-6}}, {"return.weight", {1.5}}}},
       {"in_place", {{"p", {1, 2, 3}}}, {{"p", {7, 2, 3}}}},
       {"total", {{"s.size", 3}, {"s.data", {1, 2, 4}}}, {{"return", {7}}}},
       {"paired", {{"a.size", 2}, {"a.data", {1, 2}}, {"b.data", {3, 4}}}, {{"return", {11}}}},
       {"doubled", {{"s.size", 2}, {"s.data", {1, 2}}}, {{"s.data", {2, 4}}}},
       {"halve", {{"x", 3}}, {{"r.val", {1.5}}}},
       {"moment", {{"p", {{1, 2, 3, 4, 5, 6}, 3}}, {"n", 2}}, {{"return", {27}}}}});
}

TEST_P(Calling, ContainersOfTheStandardLibrary) {
  Compiled code = compiled("containers.cpp", R"(#include <array>
#include <span>
#include <utility>
#include <vector>
using Row = std::vector<double>;
using Table = std::vector<Row>;
double by_reference(const Row& v) { return v.front() - v.back() + v.size(); }
Row by_value(Row v) { for (double& e : v) e = -e; return v; }
Row grown(Row v) { v.push_back(v[0]); return v; }
void shortened(std::vector<int>& v) { v[0] += v.back(); v.pop_back(); }
void filled(const Row& v, Row& out) { out.clear(); for (double e : v) out.push_back(2 * e); }
Table transposed(const Table& m) {
  Table t(m[0].size(), Row(m.size()));
  for (size_t i = 0; i < m.size(); i++) for (size_t j = 0; j < m[i].size(); j++) t[j][i] = m[i][j];
  return t; }
void rows_exchanged(Table& m) { m[0][0] += 1; std::swap(m.front(), m.back()); }
std::array<float, 3> turned(std::array<float, 3> a) { return {a[1], a[2], a[0]}; }
double spanned(std::span<const double> s) { return s.back() * s.size(); }
void scaled(std::span<float> s, float k) { for (float& e : s) e *= k; }
double fixed_span(std::span<const double, 2> s) { return s[0] - s[1]; }
std::pair<int, double> paired(const std::pair<double, int>& p) { return {p.second + 1, p.first / 2}; }
double between(Row::const_iterator first, Row::const_iterator last) {
  double s = 0; for (; first != last; ++first) s += *first; return s; }
void referred(const double& x, long double& y) { y += x; }
namespace geo { struct Maths { [[gnu::used]] static double half(double x) { return x / 2; } }; })",
                           {"-std=c++20"});
  const Given matrix{{1, 2, 3, 4, 5, 6}, 3};
  expect_exchanges(code, {{"by_reference", {{"v", {9, 2, 4}}}, {{"return", {8}}}},
                          {"by_value", {{"v", {1, 2}}}, {{"return", {-1, -2}}}},
                          {"grown", {{"v", {1, 2}}}, {{"return", {1, 2, 1}}}},
                          {"shortened", {{"v", {1, 2, 4}}}, {{"v", {5, 2}}}},
                          {"filled", {{"v", {1, 2, 3}}}, {{"out", {2, 4, 6}}}},
                          {"transposed", {{"m", matrix}}, {{"return", {1, 4, 2, 5, 3, 6}}}},
                          {"rows_exchanged", {{"m", matrix}}, {{"m", {4, 5, 6, 2, 2, 3}}}},
                          {"turned", {{"a", {1, 2, 3}}}, {{"return", {2, 3, 1}}}},
                          {"spanned", {{"s", {1, 2, 5}}}, {{"return", {15}}}},
                          {"scaled", {{"s", {1, 2}}, {"k", 3}}, {{"s", {3, 6}}}},
                          {"fixed_span", {{"s", {7, 2}}}, {{"return", {5}}}},
                          {"paired",
                           {{"p.first", 3}, {"p.second", 4}},
                           {{"return.first", {5}}, {"return.second", {1.5}}}},
                          {"between", {{"first", {1, 2, 4}}}, {{"return", {7}}}},
                          {"referred", {{"x", 1}, {"y", 0x1p63L}}, {{"y", {0x1p63L + 1}}}},
                          {"geo::Maths::half", {{"x", 3}}, {{"return", {1.5}}}}});
  code.with("transposed", [&](Subject& f) {
    EXPECT_EQ(f.call({{"m", matrix}}).values[*f.function->signature.find("return")].columns, 2U);
  });
}

TEST_P(Calling, PaddingIsNoElement) {
  Compiled code = compiled("padding.cpp", R"(struct alignas(16) Vec3 { float x, y, z; };
Vec3 add(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
void add_all(const Vec3* a, const Vec3* b, Vec3* out, int n) { for (int i = 0; i < n; i++) out[i] = add(a[i], b[i]); }
float sum_x(const Vec3* a, int n) { float s = 0; for (int i = 0; i < n; i++) s += a[i].x; return s; }
struct Flagged { double x, y; unsigned valid : 1; };
double flagged(const Flagged* a, int n) { double s = 0; for (int i = 0; i < n; i++) s += a[i].x; return s; }
typedef float float3 __attribute__((ext_vector_type(3)));
float3 lanes(float3 a, float3 b) { return a + b; }
float last_lanes(const float3* a, int n) { float s = 0; for (int i = 0; i < n; i++) s += a[i].z; return s; }
struct Metres {};
struct Length { Metres unit; double value; };
Length twice(double x) { return {{}, 2 * x}; }
double halved(Length length) { return length.value / 2; })");
  const Given points{{1, 2, 3, 4, 5, 6}, 3};
  expect_exchanges(code, {{"add", {{"a", {1, 2, 3}}, {"b", {4, 5, 6}}}, {{"return", {5, 7, 9}}}},
                          {"add_all",
                           {{"a", points}, {"b", points}, {"out", points}, {"n", 2}},
                           {{"out", {2, 4, 6, 8, 10, 12}}}},
                          {"sum_x", {{"a", points}, {"n", 2}}, {{"return", {5}}}},
                          {"flagged", {{"a", {{1, 2, 3, 4}, 2}}, {"n", 2}}, {{"return", {4}}}},
                          {"lanes", {{"a", {1, 2, 3}}, {"b", {4, 5, 6}}}, {{"return", {5, 7, 9}}}},
                          {"last_lanes", {{"a", points}, {"n", 2}}, {{"return", {9}}}},
                          {"twice", {{"x", 3}}, {{"return.value", {6}}}},
                          {"halved", {{"length.value", 3}}, {{"return", {1.5}}}}});
}

TEST_P(Calling, UnionsBasesAndPackedStructs) {
  Compiled code = compiled("layouts.cpp", R"(#include <complex>
#include <optional>
#include <tuple>
union Either { float real; int whole; };
float either(Either e) { return e.real * 2; }
union Four { float raw[4]; struct { float x, y, z, w; }; };
Four turned(Four f) { return {{f.y, f.z, f.w, f.x}}; }
struct __attribute__((packed)) Packed { char tag; double weight; };
Packed packed(Packed p) { return {char(p.tag + 1), p.weight * 2}; }
struct Tagged { unsigned tag : 3; float weight; double height; };
double tagged(Tagged t) { return t.weight + t.height + t.tag; }
struct Base { Base() {} double weight; char tag; };
struct Derived : Base { char mark; };
double derived(Derived d) { return d.weight + 10 * d.tag + 100 * d.mark; }
struct Counted { double value; ~Counted() {} };
Counted counted(Counted c) { return {c.value + 1}; }
struct Node { double value; int weight; const Node* next; };
double second(const Node* list) { return list->next->value * list->weight; }
struct Referring { const double& value; int times; };
double referring(Referring r) { return r.value * r.times; }
double untyped(const void* x, int n) { double s = 0; for (int i = 0; i < n; i++) s += ((const float*)x)[i]; return s; }
std::complex<double> conjugate(std::complex<double> z) { return std::conj(z); }
_Complex long double wide(_Complex long double z) { return z + z; }
std::tuple<int, double> split(double x) { return {int(x), x - int(x)}; }
std::optional<double> inverse(double x) { if (x == 0) return {}; return 1 / x; }
#define count 1
#define weight 2)",
                           {"-std=c++17"});
  expect_exchanges(
      code,
      {{"either", {{"e.real", 3}}, {{"return", {6}}}},
       {"turned", {{"f", {1, 2, 3, 4}}}, {{"return", {2, 3, 4, 1}}}},
       {"packed", {{"p.tag", 1}, {"p.weight", 3}}, {{"return.tag", {2}}, {"return.weight", {6}}}},
       {"tagged", {{"t.weight", 1}, {"t.height", 2}}, {{"return", {3}}}},
       {"derived", {{"d.weight", 1}, {"d.tag", 2}, {"d.mark", 3}}, {{"return", {321}}}},
       {"counted", {{"c.value", 1}}, {{"return.value", {2}}}},
       {"second", {{"list.weight", 2}, {"list.next.value", 4}}, {{"return", {8}}}},
       {"referring", {{"r.value", 2}, {"r.times", 4}}, {{"return", {8}}}},
       {"untyped", {{"x", {1, 2}}, {"n", 2}}, {{"return", {3}}}},
       {"conjugate", {{"z", {1, 2}}}, {{"return", {1, -2}}}},
       {"wide", {{"z", {1, 2}}}, {{"return", {2, 4}}}},
       {"split", {{"x", 2.5}}, {{"return.0", {2}}, {"return.1", {0.5}}}},
       {"inverse", {{"x", 4}}, {{"return.value", {0.25}}, {"return.has_value", {1}}}},
       {"inverse", {{"x", 0}}, {{"return.has_value", {0}}}}});
}

TEST_P(Calling, OddNumbersAndOldDefinitions) {
  Compiled code = compiled("odd.c", R"(double old(a, b) float a; short b; { return a + b; }
float widen(const __bf16* x, int n) { float s = 0; for (int i = 0; i < n; i++) s += x[i]; return s; }
__bf16 doubled(__bf16 x) { return x + x; }
typedef _Complex float __attribute__((mode(TC))) complex_quad;
complex_quad twice(complex_quad z) { return z + z; }
_BitInt(24) sum(const _BitInt(24)* x, int n) { _BitInt(24) s = 0; for (int i = 0; i < n; i++) s += x[i]; return s; }
double corner(int n, int m, const double a[n][m]) { return a[n - 1][m - 1] + a[0][0]; })");
  expect_exchanges(code,
                   {{"old", {{"a", 1.5}, {"b", -4}}, {{"return", {-2.5}}}},
                    {"widen", {{"x", {1.5, 0x1p20}}, {"n", 2}}, {{"return", {0x1p20 + 1.5}}}},
                    {"doubled", {{"x", 0x1p100}}, {{"return", {0x1p101}}}},
                    {"twice", {{"z", {1, -2}}}, {{"return", {2, -4}}}},
                    {"sum", {{"x", {1, -4}}, {"n", 2}}, {{"return", {-3}}}},
                    {"corner", {{"a", {{1, 2, 3, 4}, 2}}, {"n", 2}, {"m", 2}}, {{"return", {5}}}}});
  EXPECT_EQ(code.function("old").signature.variables.at(0).type, NumberType::float32);
  EXPECT_EQ(code.function("sum").signature.variables.at(0).domain.allowed,
            (Range{-0x1p23, 0x1p23 - 1}));
}

TEST_P(Calling, LongDoubleInOtherFormats) {
  for (const char* const flag : {"-mlong-double-64", "-mlong-double-128"}) {
    Compiled code = compiled("wide.c", R"(
void scale(long double* x, int n, long double k) { for (int i = 0; i < n; i++) x[i] *= k; })",
                             {flag});
    expect_exchanges(code, {{"scale", {{"x", {1, -2}}, {"n", 2}, {"k", 1.5}}, {{"x", {1.5, -3}}}}});
  }
}

TEST_P(Calling, WideVectorsTravelInTheirRegisters) {
  if (__builtin_cpu_supports("avx") == 0) {
    GTEST_SKIP() << "this processor has no AVX";
  }
  const std::string source = R"(typedef double Four __attribute__((vector_size(32)));
__attribute__((target("avx"))) Four twice(Four x) { return x + x; })";
  for (const char* const flag : {"-mavx", "-mno-avx"}) {
    Compiled code = compiled("lanes.c", source, {flag});
    expect_exchanges(code, {{"twice", {{"x", {1, 2, 3, 4}}}, {{"return", {2, 4, 6, 8}}}}});
  }
}

TEST_P(Calling, VectorsKeepTheirOwnAllocators) {
  Compiled code = compiled("allocator.cpp", R"(#include <Eigen/Core>
#include <cstdint>
#include <vector>
template <class T> struct Offset {
  using value_type = T;
  T* allocate(std::size_t n) { return (T*)((char*)std::malloc(n * sizeof(T) + 64) + 64); }
  void deallocate(T* p, std::size_t) { std::free((char*)p - 64); }
  bool operator==(const Offset&) const { return true; }
  bool operator!=(const Offset&) const { return false; }
};
using V = std::vector<double, Offset<double>>;
double first(const V& x) { return x[0]; }
V twice(const V& x) { V r; for (double v : x) r.push_back(2 * v); return r; }
void append_sum(V& x) { double s = 0; for (double v : x) s += v; x.push_back(s); }
void append_first(std::vector<float, Eigen::aligned_allocator<float>>& x) { x.push_back(x[0]); }
std::vector<bool> signs(const std::vector<double>& x) { std::vector<bool> r; for (double v : x) r.push_back(v < 0); return r; }
int set_bits(const std::vector<bool>& bits) { int n = 0; for (std::size_t i = 0; i < bits.size(); i++) n += bits[i]; return n; })",
                           {"-I/usr/include/eigen3", "-DEIGEN_MALLOC_ALREADY_ALIGNED=0"});
  expect_exchanges(code, {{"first", {{"x", {3, 2}}}, {{"return", {3}}}},
                          {"signs", {{"x", {3, -2, -1}}}, {{"return", {0, 1, 1}}}},
                          {"set_bits", {{"bits", {1, 0, 1}}}, {{"return", {2}}}}});
  if (GetParam()) {
    code.in_sandbox([&](runner::Sandbox& sandbox) {
      EXPECT_THAT([&] { std::ignore = sandbox.open(code.function("twice")); },
                  ::testing::ThrowsMessage<UserError>(::testing::HasSubstr("its source")));
    });
    return;
  }
  expect_exchanges(code, {{"twice", {{"x", {1, 2}}}, {{"return", {2, 4}}}},
                          {"append_sum", {{"x", {1, 2}}}, {{"x", {1, 2, 3}}}},
                          {"append_first", {{"x", {1, 2}}}, {{"x", {1, 2, 1}}}}});
}

TEST_P(Calling, ACallReportsItsStepsOverflowsAndLines) {
  Compiled code = compiled("watched.c", R"(int square(int x) { return x * x; }
double third(double x) { return x / 3 * 1e300 / 1e300; }
double count(double x) {
  double s = 0;
  if (x < 0)
    s = 1;
  for (int i = 0; i < x; i++)
    s++;
  return s;
})");
  code.with("square", [](Subject& f) {
    EXPECT_TRUE(f.call(46341).integer_overflow);
    EXPECT_FALSE(f.call(46340).integer_overflow);
  });
  code.with("third", [](Subject& f) {
    EXPECT_TRUE(f.call(1e100).range_error);
    EXPECT_FALSE(f.call(1).range_error);
    f.call(1, {.rounding = Rounding::downward});
    const Number below = f.output().at(0);
    f.call(1, {.rounding = Rounding::upward});
    EXPECT_GT(f.output().at(0), below);
  });
  code.with("count", [](Subject& f) {
    const std::uint64_t steps = f.call(10).steps;
    EXPECT_EQ(f.call(30).steps, steps + 20);
    EXPECT_TRUE(f.call(10, {.step_budget = steps}).returned());
    EXPECT_EQ(f.call(11, {.step_budget = steps}).ending, Ending::timed_out);
    f.call(-1);
    std::vector<unsigned> lines;
    for (const Location& location : f.callable->reached_lines()) {
      lines.push_back(location.line);
    }
    EXPECT_THAT(lines, ElementsAre(4, 5, 6, 7, 9));
  });
}

} // namespace
} // namespace metarel::testing
