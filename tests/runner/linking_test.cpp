#include "core/error.h"
#include "runner/libraries.h"
#include "tests/runner/sandboxed.h"
#include "tests/support/shell.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace metarel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

void expect_refusal(Compiled& code, const std::string& function, const std::string& cause) {
  code.in_sandbox([&](runner::Sandbox& sandbox) {
    EXPECT_THAT([&] { std::ignore = sandbox.open(code.function(function)); },
                ThrowsMessage<UserError>(HasSubstr(cause)));
  });
}

TEST(Linking, AnUnresolvedSymbolCostsOnlyTheCallsThatReachIt) {
  Compiled code("missing.cpp", R"(namespace far { double away(double); }
extern "C" int* __errno();
extern double table[];
extern "C" int deflate(void*, int);
__attribute__((weak)) double optional(double);
double f(double x) {
  if (x == 1) return far::away(x);
  if (x == 2) *__errno() = 1;
  if (x == 3) return table[100];
  if (x == 4) return deflate(nullptr, 0);
  return optional ? optional(x) : -x; })");
  code.with("f", [](Subject& f) {
    for (const auto& [x, symbol] :
         {std::pair{1, "far::away(double)"}, {2, "__errno"}, {3, "table"}, {4, "deflate"}}) {
      EXPECT_EQ(f.call(x).ending, Ending::unresolved);
      EXPECT_EQ(f.outcome.detail, symbol);
      EXPECT_EQ(f(5), -5);
    }
  });
}

TEST(Linking, TheUsersDefinitionOfALibraryNameIsTheOneThatRuns) {
  Compiled code("clash.c", R"(double sin(double x) { return x + 100; }
double floor(double x) { return x + 200; }
float fabsf(float x) { return x + 300; }
double sqrt(double x) { return x + 400; }
double cos(double);
double all(double x) { return sin(x) + floor(x) + fabsf(x) + sqrt(x) + cos(x); })");
  code.with("sin", [](Subject& f) { EXPECT_EQ(f(0), 100); });
  code.with("floor", [](Subject& f) { EXPECT_EQ(f(0), 200); });
  code.with("all", [](Subject& f) { EXPECT_EQ(f(0), 1001); });
}

TEST(Linking, CodeThatNeedsTheRuntimeOrOddLinkageRuns) {
  Compiled code("odd.c", R"(#include <complex.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
static double twice(double x) { return 2 * x; }
double other_name(double) __attribute__((alias("twice")));
__attribute__((target_clones("avx2", "default"))) double cloned(double x) { return x + 1; }
static _Thread_local double local = 5;
static int order(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }
static double second(int n, ...) {
  va_list list; va_start(list, n); va_arg(list, double); return va_arg(list, double); }
double aliased(double x) { return other_name(x) + cloned(x); }
double threaded(double x) { return local * x; }
double sorted(double x) { int a[] = {9, x, 1}; qsort(a, 3, sizeof *a, order); return a[1]; }
double variadic(double x) { return second(2, 1.0, x); }
double wide(double x) { return ((__int128)x << 70) / ((__int128)1 << 69); }
double squared(double x) { double complex z = x * I; z += 1; return creal(z * z); }
double erring(double x) { errno = 0; (void)log(-x); return errno == EDOM; }
double jumping(double x) { void* to[] = {&&one, &&two}; goto *to[x > 0]; one: return 1; two: return 2; })");
  for (const auto& [name, expected] : {std::pair{"aliased", 10},
                                       {"threaded", 15},
                                       {"sorted", 3},
                                       {"variadic", 3},
                                       {"wide", 6},
                                       {"squared", -8},
                                       {"erring", 1},
                                       {"jumping", 2}}) {
    code.with(name, [number = expected](Subject& f) { EXPECT_EQ(f(3), number); });
  }
}

TEST(Linking, AFunctionThatCannotBeCompiledCostsNoOther) {
  Compiled code("assembly.c", R"(double bad(double x) { __asm__("no_such_instruction"); return x; }
double good(double x) { return -x; })");
  expect_refusal(code, "bad", "cannot be compiled");
  code.with("good", [](Subject& f) { EXPECT_EQ(f(1), -1); });
}

TEST(Linking, GlobalConstructorsRunForTheFunctionsThatNeedThem) {
  ScratchFolder folder;
  const std::filesystem::path log = folder.path() / "log";
  Compiled code("globals.cpp", fmt::format("#define LOG \"{}\"\n", log.string()) + R"(
#include <cstdio>
#include <vector>
double undefined();
static double endless() { for (;;) {} }
double hung = endless();
double broken = undefined();
static double base;
__attribute__((constructor(200))) static void early() {
  if (FILE* log = fopen(LOG, "w")) fclose(log);
  base = 10; }
static std::vector<double> table{base, base + 1};
double sound(double x) { return table[1] + x; }
double lazy(double x) { static const std::vector<double> once(3, x); return once[2]; }
double on_hung(double x) { return hung + x; }
double on_broken(double x) { return broken + x; })");
  code.with("sound", [](Subject& f) { EXPECT_EQ(f(1), 12); });
  code.with("lazy", [](Subject& f) {
    EXPECT_EQ(f(1), 1);
    EXPECT_EQ(f(2), 1);
  });
  expect_refusal(code, "on_hung", "constructor that sets up its variables does not finish");
  expect_refusal(code, "on_broken", "reaches undefined(), which nothing defines");
  EXPECT_FALSE(std::filesystem::exists(log));
}

TEST(Linking, WhatACompilerWouldLinkInIsThere) {
  Compiled code("runtime.c", R"(#include <omp.h>
#include <stdlib.h>
double grown(double x) {
  double* block = malloc(8); *block = x;
  block = reallocarray(block, 99, 8); block[98] = 1;
  x = block[0] + block[98]; free(block); return x; }
double dispatched(double x) {
  __builtin_cpu_init();
  return x + !!__builtin_cpu_supports("sse2") + 10 * !!__builtin_cpu_supports("avx2") + 100 * !!__builtin_cpu_supports("gfni"); }
double threaded(double x) {
#pragma omp parallel
  x += omp_get_thread_num() + 10 * omp_get_num_threads();
  return x; })",
                {.flags = {"-fopenmp"}});
  code.with("grown", [](Subject& f) { EXPECT_EQ(f(2), 3); });
  code.with("dispatched", [](Subject& f) { EXPECT_EQ(f(2), 3); });
  code.with("threaded", [](Subject& f) { EXPECT_EQ(f(2), 12); });
}

TEST(Linking, LlvmsOpenMpRunsOnOneThread) {
  const std::vector<std::string> names{"omp"};
  const std::vector<std::filesystem::path> folders{"/usr/lib/llvm-19/lib"};
  Compiled code("parallel.c", R"(double total(double x) {
  double s = 0;
#pragma omp parallel for reduction(+ : s) num_threads(4)
  for (int i = 0; i < 10; i++) s += x;
  return s; })",
                {.program = {.libraries = runner::find_libraries(names, folders)},
                 .flags = {"-fopenmp"},
                 .as_ir = true});
  code.with("total", [](Subject& f) {
    EXPECT_EQ(f(2), 20);
    EXPECT_EQ(f(3), 30);
  });
}

TEST(Linking, SharedAndStaticLibrariesAreFoundAndInitialised) {
  ScratchFolder folder;
  folder.write("scale.c", R"(#include <stdio.h>
#include <stdlib.h>
static double factor;
__attribute__((constructor)) static void start(void) { factor = 3; }
double scale(double x) { if (x < 0) { fputs("negative", stderr); exit(1); } return factor * x; }
double cbrt(double x) { return 1000; }
double* boxed(double x) { double* p = malloc(8); *p = x; return p; })");
  ASSERT_EQ(run_shell("cc -fPIC -shared scale.c -o libshared.so && cc -c scale.c && "
                      "ar rcs libstatic.a scale.o",
                      folder.path())
                .exit_code,
            0);
  const std::vector folders{folder.path()};
  for (const std::string name : {"shared", "static"}) {
    SCOPED_TRACE(name);
    const std::vector<std::string> names{name, "m"};
    Compiled code("user.c", R"(#include <stdlib.h>
double scale(double), cbrt(double), *boxed(double);
double f(double x) { return scale(x) + cbrt(x); }
double handed(double x) { double* box = realloc(boxed(x), 99); x = *box; free(box); return x; })",
                  {.program = {.libraries = runner::find_libraries(names, folders)}});
    code.with("f", [](Subject& f) {
      EXPECT_EQ(f(2), 1006);
      EXPECT_EQ(f.call(-1).ending, Ending::exited);
      EXPECT_EQ(f(1), 1003);
    });
    code.with("handed", [](Subject& f) { EXPECT_EQ(f(2), 2); });
  }
  const std::vector<std::string> absent{"absent"};
  EXPECT_THAT([&] { std::ignore = runner::find_libraries(absent, folders); },
              ThrowsMessage<UserError>(HasSubstr("-labsent")));
}

TEST(Linking, WhatALibraryNeedsIsFoundWithoutRunningIt) {
  ScratchFolder folder;
  folder.write("noisy.c", R"(#include <stdio.h>
__attribute__((constructor)) static void start(void) { fopen(RAN, "w"); })");
  const ShellResult built = run_shell(R"(set -e; mkdir 'far => off' near
link() { cc -fPIC -shared noisy.c -DRAN="\"$PWD/ran\"" -Wl,--no-as-needed "$@"; }
link -o 'far => off/liblast.so'
link -o libgone.so
link -o near/libnext.so -L'far => off' -llast -Wl,-rpath,"$PWD/far => off"
link -o libfirst.so -Lnear -lnext -L. -lgone -Wl,-rpath,'$ORIGIN/near'
rm libgone.so; ar rcs libplain.a)",
                                      folder.path());
  ASSERT_EQ(built.exit_code, 0) << built.errors;
  const std::vector named{folder.path() / "libfirst.so", folder.path() / "libplain.a"};
  EXPECT_THAT(runner::with_dependencies(named),
              ::testing::IsSupersetOf({named[0], named[1], folder.path() / "near/libnext.so",
                                       folder.path() / "far => off/liblast.so"}));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "ran"));
}

TEST(Linking, ReadingAFileOrTheEnvironmentIsNoted) {
  Compiled code("surroundings.c", R"(#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
double prints(double x) { printf("%f", x); return x; }
double opens(double x) { return fopen("absent", "r") ? 0 : x; }
double asks(double x) { struct stat s; return stat("absent", &s) ? x : 0; }
double looks_up(double x) { return getenv("ABSENT") ? 0 : x; })");
  for (const std::string name : {"prints", "opens", "asks", "looks_up"}) {
    code.in_sandbox([&](runner::Sandbox& sandbox) {
      Subject f{&code.function(name), &sandbox.open(code.function(name))};
      EXPECT_TRUE(std::filesystem::exists(code.folder.path())) << "metarel's own reads work";
      EXPECT_EQ(f(2), 2);
      EXPECT_EQ(sandbox.read_surroundings(), name != "prints") << name;
    });
  }
}

} // namespace
} // namespace metarel::testing
