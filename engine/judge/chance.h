#pragma once

#include "engine/judge/judge.h"

#include <cstddef>

namespace metarel::engine {

// One law makes at most so many tests, each of which could fail by chance.
constexpr std::size_t most_random_pairs = 24;
constexpr std::size_t looks_at_a_pair = 5;
/// An array's results are compared by its length, a few of its items and a weighted sum.
constexpr std::size_t most_aspects = 6;

/// Judges a pair of random code. It passes if the claim holds whenever all calls share a seed.
/// Otherwise the two sides are drawn ever more often, for as long as their distributions seem to
/// differ. Sets `Trial::contrast`.
[[nodiscard]] Judgement judge_by_chance(Trial& trial, const Pair& pair);

} // namespace metarel::engine
