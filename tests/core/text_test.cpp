#include "core/text.h"

#include <gtest/gtest.h>

#include <vector>

namespace metarel {
namespace {

TEST(Text, SuggestsOnlyCloseWords) {
  const std::vector<std::string> keys = {"length", "range", "tolerance"};
  EXPECT_EQ(suggestion("lenght", keys), R"( Did you mean "length"?)");
  EXPECT_EQ(suggestion("colour", keys), "");
}

TEST(Text, AGlobAlsoMatchesItsOwnText) {
  EXPECT_TRUE(matches_glob("stats::*", "stats::mean"));
  EXPECT_TRUE(matches_glob("sum<double[3]>", "sum<double[3]>"));
  EXPECT_FALSE(matches_glob("mean", "mean2"));
}

} // namespace
} // namespace metarel
