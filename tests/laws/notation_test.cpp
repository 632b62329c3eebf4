#include "laws/notation/catalogue.h"
#include "laws/notation/notation.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace metarel::laws {
namespace {

Relation parsed(std::string_view text) { return parse_relation("own", text, Origin::user); }

std::string mistake_in(std::string_view text) {
  try {
    static_cast<void>(parsed(text));
  } catch (const NotationError& error) {
    return fmt::format("{}: {}", error.column(), error.what());
  }
  return "none";
}

std::string random_term(int depth) {
  if (depth == 0) {
    return *rc::gen::element<std::string>("x", "c", "2", "0.5", "pi");
  }
  const auto form = *rc::gen::element<std::string>("({} + {})", "({} - {})", "({} * {})",
                                                   "({} / {})", "-({} - {})", "concat({}, {})");
  return fmt::format(fmt::runtime(form), random_term(*rc::gen::inRange(0, depth)),
                     random_term(*rc::gen::inRange(0, depth)));
}

TEST(Notation, KeepsOnlyTheBracketsThatMatter) {
  EXPECT_EQ(to_text(parsed("f((k*x)+(c)) == (f(x) - (c - 1))").claim),
            "f(k * x + c) == f(x) - (c - 1)");
}

TEST(Notation, PrintsWhatParsesToTheSameTree) {
  EXPECT_TRUE(rc::check([] {
    const Relation relation = parsed(fmt::format("f({}) == f(x)", random_term(4)));
    RC_ASSERT(parsed(to_text(relation.claim)).claim == relation.claim);
  }));
}

TEST(Notation, SplitsAChainOfConditions) {
  const Relation relation = parsed("f(x + c) >= f(x) when 3 < x <= 6 and c > 0");
  std::vector<std::string> given;
  given.reserve(relation.given.size());
  for (const Comparison& condition : relation.given) {
    given.push_back(to_text(condition));
  }
  EXPECT_THAT(given, ::testing::ElementsAre("3 < x", "x <= 6", "c > 0"));
}

TEST(Notation, PointsAtTheColumnOfAMistake) {
  using ::testing::StartsWith;
  EXPECT_THAT(mistake_in("f(x + ) == f(x)"), StartsWith("7: Expected a number"));
  EXPECT_THAT(mistake_in("f(x) = f(x)"), StartsWith("6: Expected a comparison"));
  EXPECT_THAT(mistake_in("f(x) == f(x"), StartsWith("12: Expected \")\", but the relation ends"));
  EXPECT_THAT(mistake_in("f(concat(x)) == f(x)"), StartsWith("3: concat takes two arguments"));
  EXPECT_THAT(mistake_in("x == x"), StartsWith("1: The relation calls no function"));
  EXPECT_THAT(mistake_in("f(" + std::string(100, '(')), ::testing::HasSubstr("nest at most"));
}

TEST(Notation, ListsTheOtherFunctionsThatARelationCalls) {
  EXPECT_THAT(called_names(parsed("f(shuffle(x)) == stats::total(x) / size(x)")),
              ::testing::ElementsAre("stats::total", "size"));
}

TEST(Catalogue, HasTheSixOfTheLiteratureAndImpliesOnlyItsOwn) {
  const Catalogue catalogue;
  std::vector<std::string> literature;
  for (const Catalogue::Entry& entry : catalogue.entries()) {
    if (entry.literature) {
      literature.push_back(entry.relation.id);
    }
    EXPECT_THAT(entry.implies, ::testing::IsSubsetOf(catalogue.ids()));
  }
  EXPECT_THAT(literature, ::testing::UnorderedElementsAre("additive.rises", "multiplicative.rises",
                                                          "invertive.falls", "inclusive.rises",
                                                          "exclusive.falls", "permutative.same"));
}

} // namespace
} // namespace metarel::laws
