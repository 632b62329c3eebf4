#include "facts/domains/aspect.h"
#include "facts/formulas/trait.h"
#include "facts/view.h"
#include "laws/binding/targets.h"
#include "tests/graph/compiled.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace metarel::testing {
namespace {

using facts::Course;
using facts::Response;
using facts::Sight;
using facts::Tie;
using facts::Trait;
using facts::trait;
using ::testing::Contains;
using ::testing::IsSupersetOf;
using ::testing::Not;

Compiled compiled_idioms(const std::string& source) {
  return Compiled::from_text("#include <immintrin.h>\n#include <stdint.h>\n" + source, {"-mavx2"});
}

/// Of the last output of `f`, seen from the default target.
std::vector<Fact> traits_in(const Compiled& compiled) {
  const Function function = compiled.inferred("f");
  Target target = laws::targets_of(function.signature).front().target;
  target.of = function.signature.data_outputs().back();
  return facts::Viewer(compiled.module(), function).from(target).traits;
}

std::vector<Fact> traits_in(const std::string& source) {
  return traits_in(compiled_idioms(source));
}

Fact is_same_under(Trait change) { return trait(change, Response::same); }
Fact follows(Trait change) { return trait(change, Response::follows); }
Fact is_upset_by(Trait change) { return trait(change, Response::other); }

std::string vector_sum(const std::string& end) {
  return R"(float f(const float *x, int n) {
    __m256 acc = _mm256_setzero_ps();
    int i = 0;
    for (; i + 8 <= n; i += 8) acc = _mm256_add_ps(acc, _mm256_loadu_ps(x + i));
    __m128 half = _mm_add_ps(_mm256_castps256_ps128(acc), _mm256_extractf128_ps(acc, 1));
    half = _mm_hadd_ps(half, half);
    float sum = _mm_cvtss_f32(_mm_hadd_ps(half, half));
    for (; i < )" +
         end + "; i++) sum += x[i];\n return sum; }";
}

TEST(Traits, SeeAVectorLoopWithItsTail) {
  EXPECT_THAT(traits_in(vector_sum("n")),
              IsSupersetOf({trait(Trait::sight, Sight::clear), is_same_under(Trait::shuffle),
                            follows(Trait::addition), follows(Trait::separation)}));
  EXPECT_THAT(traits_in(vector_sum("n - 1")), Contains(is_upset_by(Trait::shuffle)));
}

TEST(Traits, SeeMasksAndSaturatingLanes) {
  EXPECT_THAT(traits_in(R"(__m128 f(__m128 a, __m128 b) {
    __m128 less = _mm_cmplt_ps(a, b);
    return _mm_or_ps(_mm_and_ps(less, b), _mm_andnot_ps(less, a)); })"),
              IsSupersetOf({follows(Trait::shift), follows(Trait::shuffle),
                            is_same_under(Trait::swap), trait(Trait::shift_slope, Course::rises)}));
  EXPECT_THAT(
      traits_in(R"(void f(const int16_t *a, const int16_t *b, int16_t *out, int n) {
    int i = 0;
    for (; i + 8 <= n; i += 8)
      _mm_storeu_si128((__m128i *)(out + i), _mm_subs_epi16(_mm_loadu_si128((const __m128i *)(a + i)),
                                                            _mm_loadu_si128((const __m128i *)(b + i))));
    for (; i < n; i++) { int d = a[i] - b[i]; out[i] = d > 32767 ? 32767 : d < -32768 ? -32768 : d; } })"),
      IsSupersetOf({is_same_under(Trait::shift), follows(Trait::swap), follows(Trait::shuffle)}));
}

TEST(Traits, AllowFixedPointItsRounding) {
  EXPECT_THAT(traits_in(R"(int16_t f(int16_t a, int16_t b) {
    int32_t p = ((int32_t)a * b + 16384) >> 15;
    return p > 32767 ? 32767 : p < -32768 ? -32768 : p; })"),
              IsSupersetOf({trait(Trait::scale, Response::squares), is_same_under(Trait::negation),
                            is_same_under(Trait::swap)}));
}

TEST(Traits, FollowTheBitsOfAFloat) {
  const std::string words = "union { double d; uint32_t w[2]; } u = {x};";
  EXPECT_THAT(traits_in("double f(double x) {" + words + "u.w[1] &= 0x7fffffff; return u.d; }"),
              IsSupersetOf({is_same_under(Trait::negation), follows(Trait::scale)}));
  EXPECT_THAT(traits_in("double f(double x) {" + words + "u.w[1] ^= 0x80000000; return u.d; }"),
              IsSupersetOf({follows(Trait::addition), trait(Trait::shift_slope, Course::falls)}));
  // The branches for tiny and for infinite inputs would hide the symmetry.
  EXPECT_THAT(traits_in("double f(double x) {" + words + R"(
    int32_t size = u.w[1] & 0x7fffffff;
    if (size >= 0x7ff00000) return 1;
    if (size < 0x3e400000) return 2;
    return x * x * x; })"),
              Contains(follows(Trait::negation)));
}

TEST(Traits, ReadTablesAndState) {
  EXPECT_THAT(traits_in(R"(static const float taps[20] = {[0] = 0.25f, [1] = 0.5f, [2] = 0.25f};
    float f(float x) { float y = 0; for (int k = 0; k < 20; k++) y += taps[k] * x; return y; })"),
              Contains(follows(Trait::shift)));
  EXPECT_THAT(traits_in(R"(void f(const float *in, float *out, int n) {
    struct { int at; float line[4]; } s = {0};
    for (int i = 0; i < n; i++) {
      s.line[s.at] = in[i];
      s.at = (s.at + 1) % 4;
      out[i] = s.line[0] + s.line[1] + s.line[2] + s.line[3];
    } })"),
              IsSupersetOf({follows(Trait::addition), is_upset_by(Trait::shuffle),
                            trait(Trait::shift_slope, Course::rises)}));
}

TEST(Traits, TellRowsFromColumns) {
  EXPECT_THAT(traits_in(R"(void f(const float a[3][3], float out[3][3]) {
    for (int i = 0; i < 3; i++) for (int j = 0; j < 3; j++) out[i][j] = a[i][j] * (j + 1); })"),
              IsSupersetOf({follows(Trait::row_shuffle), is_upset_by(Trait::column_shuffle),
                            is_upset_by(Trait::transposition)}));
}

TEST(Traits, SeeThroughAConstructorThatIsAnAlias) {
  ScratchFolder folder;
  const Compiled compiled(folder.write("box.cpp", R"(
    struct Box { double size; explicit Box(double side); };
    Box::Box(double side) : size(side * side) {}
    double f(double x) { return Box(x).size; })"));
  EXPECT_THAT(traits_in(compiled), Contains(trait(Trait::scale, Response::squares)));
}

TEST(Traits, NeedNoCodeForThisMachine) {
  ScratchFolder folder;
  const Compiled compiled(folder.write("sum.c", R"(float f(const float *x, int n) {
    float sum = 0;
    for (const float *end = x + n; x < end;) sum += *x++;
    return sum; })"),
                          {"--target=thumbv7em-none-eabi"});
  EXPECT_THAT(traits_in(compiled), Contains(is_same_under(Trait::shuffle)));
}

TEST(Traits, SayWhatTheyCannotFollow) {
  EXPECT_THAT(traits_in("double g(double); double f(double x) { return g(x); }"),
              Contains(trait(Trait::sight, Sight::unknown_parts)));
  EXPECT_THAT(traits_in("double f(double x) { while (x > 1) x /= 3; return x; }"),
              Contains(trait(Trait::sight, Sight::loop_cut)));
  EXPECT_THAT(
      traits_in("double f(double x) { for (long i = 0; i < 1L << 40; i++) x = sin(x); return x; }"),
      Contains(trait(Trait::sight, Sight::none)));
}

TEST(Traits, LeaveASortToTheValueFacts) {
  EXPECT_FALSE(facts::is_opaque(traits_in(R"(
    static int rising(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
    int f(int *x, int n) { qsort(x, n, sizeof *x, rising); return x[n / 2]; })")));
}

TEST(Traits, HaveWords) {
  for (const Fact fact : traits_in(vector_sum("n"))) {
    EXPECT_THAT(facts::describe(fact), Not(::testing::HasSubstr("unknown fact")));
  }
}

TEST(Ties, RelateTheFormulasOfTwoFunctions) {
  const Compiled compiled = compiled_idioms(R"(
    double to_db(double x) { return 20 * log10(x); }
    double from_db(double x) { return pow(10, x / 20); }
    double from_power_db(double x) { return pow(10, x / 10); }
    double slope(double x) { return 20 / (x * M_LN10); })");
  const auto ties = [&](const std::string& first, const std::string& second) {
    const Function function = compiled.inferred(first);
    const facts::Viewer other(compiled.module(), compiled.inferred(second));
    return facts::Viewer(compiled.module(), function)
        .ties(function.signature.data_outputs()[0], &other);
  };
  EXPECT_THAT(ties("to_db", "from_db"), Contains(trait(Trait::tie, Tie::undone)));
  EXPECT_THAT(ties("to_db", "from_power_db"), Not(Contains(trait(Trait::tie, Tie::undone))));
  EXPECT_THAT(ties("slope", "to_db"), Contains(trait(Trait::tie, Tie::slope)));
  EXPECT_THAT(ties("from_db", "from_db"), Contains(trait(Trait::tie, Tie::equal)));
}

} // namespace
} // namespace metarel::testing
