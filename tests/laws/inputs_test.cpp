#include "engine/draw/arguments.h"
#include "engine/draw/input_maker.h"
#include "tests/laws/plain_function.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace metarel::engine {
namespace {

using Numbers = std::vector<Number>;

Function array_function() {
  return testing::PlainFunction("f", +[](const testing::Array& x) { return x[0]; }).function;
}

std::vector<Numbers> arrays_drawn_for(const Function& function) {
  const InputMaker maker(function.signature, function.constants);
  std::vector<Numbers> arrays;
  Random random(1);
  for (Values input; arrays.size() < 240;) {
    EXPECT_TRUE(maker.draw(random, Variety::full, input));
    EXPECT_TRUE(is_valid_input(function.signature, input));
    arrays.push_back(input[0].elements);
  }
  return arrays;
}

TEST(Inputs, MixSignsPatternsAndLengths) {
  Function function = array_function();
  function.constants = {180};
  const std::vector<Numbers> arrays = arrays_drawn_for(function);
  const auto some = [&](auto test) {
    return std::ranges::any_of(arrays, [&](const Numbers& x) { return x.size() > 3 && test(x); });
  };
  using std::ranges::count, std::ranges::max, std::ranges::min;
  EXPECT_TRUE(some([](const Numbers& x) { return max(x) < 0; }));
  EXPECT_TRUE(some([](const Numbers& x) { return min(x) > 0; }));
  EXPECT_TRUE(some([](const Numbers& x) { return min(x) < 0 && max(x) > 0; }));
  EXPECT_TRUE(some([](const Numbers& x) { return min(x) > -1 && max(x) < 1; }));
  EXPECT_TRUE(some([](const Numbers& x) { return count(x, x[0]) > 1; }));
  EXPECT_TRUE(some([](const Numbers& x) { return count(x, 0) > 0; }));
  EXPECT_TRUE(some([](const Numbers& x) { return count(x, 180) + count(x, -180) > 0; }));
  EXPECT_TRUE(some([](const Numbers& x) { return x.size() > 7 && std::ranges::is_sorted(x); }));
  EXPECT_TRUE(some([](const Numbers& x) { return x.size() > 33; }));
  EXPECT_GT(count(arrays, 1U, &Numbers::size), 0);
}

TEST(Inputs, KeepToTheDomainAndTheType) {
  Function function = array_function();
  Variable& x = function.signature.variables[0];
  x.type = NumberType::int8;
  x.domain = {.allowed = {.lowest = 3}, .order = Order::ascending};
  for (const Numbers& drawn : arrays_drawn_for(function)) {
    EXPECT_TRUE(std::ranges::is_sorted(drawn));
    EXPECT_TRUE(std::ranges::all_of(drawn, [](Number element) {
      return element >= 3 && element <= 127 && element == std::rint(element);
    }));
  }
}

} // namespace
} // namespace metarel::engine
