#include "core/number.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>

namespace metarel {
namespace {

TEST(Number, RoundsToEachType) {
  EXPECT_EQ(round_to(NumberType::uint8, 300), 255);
  EXPECT_EQ(round_to(NumberType::int16, -2.6L), -3);
  EXPECT_EQ(round_to(NumberType::float32, 0.1L), 0.1F);
  EXPECT_EQ(round_to(NumberType::float16, 2049), 2048);
  EXPECT_TRUE(std::isinf(round_to(NumberType::float16, 1e5)));
}

TEST(Number, TextIsShortAndExact) {
  EXPECT_EQ(to_text(0.1F, NumberType::float32), "0.1");
  EXPECT_EQ(to_text(highest_of(NumberType::uint64), NumberType::uint64), "18446744073709551615");
  const Number third = 1.0L / 3;
  EXPECT_EQ(std::strtold(to_text(third, NumberType::long_double).c_str(), nullptr), third);
}

TEST(Number, TypesHaveTheirUsualNames) {
  EXPECT_EQ(number_type_named("uint16_t"), NumberType::uint16);
  EXPECT_EQ(number_type_named("long double"), NumberType::long_double);
  EXPECT_EQ(number_type_named("real"), std::nullopt);
}

} // namespace
} // namespace metarel
