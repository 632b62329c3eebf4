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
  /// The claim compares structs whole, rather than the output `target.of`.
  bool compares_structs = false;
};

/// The outputs that together are the function's result, where it has several: the fields of the
/// struct that it returns, or else outputs that are all scalars. Otherwise none.
[[nodiscard]] std::vector<VariableId> result_fields(const Signature& signature);

/// The other function that the call names, if any.
[[nodiscard]] const Function* peer_of(const Expression& call, std::span<const Function> peers);

/// Whether the call is one of the function under test: `f`, or its own name.
[[nodiscard]] bool calls_itself(const Expression& call, const Function& function);

/// Turns the written relation into calls and a claim. Throws `UserError` for an unknown name.
[[nodiscard]] BoundRelation translate(const Relation& relation, const Reading& reading,
                                      const Function& function, std::span<const Function> peers);

} // namespace metarel::relations
