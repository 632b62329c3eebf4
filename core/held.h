#pragma once

#include "core/law.h"

#include <string>
#include <vector>

namespace metarel {

/// A relation that held on an earlier version of its function. It goes by names alone, so that it
/// can be put to another version.
struct HeldRelation {
  std::string id;
  std::vector<std::string> on;
  std::string of;
  std::string statement;
  /// It has no steps where the catalogue or the user's settings have the relation.
  Law law;
  /// For each of the law's functions, the names that its `VariableId`s stand for.
  std::vector<std::vector<std::string>> variables;
};

} // namespace metarel
