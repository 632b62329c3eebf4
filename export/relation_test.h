#pragma once

#include "core/results.h"
#include "export/suite.h"

#include <span>
#include <string>

// Each takes a suite for each `FunctionId` of the relation's law.
namespace metarel::gtest {

/// A test that tries the relation on the pairs that were confirmed.
[[nodiscard]] std::string write_test(std::span<const Suite* const> suites,
                                     const RelationResult& relation, const std::string& name);

/// A test that replays the relation's counterexample.
[[nodiscard]] std::string write_regression_test(std::span<const Suite* const> suites,
                                                const RelationResult& relation,
                                                const std::string& name);

} // namespace metarel::gtest
