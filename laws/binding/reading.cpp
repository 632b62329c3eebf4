#include "laws/binding/reading.h"

#include "core/lists.h"
#include "engine/evaluate/operations.h"
#include "laws/notation/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace metarel::laws {
namespace {

using Calls = std::vector<const Expression*>;

bool is_name(const Expression& node) { return node.kind == Expression::Kind::name; }

bool is_constant(const Expression& expression) {
  return is_name(expression) ? expression.name == "pi" || expression.name == "e"
                             : std::ranges::all_of(expression.operands, is_constant);
}

bool is_reserved(std::string_view name) {
  constexpr std::array<std::string_view, 6> reserved = {"z", "v", "c", "k", "pi", "e"};
  return std::ranges::count(reserved, name) > 0;
}

/// The first name in the argument that has no fixed meaning.
std::string free_name(const Expression& argument) {
  std::string found = is_name(argument) && !is_reserved(argument.name) ? argument.name : "";
  for (const Expression& operand : argument.operands) {
    found = found.empty() ? free_name(operand) : found;
  }
  return found;
}

std::size_t count_uses(const Comparison& claim, const std::string& name) {
  std::size_t count = 0;
  for_each_node(claim, [&](const Expression& node) {
    count += is_name(node) && node.name == name ? 1U : 0U;
  });
  return count;
}

/// How often the name is a whole argument of one of the calls.
std::size_t count_passes(const Calls& calls, const std::string& name) {
  std::size_t count = 0;
  for (const Expression* call : calls) {
    count += static_cast<std::size_t>(
        std::ranges::count(call->operands, Expression{Expression::Kind::name, name}));
  }
  return count;
}

Group named_inputs(const Signature& signature) {
  Group inputs;
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    if (signature.variables[id].is_read() && !signature.variables[id].implicit) {
      inputs.push_back(id);
    }
  }
  return inputs;
}

std::vector<Group> singly(const Group& inputs) {
  return mapped(inputs, [&](VariableId id) { return Group{id}; });
}

/// The data of each parameter that has some. A struct's flags go with its data.
std::vector<Group> by_parameter(const Signature& signature) {
  std::map<std::size_t, Group> members;
  const Group data = signature.data_inputs();
  for (const VariableId id : named_inputs(signature)) {
    const Variable& variable = signature.variables[id];
    if (std::ranges::count(data, id) > 0 ||
        (variable.role == Role::mode && !field_of(variable).empty())) {
      members[variable.parameter].push_back(id);
    }
  }
  std::vector<Group> groups;
  for (auto& entry : members) {
    if (std::ranges::find_first_of(entry.second, data) != entry.second.end()) {
      groups.push_back(std::move(entry.second));
    }
  }
  return groups;
}

/// The input of this name, or the members of the struct of this name. Otherwise none.
Group group_named(const std::string& name, const Signature& signature) {
  if (const std::optional<VariableId> id = signature.find(name)) {
    return {*id};
  }
  for (Group& group : by_parameter(signature)) {
    if (signature.variables[group.front()].name.starts_with(name + ".")) {
      return std::move(group);
    }
  }
  return {};
}

/// One argument for the whole target: x, a parameter's name, or any other name.
Reading read_target_form(const Relation& relation, const Expression& call,
                         const Function& function) {
  const Signature& signature = function.signature;
  const std::string name = free_name(call.operands.front());
  Target target;
  for (const std::string& stated : relation.on) {
    target.on.push_back(variable_named(stated, named_inputs(signature), function, "input"));
  }
  std::ranges::sort(target.on);
  if (target.on.empty()) {
    const std::optional<VariableId> named = name == "x" ? std::nullopt : signature.find(name);
    target.on = named ? Group{*named} : default_target(signature);
  }
  if (target.on.empty()) {
    throw UserError(function.name + " has no data input that a relation could change.");
  }
  Reading reading = read_as_whole(target);
  reading.names.emplace(name, target.on);
  return reading;
}

/// One argument for each data input, for each input of any kind, or for each parameter. A name that
/// is no parameter's stands for the one in whose place it appears, unless another name does.
Reading read_positional_form(const Relation& relation, const Calls& calls,
                             const Function& function) {
  const Signature& signature = function.signature;
  const std::size_t count = calls.front()->operands.size();
  Reading reading{.arguments = argument_groups(signature, count)};
  if (count != signature.data_inputs().size() && count == named_inputs(signature).size()) {
    reading.arguments = singly(named_inputs(signature));
  }
  if (reading.arguments.empty()) {
    throw UserError(fmt::format("The relation calls {} with {} arguments. Give it one, which "
                                "stands for the target, or one for each of its {} data inputs.",
                                function.name, count, signature.data_inputs().size()));
  }
  std::vector<Group> taken;
  for_each_node(relation.claim, [&](const Expression& node) {
    if (is_name(node) && !is_reserved(node.name)) {
      taken.push_back(group_named(node.name, signature));
    }
  });
  const auto plain = std::ranges::find_if(calls, [&](const Expression* call) {
    return call->operands.size() == count && std::ranges::all_of(call->operands, is_name);
  });
  for (std::size_t place = 0; place < count; ++place) {
    const Group& filled = reading.arguments[place];
    const std::string name = plain != calls.end() ? (*plain)->operands[place].name
                                                  : free_name(calls.front()->operands[place]);
    if (const Group own = group_named(name, signature); !own.empty()) {
      reading.names.emplace(name, own);
    } else if (std::ranges::count(taken, filled) == 0) {
      reading.names.emplace(name, filled);
    }
    reading.target.on.insert(reading.target.on.end(), filled.begin(), filled.end());
  }
  // In `f(f(a, b), c)` it is one more operand, and no shift.
  if (!reading.names.contains("c") && count_passes(calls, "c") == count_uses(relation.claim, "c")) {
    reading.variables.insert("c");
  }
  return reading;
}

/// Whether the own call is `f(g(x))`, where g takes another type than f does.
bool takes_foreign_input(const Expression& call, const Group& target, const Scope& scope) {
  const Expression& inner = call.operands.front();
  const Function* peer = scope.callee_of(inner);
  if (peer == nullptr || peer == &scope.subject || inner.operands.size() != 1 ||
      !is_name(inner.operands.front())) {
    return false;
  }
  return !std::ranges::equal(target, peer->signature.data_inputs(),
                             [&](VariableId own_id, VariableId other_id) {
                               const Variable& own = scope.subject.signature.variables[own_id];
                               const Variable& other = peer->signature.variables[other_id];
                               return own.shape == other.shape && own.type == other.type;
                             });
}

/// Whether it compares the result of one call on another's with a variable.
bool is_round_trip(const Comparison& claim, const Reading& reading, const Scope& scope) {
  bool nests = false;
  bool names_input = false;
  const auto walk = [&](const auto& again, const Expression& node, bool is_argument) -> void {
    const bool is_call = scope.callee_of(node) != nullptr;
    nests = nests || (is_argument && is_call);
    names_input = names_input ||
                  (!is_argument && is_name(node) &&
                   (reading.names.contains(node.name) || reading.variables.contains(node.name)));
    for (const Expression& operand : node.operands) {
      again(again, operand, is_argument || is_call);
    }
  };
  walk(walk, claim.left, false);
  walk(walk, claim.right, false);
  return nests && names_input;
}

} // namespace

const Function* Scope::callee_of(const Expression& node) const {
  if (node.kind != Expression::Kind::call) {
    return nullptr;
  }
  if (node.name == "f") {
    return &subject;
  }
  // The log(2) in a relation of a function that is named log is a constant.
  if (const std::optional<Operator> operation = operation_called(node.name);
      operation && engine::operation_of(*operation).kind == engine::Operation::Kind::mathematics &&
      is_constant(node)) {
    return nullptr;
  }
  const auto is_named = [&](const Function& function) {
    return node.name == function.name || node.name == short_name(function.name);
  };
  const auto peer = std::ranges::find_if(peers, is_named);
  return is_named(subject) ? &subject : peer != peers.end() ? &*peer : nullptr;
}

Reading read_as_whole(const Target& target) { return {target, {target.on}, {{"x", target.on}}}; }

Reading read_as_sides(const Target& target) {
  Reading reading{target, {{}, {}}, {}};
  for (const auto& [first, second] : target.swaps) {
    reading.arguments[0].push_back(first);
    reading.arguments[1].push_back(second);
  }
  reading.names = {{"a", reading.arguments[0]}, {"b", reading.arguments[1]}};
  return reading;
}

Reading read(const Relation& relation, const Scope& scope) {
  const Function& function = scope.subject;
  Calls own;
  Calls all;
  for_each_node(relation.claim, [&](const Expression& node) {
    if (const Function* callee = scope.callee_of(node)) {
      all.push_back(&node);
      if (callee == &function) {
        own.push_back(&node);
      }
    }
  });
  if (own.empty()) {
    throw UserError(
        fmt::format("The relation never calls {}. Write f(...) for it.", function.name));
  }
  Reading reading = own.front()->operands.size() > 1
                        ? read_positional_form(relation, own, function)
                        : read_target_form(relation, *own.front(), function);
  // The relation may name any input. One named c, k, v or z has to be passed to be meant.
  const auto add_names = [&](const Expression& node) {
    if (is_name(node) && !is_reserved(node.name)) {
      Group group = group_named(node.name, function.signature);
      if (!group.empty() && function.signature.variables[group.front()].is_read()) {
        reading.names.emplace(node.name, std::move(group));
      } else if (!reading.names.contains(node.name) && count_passes(all, node.name) > 0 &&
                 count_uses(relation.claim, node.name) > 1) {
        // A name that is used once is a slip.
        reading.variables.insert(node.name);
      }
    }
  };
  for_each_node(relation.claim, add_names);
  for (const Comparison& condition : relation.given) {
    for_each_node(condition, add_names);
  }
  if (reading.arguments.size() == 1 && std::ranges::all_of(own, [&](const Expression* call) {
        return takes_foreign_input(*call, reading.target.on, scope);
      })) {
    const std::string name = free_name(*own.front());
    reading.names.erase(name);
    reading.variables.insert(name);
  }
  reading.compares_structs = relation.of.empty() && is_round_trip(relation.claim, reading, scope);
  return reading;
}

std::vector<Group> argument_groups(const Signature& signature, std::size_t count) {
  std::vector<Group> groups = singly(signature.data_inputs());
  // A lone field may have its struct's flags beside it.
  if (std::vector<Group> whole = by_parameter(signature); whole.size() == count) {
    groups = std::move(whole);
  }
  return groups.size() == count ? groups : std::vector<Group>{};
}

VariableId variable_named(const std::string& name, const Group& among, const Function& function,
                          std::string_view what) {
  std::vector<std::string> names;
  for (const VariableId id : among) {
    if (function.signature.variables[id].name == name) {
      return id;
    }
    names.push_back(function.signature.variables[id].name);
  }
  throw UserError(fmt::format("{} has no {} \"{}\". It has: {}.", function.name, what, name,
                              fmt::join(names, ", ")));
}

} // namespace metarel::laws
