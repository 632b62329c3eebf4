#pragma once

#include "core/results.h"
#include "export/suite.h"

#include <map>
#include <string>

namespace metarel::gtest {

/// The suites of the other functions that a relation calls, by their names.
using Peers = std::map<std::string, const Suite*>;

/// Whether a changed input cannot be exact, however it is drawn.
[[nodiscard]] bool may_round(const BoundRelation& relation);

/// A test that tries the relation on seeded inputs.
[[nodiscard]] std::string write_test(const Suite& suite, const Peers& peers,
                                     const RelationResult& relation, const std::string& name);

/// A test that replays the relation's counterexample. Throws `Unexportable`.
[[nodiscard]] std::string write_regression_test(const Suite& suite, const Peers& peers,
                                                const RelationResult& relation,
                                                const std::string& name);

} // namespace metarel::gtest
