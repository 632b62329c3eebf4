#include "facts/domains/aspect.h"
#include "facts/formulas/trait.h"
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

constexpr auto sight_words = std::to_array<Words>(
    {"can be followed to the end", "comes from a sort", "comes from a loop that data ends",
     "mixes the bits of its input", "comes from unknown code", "could not be followed"});
constexpr auto number_words =
    std::to_array<Words>({"has a real", "has a true or false", "has a whole", "has an unsigned",
                          "has a bit-packed", "has a rounded fixed-point", "has a fixed-point"});
constexpr auto shape_words =
    std::to_array<Words>({"has one number", "has several numbers", "has a pair",
                          "has a short vector", "has an array of fixed size", "has an array",
                          "has an array of points", "has a square matrix", "has a matrix"});
constexpr auto use_words = std::to_array<Words>(
    {"is returned", "is written to a parameter", "replaces the target", "updates other data"});
constexpr auto reach_words =
    std::to_array<Words>({"is out of the target's reach", "depends on the target in some elements",
                          "depends on the target throughout"});
constexpr auto path_words = std::to_array<Words>(
    {"takes no value from the target", "copies values of the target", "limits values of the target",
     "rounds values of the target", "is affine in the target",
     "is affine in the target, but for limits or rounding", "is not affine in the target"});
constexpr auto step_words = std::to_array<Words>(
    {"adds an offset to", "sums parts of", "applies a constant factor to", "puts weights on",
     "multiplies parts of", "divides by", "takes an extreme of", "takes the magnitude of", "rounds",
     "takes a remainder of", "has a threshold on", "tests the sign of", "compares data with",
     "tests equality with", "takes a power of", "takes an exponential of", "takes a logarithm of",
     "takes a monotone function of", "takes a periodic function of"});
constexpr auto idiom_words =
    std::to_array<Words>({"mixes in other data", "is written in part", "computes with the length",
                          "takes its items in blocks", "has a limit or a special value",
                          "has a tiny threshold", "has a constrained input", "saturates",
                          "has a mode or a position", "has inputs of different sizes to swap"});
constexpr auto response_words = std::to_array<Words>(
    {"has formulas with no simple response to", "has formulas with an unknown response to",
     "has formulas that ignore", "has formulas that ignore, but for ties,",
     "has formulas that follow", "has formulas that follow, but for ties,",
     "has formulas that follow twice", "has formulas that follow twice, but for ties,"});
constexpr auto drift_words =
    std::to_array<Words>({"has an unknown drift", "tends to stay", "tends to rise", "tends to fall",
                          "tends both ways", "tends as the other data's sign decides"});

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

constexpr auto trait_phrases =
    std::to_array<Phrase>({{sight_words, ""},
                           {number_words, " input"},
                           {number_words, " output"},
                           {shape_words, " as its input"},
                           {shape_words, " as its output"},
                           {use_words, ""},
                           {reach_words, ""},
                           {path_words, ""},
                           {step_words, " the target"},
                           {idiom_words, ""},
                           {response_words, " a shift"},
                           {response_words, " a scale"},
                           {response_words, " negation"},
                           {response_words, " inversion"},
                           {response_words, " a sum of inputs"},
                           {response_words, " a shuffle"},
                           {response_words, " reversal"},
                           {response_words, " a swap"},
                           {response_words, " being applied again"},
                           {response_words, " transposition"},
                           {response_words, " a shuffle of rows"},
                           {response_words, " a shuffle of columns"},
                           {response_words, " an exchange of items"},
                           {course_words, " along its formulas' slope under a shift"},
                           {course_words, " along its formulas' slope under a scale"},
                           {course_words, " along its formulas' slope for a positive input"},
                           {drift_words, " under a shift"},
                           {drift_words, " under a scale"},
                           {drift_words, " under inversion"},
                           {sign_words, " by its formulas, for inputs of at least 1"}});
constexpr auto first_trait = static_cast<std::size_t>(Trait::sight);
static_assert(first_trait + trait_phrases.size() == static_cast<std::size_t>(Trait::tie));

} // namespace

std::string describe(Fact fact) {
  const bool is_trait = fact.aspect >= first_trait;
  const std::span<const Phrase> table = is_trait ? std::span<const Phrase>(trait_phrases) : phrases;
  const std::size_t place = fact.aspect - (is_trait ? first_trait : 0);
  if (place >= table.size() || fact.value >= table[place].values.size()) {
    return fmt::format("has the unknown fact {}.{}", fact.aspect, fact.value);
  }
  const Phrase& phrase = table[place];
  return fmt::format("{}{}", phrase.values[fact.value], phrase.ending);
}

} // namespace metarel::facts
