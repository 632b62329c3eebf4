#pragma once

#include "core/function.h"
#include "laws/binding/targets.h"
#include "laws/notation/notation.h"

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

// What the names and the arguments of a written relation stand for.
namespace metarel::laws {

/// The functions that a relation may call.
struct Scope {
  const Function& subject;
  std::span<const Function> peers;

  /// Null if the node is no call, or calls an operation or an unknown name.
  [[nodiscard]] const Function* callee_of(const Expression& node) const;
};

struct Reading {
  Target target;
  /// What each argument of `f` fills.
  std::vector<Group> arguments;
  /// The names for the source input.
  std::map<std::string, Group, std::less<>> names;
  /// The names of further variables. Each is like the parameter that it is first passed for.
  std::set<std::string> variables;
  /// The claim compares structs whole, rather than the output `target.of`.
  bool compares_structs = false;
};

/// `f(x)`, where x stands for the whole target.
[[nodiscard]] Reading read_as_whole(const Target& target);
/// `f(a, b)`, where a and b stand for the two sides of the target's swaps.
[[nodiscard]] Reading read_as_sides(const Target& target);
/// Any form that a user may write. `target.of` is left for the caller. Throws `UserError`.
[[nodiscard]] Reading read(const Relation& relation, const Scope& scope);

/// One group for each of `count` arguments: the data inputs, or else the parameters with their
/// structs whole. Empty if neither has that count.
[[nodiscard]] std::vector<Group> argument_groups(const Signature& signature, std::size_t count);

/// Throws `UserError` with the choices if none of `among` has the name. `what` is what they are.
[[nodiscard]] VariableId variable_named(const std::string& name, const Group& among,
                                        const Function& function, std::string_view what);

} // namespace metarel::laws
