#include "tests/runner/sandboxed.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <iomanip>
#include <memory>
#include <set>
#include <sstream>

namespace metarel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;

struct EditedMutant {
  std::string description;
  /// The function after the edit. Empty if there is none.
  std::string source;
  std::string behaviour;
};

std::string behaviour_of(Subject& f) {
  std::string results;
  for (const Number x : {-2.5L, 0.0L, 1.0L, 3.0L, 6.25L}) {
    // Signs of zero and NaN are left out.
    const bool returns = f.call(x, {.step_budget = 2000}).returned();
    const Number result = returns ? f.output().at(0) + 0 : 0;
    results += returns && result == result ? fmt::format("{} ", result) : "none ";
  }
  return results;
}

/// `function` defines `double F(double x)`, and starts a line.
std::vector<EditedMutant> mutants_of(const std::string& file, const std::string& preamble,
                                     const std::string& function) {
  constexpr std::size_t room = 1U << 20U;
  const std::unique_ptr<char, void (*)(char*)> shared(
      static_cast<char*>(
          mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)),
      [](char* memory) { munmap(memory, room); });
  std::vector<std::size_t> line_starts = {0};
  for (std::size_t at = 0; at < function.size(); ++at) {
    if (function[at] == '\n' || (function[at] == '\r' && function[at + 1] != '\n')) {
      line_starts.push_back(at + 1);
    }
  }
  const auto first_line = static_cast<unsigned>(std::ranges::count(preamble, '\n')) + 1;
  Compiled(file, preamble + function, {.program = {.mutants = true}}).with("F", [&](Subject& f) {
    std::ostringstream all;
    for (MutantId id = 0; id < f.callable->mutants().size(); ++id) {
      const Mutant& mutant = f.callable->mutants()[id];
      if (mutant.location.line < first_line) {
        continue;
      }
      std::string source;
      if (const auto& edit = mutant.edit) {
        const std::size_t place =
            line_starts.at(mutant.location.line - first_line) + mutant.location.column - 1;
        source = std::string(function).replace(place + edit->offset, edit->length, edit->text);
      }
      f.callable->switch_to(id);
      all << std::quoted(mutant.description) << std::quoted(source) << std::quoted(behaviour_of(f));
    }
    all.str().copy(shared.get(), room - 1);
  });
  std::vector<EditedMutant> mutants;
  std::istringstream all(shared.get());
  for (EditedMutant next; all >> std::quoted(next.description) >> std::quoted(next.source) >>
                          std::quoted(next.behaviour);) {
    mutants.push_back(next);
  }
  return mutants;
}

struct EditsFound {
  std::vector<std::string> sources;
  /// The descriptions of the mutants that have no edit.
  std::vector<std::string> unedited;
};

/// Compiles each mutant's edited source, and expects it to give what the mutant gives.
EditsFound expect_faithful_edits(const std::string& file, const std::string& preamble,
                                 const std::string& body) {
  std::vector<EditedMutant> mutants =
      mutants_of(file, preamble, "double F(double x) {" + body + "}\n");
  EditsFound found;
  std::string copies = preamble;
  for (const EditedMutant& mutant : mutants) {
    if (mutant.source.empty()) {
      found.unedited.push_back(mutant.description);
    } else {
      copies += fmt::format("#define F f{}\n{}#undef F\n", found.sources.size(), mutant.source);
      found.sources.push_back(mutant.source);
    }
  }
  std::erase_if(mutants, [](const EditedMutant& mutant) { return mutant.source.empty(); });
  std::set<std::string> behaviours;
  for (const EditedMutant& mutant : mutants) {
    behaviours.insert(mutant.behaviour);
  }
  EXPECT_GT(3 * behaviours.size(), mutants.size()) << "The inputs tell too few mutants apart.";
  Compiled edited(file, copies);
  edited.in_sandbox([&](runner::Sandbox& sandbox) {
    for (std::size_t at = 0; at < mutants.size(); ++at) {
      const Function& function = edited.function(fmt::format("f{}", at));
      Subject f{&function, &sandbox.open(function), {}};
      EXPECT_EQ(behaviour_of(f), mutants[at].behaviour) << mutants[at].description << "\n"
                                                        << mutants[at].source;
    }
  });
  return found;
}

const std::string c_preamble = R"(#include <math.h>
#include <stdlib.h>
#include <string.h>
#define N 3
#define SQUARE(v) ((v) * (v))
typedef double real;
typedef struct { double a, b; } Pair;
static void add(double* p, double v) { *p += v; }
static int min(int a, int b) { return a < b ? a : b; }
)";

TEST(Edits, ConstantsAreReplacedWhole) {
  const char* const body = R"(
  double s = -INFINITY, t = 1e-3, u, v[N] = {x, 0, M_PI};
  float w = 0.1f * (float)x;
  long double wide = x * 0.1L;
  const double *end = v + N;
  int k = x, m;
  u = v[1] = 2;
  m = (1UL << 40 >> 38) * k + (k & 0x0f) + N * k;
  Pair p = {x, 1.5};
  s = fmax(s, 1.0 / 3 * x + (real)-2 * x);
  if (x > 5) return - 1;
  t += x < 0 ? .5 : x > 2 ? 4 : t;
  return s + t * u + v[2] + pow(v[1], 1) + w + wide + m + p.a * p.b + *(end - 2) + x-1e+1;)";
  EXPECT_THAT(expect_faithful_edits("constants.c", c_preamble, body).unedited, IsEmpty());
}

TEST(Edits, OperatorsKeepTheirOperands) {
  const char* const body = R"(
  int k = x + 9, m = 0;
  double y = x+-x*2, *p = &y;
  m = k ^ k >> 1 & 6 | k % 4 & 3;
  m += 0 - k + abs(k - 12) / 2 + min(k, 10) * 2;
  y = y**p - -x + fabs(k - 11) / 2;
  for (int i = k > 9 ? 1 : 0; i < k >> 2; i++) y += i;
  for (m--; m >= k * 2; m -= 7) y -= m;
  if (y != x) return-y;
  return y + m;)";
  EXPECT_THAT(expect_faithful_edits("operators.c", c_preamble, body).unedited, IsEmpty());
}

TEST(Edits, RemovalsKeepSideEffectsAndValues) {
  const char* const body = R"(
  double v[8] = {0}, *p = v, y = 1, z = 2;
  int k = 0, m = 1;
  v[k++] = x;
  *++p = y = x + 1;
  if (x > 0) y *= 3; else add(&z, k++);
  z += (m += 2.5 + x) * y;
  for (y += 1, z += 1; k < 3; k++, y += 2) add(p, z);
  memset(v, 0, 8);
  return v[0] + v[1] + y + z + k + m;)";
  EXPECT_THAT(expect_faithful_edits("removals.c", c_preamble, body).unedited, IsEmpty());
}

TEST(Edits, CppKeepsItsTypes) {
  const std::string preamble = R"(#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
enum class Mode { plain, twice };
struct Sum {
  double total;
  void add(double v) { total += v; }
  void operator+=(double v) { total += v; }
};
static double apply(double v, Mode mode) { return mode == Mode::twice ? 2 * v : v; }
)";
  const char* const body = R"(
  std::array<Sum, 2> sums{};
  double best{std::numeric_limits<double>::lowest()};
  bool is_large = false;
  std::size_t k = 0;
  float y(x);
  best = std::max(best, (std::min)(x, 2.0)) + std::max<float>(y, 0.5f);
  if (static_cast<int>(x) > 2) is_large = true;
  sums[k++].add(std::abs(x));
  sums[0] += apply(x, Mode::plain) + std::max(x, 1 - x);
  return best + sums[0].total + std::max(k, std::size_t{1}) + is_large +
         std::accumulate(&x, &x + 1, 0.0, [](double s, double v) { return s + v; });)";
  EXPECT_THAT(expect_faithful_edits("types.cpp", preamble, body).unedited, IsEmpty());
}

TEST(Edits, TheyCrossLinesOfAnyEnding) {
  for (const char* const end : {"\n", "\r\n", "\r"}) {
    const std::string body = fmt::format("{0}\tdouble y = 1; // é ;{0}\t/* \U0001d465 */ y = x *{0}"
                                         "\t\t(1 +{0} 1); // {{{0}\treturn y - 3;{0}",
                                         end);
    const EditsFound found = expect_faithful_edits("lines.c", "", body);
    EXPECT_EQ(found.sources.size(), 6U);
    EXPECT_THAT(found.unedited, IsEmpty());
  }
}

TEST(Edits, AnInitialiserGoesWhereTheDeclarationCanDoWithout) {
  const std::string function =
      "double F(double x) { double a[2] = {1, 2}; double b[] = {3}; return a[x > 0] * *b; }\n";
  std::vector<std::string> sources;
  for (const EditedMutant& mutant : mutants_of("tables.c", "", function)) {
    if (mutant.description.starts_with("remove")) {
      sources.push_back(mutant.source.substr(std::min<std::size_t>(21, mutant.source.size()), 22));
    }
  }
  EXPECT_THAT(sources, ElementsAre("double a[2] ; double b", ""));
}

TEST(Edits, AChangeWithinAMacroHasNone) {
  const EditsFound found = expect_faithful_edits("macros.c", c_preamble, " return SQUARE(x) - N; ");
  EXPECT_THAT(found.unedited, ElementsAre("replace * with /"));
  EXPECT_THAT(found.sources, IsSupersetOf({"double F(double x) { return SQUARE(x) + N; }\n",
                                           "double F(double x) { return SQUARE(x) - 4.0; }\n"}));
}

} // namespace
} // namespace metarel::testing
