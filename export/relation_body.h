#pragma once

#include "core/law.h"
#include "export/suite.h"

#include <span>
#include <string>

namespace metarel::gtest {

/// A law, as C++ that builds it again in an `mr::Relation`.
struct RelationBody {
  /// What they call the relation.
  std::string local;
  std::string statements;
  std::string claim;
};

/// There is a suite for each `FunctionId`. `may_inline` lets a brief claim hold its own calls.
[[nodiscard]] RelationBody write_body(const TestPlan& plan, std::span<const Suite* const> suites,
                                      bool may_inline);

} // namespace metarel::gtest
