#pragma once

#include "core/bound_relation.h"
#include "core/function.h"
#include "relations/notation.h"

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace metarel::relations {

/// What the names and the arguments of a written relation stand for.
struct Reading {
  Target target;
  /// The variables that each argument of `f` fills.
  std::vector<std::vector<VariableId>> arguments;
  /// The variables that a name stands for. Several are changed alike, or member by member.
  std::map<std::string, std::vector<VariableId>, std::less<>> names;
};

/// Whether the call is one of the function under test: `f`, or its own name.
[[nodiscard]] bool calls_itself(const Expression& call, const Function& function);

/// Turns the written relation into calls and a claim. Throws `UserError` for an unknown name.
[[nodiscard]] BoundRelation translate(const Relation& relation, const Reading& reading,
                                      const Function& function, std::span<const Function> peers);

} // namespace metarel::relations
