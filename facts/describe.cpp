#include "facts/aspect.h"
#include "facts/view.h"

#include <array>
#include <span>
#include <string_view>

#include <fmt/format.h>

namespace metarel::facts {
namespace {

using Words = std::string_view;

// Each table follows the order of its enumeration.
constexpr auto degree_words = std::to_array<Words>(
    {"has no degree under scaling", "is unchanged by scaling", "scales with degree 1",
     "scales with degree 2", "scales with a degree above 2", "scales with a fractional degree",
     "scales with a negative degree", "moves with the logarithm of a scale"});
constexpr auto shift_words = std::to_array<Words>(
    {"has an unknown response to a shift", "is unchanged by a shift", "follows a shift",
     "rises in proportion to a shift", "falls in proportion to a shift",
     "moves in proportion to a shift", "responds unevenly to a shift"});
constexpr auto mirror_words = std::to_array<Words>(
    {"has an unknown response to", "is unchanged by", "is negated by", "is inverted by",
     "is unchanged, but for ties, by", "is negated, but for ties, by", "has no symmetry under"});
constexpr auto linearity_words = std::to_array<Words>({"is not linear", "is linear"});
constexpr auto sign_words =
    std::to_array<Words>({"may have either sign", "is never negative", "is at least 1",
                          "lies between 0 and 1", "is never positive"});
constexpr auto course_words = std::to_array<Words>(
    {"may rise or fall", "stays the same", "never falls", "never rises", "probably stays the same",
     "probably never falls", "probably never rises", "never falls, if the other data is positive,",
     "never rises, if the other data is positive,"});
constexpr auto arrangement_words = std::to_array<Words>(
    {"ignores the order of the", "follows the order of the", "is a function of single",
     "combines only some of the", "depends on fixed", "ignores, but for ties, the order of the",
     "is placed by the values of the", "depends on a running mean of the",
     "depends on a running extreme of the", "depends on a running total of the",
     "depends on a recurrence over the", "depends on neighbouring",
     "depends on the positions of the"});
constexpr auto repetition_words = std::to_array<Words>(
    {"has an unknown response to repeating the array", "is unchanged by repeating the array",
     "adds up over the parts of an array", "doubles with the array", "grows with the array",
     "shrinks as the array grows", "is nearly unchanged by repeating the array",
     "nearly doubles with the array", "takes no account of the array's length",
     "does not grow with the array, but depends on its order",
     "adds up along the array, but depends on its order"});
constexpr auto projection_words = std::to_array<Words>(
    {"computes new values", "hands its input on", "bounds, rounds or sorts its input",
     "rounds its input in other units", "normalises its input", "wraps its input around",
     "moves its input to other positions", "gives the level of its input",
     "shifts or scales its input", "scales its input under a condition", "only tests its input"});
constexpr auto ingredient_words = std::to_array<Words>(
    {"does not depend on the target", "depends on other data too", "involves a sum",
     "involves a product", "involves a minimum", "involves a maximum", "involves a search",
     "involves a sort", "involves a running total or extreme", "involves a general recurrence",
     "involves a choice", "involves rounding", "involves a periodic function",
     "involves a logarithm or a root", "involves an unknown function",
     "treats degenerate input apart", "adds a tiny constant", "treats short arrays apart"});

struct Phrase {
  std::span<const Words> values;
  Words ending;
};

constexpr auto phrases = std::to_array<Phrase>({{degree_words, ""},
                                                {shift_words, ""},
                                                {mirror_words, " negation"},
                                                {mirror_words, " reversal"},
                                                {mirror_words, " a swap"},
                                                {mirror_words, " inversion"},
                                                {linearity_words, ""},
                                                {sign_words, ""},
                                                {sign_words, " for inputs of at least 1"},
                                                {course_words, " as the input is shifted up"},
                                                {course_words, " as the input is scaled up"},
                                                {course_words, " as the input is inverted"},
                                                {course_words, " as an element is appended"},
                                                {arrangement_words, " elements"},
                                                {arrangement_words, " rows"},
                                                {arrangement_words, " columns"},
                                                {repetition_words, ""},
                                                {projection_words, ""},
                                                {ingredient_words, ""}});
static_assert(phrases.size() == static_cast<std::size_t>(Aspect::ingredient) + 1);

} // namespace

std::string describe(Fact fact) {
  if (fact.aspect >= phrases.size() || fact.value >= phrases.at(fact.aspect).values.size()) {
    return fmt::format("has the unknown fact {}.{}", fact.aspect, fact.value);
  }
  const Phrase& phrase = phrases.at(fact.aspect);
  return fmt::format("{}{}", phrase.values[fact.value], phrase.ending);
}

} // namespace metarel::facts
