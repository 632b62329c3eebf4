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

/// Runs every case of each test that would be exported, through the support code that the exported
/// file holds, and sets `RelationResult::rehearsal`. So a relation that held by luck cannot become
/// a test that fails. Where one fails, those that it implies or that kill its mutants take its
/// place. With a `FunctionResult::mutation`, the tests are those of the selected relations.
void rehearse_tests(FunctionResult& result, Callable& callable, const std::vector<Performer>& peers,
                    std::uint64_t seed);

} // namespace metarel::gtest
