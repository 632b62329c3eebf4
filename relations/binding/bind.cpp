#include "relations/bind.h"

#include "core/text.h"
#include "relations/binding/binder.h"
#include "relations/binding/fit.h"
#include "relations/binding/targets.h"
#include "relations/syntax.h"

#include <fmt/format.h>

#include <algorithm>

namespace metarel::relations {
namespace {

/// `f(x)`, where x stands for the whole target.
Reading read_as_whole(const Target& target) { return {target, {target.on}, {{"x", target.on}}}; }

/// `f(a, b)`, where a and b stand for the two sides of the target's swaps.
Reading read_as_sides(const Target& target) {
  Reading reading{target, {{}, {}}, {}};
  for (const auto& [first, second] : target.swaps) {
    reading.arguments[0].push_back(first);
    reading.arguments[1].push_back(second);
  }
  reading.names = {{"a", reading.arguments[0]}, {"b", reading.arguments[1]}};
  return reading;
}

std::vector<const Expression*> own_calls(const Relation& relation, const Function& function) {
  std::vector<const Expression*> calls;
  for (const Expression* side : {&relation.claim.right, &relation.claim.left}) {
    for_each_node(*side, [&](const Expression& node) {
      if (calls_itself(node, function)) {
        calls.push_back(&node);
      }
    });
  }
  return calls;
}

VariableId variable_named(const std::string& name, const std::vector<VariableId>& among,
                          const Function& function, std::string_view what) {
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

std::vector<VariableId> named_inputs(const Signature& signature) {
  std::vector<VariableId> inputs;
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    if (signature.variables[id].is_read() && !signature.variables[id].implicit) {
      inputs.push_back(id);
    }
  }
  return inputs;
}

/// The first name in the argument that has no fixed meaning.
std::string free_name(const Expression& argument) {
  constexpr std::array<std::string_view, 6> reserved = {"z", "v", "c", "k", "pi", "e"};
  std::string found;
  for_each_node(argument, [&](const Expression& node) {
    if (found.empty() && node.kind == Kind::name && std::ranges::count(reserved, node.name) == 0) {
      found = node.name;
    }
  });
  return found;
}

/// One argument for the whole target: x, a parameter's name, or any other name.
Reading read_target_form(const Relation& relation, const Expression& call,
                         const Function& function) {
  const Signature& signature = function.signature;
  const std::vector<VariableId> inputs = named_inputs(signature);
  const std::string name = free_name(call.operands.front());
  Target target;
  for (const std::string& stated : relation.on) {
    target.on.push_back(variable_named(stated, inputs, function, "input"));
  }
  std::ranges::sort(target.on);
  if (target.on.empty()) {
    const std::optional<VariableId> named = name == "x" ? std::nullopt : signature.find(name);
    target.on = named ? std::vector{*named} : default_target(signature);
  }
  if (target.on.empty()) {
    throw UserError(function.name + " has no data input that a relation could change.");
  }
  Reading reading = read_as_whole(target);
  reading.names.emplace(name, target.on);
  return reading;
}

/// One argument for each data input, or for each input of any kind. A name that is no parameter's
/// stands for the parameter in whose place it appears.
Reading read_positional_form(const std::vector<const Expression*>& calls,
                             const Function& function) {
  const Signature& signature = function.signature;
  const std::size_t count = calls.front()->operands.size();
  std::vector<VariableId> inputs = signature.data_inputs();
  if (inputs.size() != count) {
    inputs = named_inputs(signature);
  }
  if (inputs.size() != count) {
    throw UserError(fmt::format("The relation calls {} with {} arguments. Give it one, which "
                                "stands for the target, or one for each of its {} data inputs.",
                                function.name, count, signature.data_inputs().size()));
  }
  const auto is_name = [](const Expression& argument) { return argument.kind == Kind::name; };
  const auto plain = std::ranges::find_if(calls, [&](const Expression* call) {
    return call->operands.size() == count && std::ranges::all_of(call->operands, is_name);
  });
  Reading reading;
  for (std::size_t place = 0; place < count; ++place) {
    reading.arguments.push_back({inputs[place]});
    const std::string name = plain != calls.end() ? (*plain)->operands[place].name
                                                  : free_name(calls.front()->operands[place]);
    reading.names.emplace(name, std::vector{signature.find(name).value_or(inputs[place])});
  }
  reading.target.on = inputs;
  return reading;
}

/// Lets the relation name any input. A parameter named c, k, v or z has to be passed to be meant.
void add_parameter_names(Reading& reading, const Signature& signature) {
  for (const VariableId id : named_inputs(signature)) {
    const std::string& name = signature.variables[id].name;
    if (!free_name(make_node(Kind::name, {}, name)).empty()) {
      reading.names.emplace(name, std::vector{id});
    }
  }
}

/// The target of a positional relation is what it does change.
void narrow_target(BoundRelation& relation) {
  std::vector<VariableId> changed = relation.target.on;
  std::erase_if(changed, [&](VariableId id) {
    return std::ranges::none_of(relation.calls, [id](const PlannedCall& call) {
      return call.callee.empty() &&
             std::ranges::count(call.changes, id, &PlannedCall::Change::variable) > 0;
    });
  });
  if (!changed.empty()) {
    relation.target.on = std::move(changed);
  }
}

/// Whether the claim is a round trip: it compares the result of one call on another's with an
/// input.
bool is_round_trip(const Comparison& claim, const Reading& reading, const Function& function,
                   std::span<const Function> peers) {
  const auto is_call = [&](const Expression& node) {
    return calls_itself(node, function) || peer_of(node, peers) != nullptr;
  };
  bool nests = false;
  bool names_input = false;
  const auto walk = [&](const auto& again, const Expression& node, bool is_argument) -> void {
    nests = nests || (is_argument && is_call(node));
    names_input = names_input ||
                  (!is_argument && node.kind == Kind::name && reading.names.contains(node.name));
    for (const Expression& operand : node.operands) {
      again(again, operand, is_argument || is_call(node));
    }
  };
  walk(walk, claim.left, false);
  walk(walk, claim.right, false);
  return nests && names_input;
}

} // namespace

std::vector<BoundRelation> bind(const Catalogue& catalogue, const Function& function) {
  const Signature& signature = function.signature;
  std::vector<BoundRelation> all;
  for (TargetChoice& choice : targets_of(signature)) {
    for (const VariableId output : signature.data_outputs()) {
      choice.target.of = output;
      const Reading whole = read_as_whole(choice.target);
      for (const Catalogue::Entry& entry : catalogue.entries()) {
        const bool swaps = entry.relation.claim.left.operands.size() == 2;
        if (swaps ? choice.target.swaps.empty() : !choice.changes_together) {
          continue;
        }
        BoundRelation bound =
            translate(entry.relation, swaps ? read_as_sides(choice.target) : whole, function, {});
        if (suits_catalogue(bound, signature) && !misfit(bound, signature)) {
          all.push_back(std::move(bound));
        }
      }
    }
  }
  return all;
}

std::vector<BoundRelation> bind(const Relation& relation, const Function& function,
                                std::span<const Function> peers) {
  const Signature& signature = function.signature;
  const std::vector<const Expression*> calls = own_calls(relation, function);
  if (calls.empty()) {
    throw UserError(
        fmt::format("The relation never calls {}. Write f(...) for it.", function.name));
  }
  const bool positional = calls.front()->operands.size() > 1;
  Reading reading = positional ? read_positional_form(calls, function)
                               : read_target_form(relation, *calls.front(), function);
  add_parameter_names(reading, signature);

  std::vector<VariableId> outputs = signature.data_outputs();
  if (!relation.of.empty()) {
    outputs = {variable_named(relation.of, outputs, function, "output")};
  } else if (relation.claim.comparator == Comparator::subset) {
    std::erase_if(outputs,
                  [&](VariableId id) { return signature.variables[id].shape == Shape::scalar; });
  }
  if (outputs.empty()) {
    throw UserError(function.name + " has no output that this relation could compare.");
  }
  reading.compares_structs =
      relation.of.empty() && is_round_trip(relation.claim, reading, function, peers);
  if (const std::vector<VariableId> fields = result_fields(signature);
      reading.compares_structs && !fields.empty()) {
    outputs = {fields.front()};
  }
  std::vector<BoundRelation> all;
  for (const VariableId output : outputs) {
    reading.target.of = output;
    all.push_back(translate(relation, reading, function, peers));
    if (const std::optional<std::string> reason = misfit(all.back(), signature)) {
      throw UserError(fmt::format("The relation does not fit {}: {}.", function.name, *reason));
    }
    if (positional) {
      narrow_target(all.back());
    }
  }
  return all;
}

} // namespace metarel::relations
