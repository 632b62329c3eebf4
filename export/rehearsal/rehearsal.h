#pragma once

#include "core/callable.h"
#include "core/results.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace metarel::gtest {

/// How many cases a test has, unless the function is slow or often misbehaves.
inline constexpr std::size_t usual_cases = 1000;

/// A function and the means of calling it. It owns neither.
struct Performer {
  const Function* function = nullptr;
  Callable* callable = nullptr;
};

/// Runs every case of the relation's test, through the support code that the exported file holds,
/// and sets its `rehearsal` unless it has one. So a relation that held by luck cannot become a test
/// that fails. Returns whether the test passes.
bool rehearse_test(RelationResult& relation, FunctionResult& result, Callable& callable,
                   const std::vector<Performer>& peers, std::uint64_t seed);

/// Does so for each relation that held and that no other implies. Where one fails, those that it
/// implies take its place.
void rehearse_tests(FunctionResult& result, Callable& callable, const std::vector<Performer>& peers,
                    std::uint64_t seed);

} // namespace metarel::gtest
