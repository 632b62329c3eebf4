#include "tests/runner/sandboxed.h"

#include <gtest/gtest.h>

namespace metarel::testing {
namespace {

/// Each function takes `k`. It stays within bounds for 0, and strays as described for `k`.
struct Stray {
  std::string function;
  Number k;
  std::string detail;
};

void expect_strays(Compiled& code, const std::map<std::string, Given>& arguments,
                   const std::vector<Stray>& strays) {
  for (const Stray& stray : strays) {
    code.with(stray.function, [&](Subject& f) {
      std::map<std::string, Given> given{{"k", stray.k}};
      for (const auto& [name, value] : arguments) {
        if (f.function->signature.find(name)) {
          given.emplace(name, value);
        }
      }
      EXPECT_EQ(f.call(given).ending, Ending::out_of_bounds);
      EXPECT_EQ(f.outcome.detail, stray.detail);
      given.at("k") = 0;
      EXPECT_TRUE(f.call(given).returned()) << f.outcome.detail;
    });
  }
}

TEST(Bounds, OneElementOutsideAnArgumentIsNamed) {
  Compiled code("arguments.c", R"(#include <string.h>
#include <strings.h>
#define EACH for (int i = 0; i < n; i++)
double get(const float* x, int n, double k) { double s = 0; EACH s += x[i + (int)k]; return s; }
void put(char* x, int n, double k) { EACH x[i + (int)k] += 1; }
void wipe(double* x, int n, double k) { EACH x[i] += 1; memset(x, 0, 8 * (n + (int)k)); }
void unseen(double* x, int n, double k) {
  EACH x[i] += 1;
  void (*volatile zero)(void*, size_t) = explicit_bzero;
  zero(x, 8 * (n + (int)k)); }
double across(double** m, int n, int cols, double k) {
  double s = 0; EACH for (int j = 0; j < cols; j++) s += m[i][j + (int)k]; return s; }
double down(double** m, int n, int cols, double k) {
  double s = 0; EACH for (int j = 0; j < cols; j++) s += m[i + (int)k][j]; return s; })");
  expect_strays(code, {{"x", {1, 2, 3}}, {"n", 3}, {"m", {{1, 2, 3, 4, 5, 6}, 2}}, {"cols", 2}},
                {{"get", 1, "reads past the end of x"},
                 {"get", -1, "reads before the start of x"},
                 {"get", 2e9, "reads past the end of x"},
                 {"put", 1, "reads past the end of x"},
                 {"wipe", 1, "writes past the end of x"},
                 {"unseen", 1, "writes past the end of x"},
                 {"unseen", 1000, "writes past the end of x"},
                 {"across", 1, "reads past the end of a row of m"},
                 {"down", 1, "reads past the end of m"},
                 {"down", -1, "reads before the start of m"}});
}

TEST(Bounds, AnotherArraysStrideGivesAWrongValueAndNoStray) {
  Compiled code("strides.c", R"(
double last(int n, const double* x, int incx, const double* y, int incy, double k) {
  double s = 0;
  for (int i = 0; i < n; i++) s = x[i * incx] * y[i * incy];
  return k > 0 ? y[(n - 1) * (int)k] : s; })");
  code.with("last", [](Subject& f) {
    std::map<std::string, Given> given{{"n", 3},         {"x", {1, 2, 3}}, {"incx", 4},
                                       {"y", {4, 5, 6}}, {"incy", 1},      {"k", 0}};
    EXPECT_EQ(f(given), 18);
    given.at("k") = 4;
    EXPECT_GT(f(given), 40) << "the junk in the gaps";
    given.at("incx") = 1;
    EXPECT_EQ(f.call(given).ending, Ending::out_of_bounds);
  });
}

TEST(Bounds, ArraysAndBlocksOfTheFunctionsOwnAreWatchedToo) {
  Compiled code("own.c", R"(#include <stdlib.h>
#include <string.h>
static const int primes[] = {2, 3, 5};
double table(double k) { return primes[2 + (int)k]; }
double kept(double k) { static double seen[2]; return seen[(int)k] = k; }
double local(double k) { double work[2][2]; work[1][1 + (int)k] = k; return work[0][0]; }
double sized(double k) { int n = 3; double work[n]; memset(work, 0, 8 * (n + (int)k)); return *work; }
struct Four { double at[4]; };
double copied(struct Four v, double k) { return v.at[3 + (int)k]; }
double block(double k) { char* p = malloc(5); p[4 + (int)k] = 1; free(p); return k; }
double moved(double k) { char* p = calloc(9, 1); char* q = realloc(p, 99); return k > 0 ? *p : q[98]; })");
  expect_strays(code, {},
                {{"table", 1, "reads past the end of primes"},
                 {"kept", -1, "writes before the start of seen"},
                 {"local", 1, "writes past the end of work"},
                 {"sized", 1, "writes past the end of work"},
                 {"copied", 1, "reads past the end of a local variable"},
                 {"block", 1, "writes outside a block that it allocated"},
                 {"block", -5, "writes outside a block that it allocated"},
                 {"block", 1e6, "writes outside a block that it allocated"},
                 {"moved", 1, "reads memory that it has freed"}});
}

TEST(Bounds, VectorsAreWatchedEvenBesideStrings) {
  Compiled code("vectors.cpp", R"(#include <string>
#include <vector>
double given(const std::vector<double>& x, double k) { return x[x.size() - 1 + k]; }
double nested(const std::vector<std::vector<double>>& m, double k) { return m[m.size() - 1 + k][0]; }
double local(double k) {
  std::string text(40, 'a');
  text += std::to_string(k) + text;
  std::vector<double> work(3);
  return work[2 + k] + text.size(); })");
  expect_strays(code, {{"x", {1, 2, 3}}, {"m", {{1, 2, 3, 4, 5, 6}, 2}}},
                {{"given", 1, "reads past the end of x"},
                 {"nested", 1, "reads past the end of m"},
                 {"local", 1, "reads outside a block that it allocated"}});
}

} // namespace
} // namespace metarel::testing
