#pragma once

#include "core/law.h"
#include "export/suite.h"

#include <span>
#include <string>

namespace metarel::gtest {

/// A law, as C++ that builds it again in an `mr::Relation` named `relation`.
struct RelationBody {
  std::string statements;
  std::string claim;
};

/// There is a suite for each `FunctionId`.
[[nodiscard]] RelationBody write_body(const TestPlan& plan, std::span<const Suite* const> suites);

} // namespace metarel::gtest
