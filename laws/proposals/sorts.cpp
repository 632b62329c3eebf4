#include "laws/proposals/sorts.h"

#include "core/lists.h"
#include "core/ranges.h"
#include "core/text.h"

#include <algorithm>
#include <functional>

namespace metarel::laws {
namespace {

constexpr std::size_t most_assignments = 4;
constexpr std::size_t most_single_inputs = 8;
constexpr std::size_t most_outputs = 4;
constexpr std::size_t most_outputs_of_kin = 24;

bool is_alike(const Variable& first, const Variable& second) {
  return size_of(first) == size_of(second) && (size_of(first) > 0 || first.shape == second.shape) &&
         is_floating(first.type) == is_floating(second.type);
}

/// `taken` has the groups of the slots before it.
bool suits(const Slot& slot, const Variable& variable, const Signature& signature,
           const Assignment& taken) {
  const auto is_met = [&](Sort sort) {
    if (sort != Sort::like && sort != Sort::like_last) {
      return is_of(sort, variable);
    }
    return is_alike(variable,
                    signature.variables[(sort == Sort::like ? taken.front() : taken.back())[0]]);
  };
  if (!std::ranges::all_of(slot.sorts, is_met)) {
    return false;
  }
  const Pattern& words = slot.words;
  if (words.wanted.empty() && words.barred.empty()) {
    return true;
  }
  Words name =
      words_of(variable.name.starts_with("this.") ? variable.name.substr(5) : variable.name);
  // The P of `kP` is no probability.
  if (name.size() > 1) {
    std::erase_if(name, [](const std::string& word) { return word.size() == 1; });
  }
  return words.wanted.empty() ? !Pattern{words.barred}.match(name) : words.match(name).has_value();
}

/// A template's integer may be a mode or a size too, if the template names it or takes no other.
Group inputs_for(const Slot& slot, const Signature& signature) {
  Group inputs = signature.data_inputs();
  for (VariableId id = 0; slot.is(Sort::integer) && id < signature.variables.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (variable.is_read() && variable.role != Role::data && !variable.implicit &&
        (!slot.words.wanted.empty() || variable.role == Role::mode)) {
      inputs.push_back(id);
    }
  }
  return inputs;
}

std::vector<Group> groups_for(const Slot& slot, const Signature& signature, const Assignment& taken,
                              const Group& shared) {
  if (slot.is(Sort::rest)) {
    return {{}};
  }
  Group inputs = inputs_for(slot, signature);
  std::erase_if(inputs, [&](VariableId id) {
    return !suits(slot, signature.variables[id], signature, taken) ||
           std::ranges::any_of(taken, [id](const Group& one) { return is_among(id, one); });
  });
  // Lists that change together have one length: that of the last, which an object is fed.
  if (slot.is(Sort::lists) && !inputs.empty()) {
    const Extent length = signature.variables[inputs.back()].rows;
    std::erase_if(inputs, [&](VariableId id) { return signature.variables[id].rows != length; });
  }
  if (slot.is(Sort::lists) || slot.is(Sort::spatial) || slot.is(Sort::several)) {
    return inputs.size() > (slot.is(Sort::several) ? 1U : 0U) ? std::vector<Group>{inputs}
                                                              : std::vector<Group>{};
  }
  if (taken.empty() && slot.name == "x") {
    std::ranges::stable_partition(inputs,
                                  std::bind_front(std::equal_to<>(), main_input(signature)));
  }
  std::vector<Group> groups = mapped(inputs, [](VariableId id) { return Group{id}; });
  if (slot.is(Sort::some) && inputs.size() > 1) {
    std::ranges::sort(inputs);
    Group own = inputs;
    std::erase_if(own, [&](VariableId id) { return is_among(id, shared); });
    std::erase_if(groups, [&](const Group& one) { return own.size() == 1 && one != own; });
    groups.insert(groups.begin(), own.size() > 1 ? own : inputs);
    std::ranges::stable_partition(groups, [&](const Group& one) { return one == own; });
  }
  return groups;
}

void extend(const Template& from, const Signature& signature, const Group& shared,
            Assignment& taken, std::vector<Assignment>& all) {
  const std::size_t place = taken.size();
  if (place == from.inputs.size()) {
    const auto is_left = [&](VariableId id) {
      return (from.has(Note::alone) ||
              (from.has(Note::single) && is_of(Sort::array, signature.variables[id]))) &&
             std::ranges::none_of(taken, [id](const Group& one) { return is_among(id, one); });
    };
    if (std::ranges::none_of(signature.data_inputs(), is_left)) {
      all.push_back(taken);
    }
    return;
  }
  const Slot& slot = from.inputs[place];
  // Two operands of one sort are taken in the order of their declaration.
  const bool follows = place > 0 && slot.words.wanted.empty() &&
                       (from.has(Note::ordered) || slot.is(Sort::like) ||
                        (slot.sorts == from.inputs[place - 1].sorts && slot.name != "x"));
  const std::size_t most = from.has(Note::first)     ? 1
                           : from.inputs.size() == 1 ? most_single_inputs
                                                     : most_assignments;
  for (Group& group : groups_for(slot, signature, taken, shared)) {
    if (all.size() < most && (!follows || group > taken.back())) {
      taken.push_back(std::move(group));
      extend(from, signature, shared, taken, all);
      taken.pop_back();
    }
  }
}

} // namespace

std::size_t size_of(const Variable& variable) {
  return variable.rows.is_fixed() && variable.columns.is_fixed() && !variable.sized_by_callee
             ? variable.rows.evaluate({}) * variable.columns.evaluate({})
             : 0;
}

std::optional<VariableId> main_input(const Signature& signature) {
  for (const char* const name : {"x", "t", "u", "k", "y", "value", "prob", "p"}) {
    if (const auto id = signature.find(name); id && is_among(*id, signature.data_inputs())) {
      return id;
    }
  }
  return std::nullopt;
}

bool is_of(Sort sort, const Variable& variable) {
  const bool floats = is_floating(variable.type);
  const bool is_scalar = variable.shape == Shape::scalar;
  const bool is_flat = variable.shape == Shape::array;
  const std::size_t size = size_of(variable);
  switch (sort) {
  case Sort::number:
    return is_scalar && variable.type != NumberType::boolean;
  case Sort::real:
    return is_scalar && floats;
  case Sort::floating:
  case Sort::several:
    return floats;
  case Sort::integer:
    return !floats;
  case Sort::is_signed:
    return is_signed(variable.type);
  case Sort::fixed:
    return variable.encoding.is_fixed_point();
  case Sort::array:
    return !is_scalar;
  case Sort::list:
  case Sort::lists:
    return is_flat && size == 0;
  case Sort::vector:
    return floats && is_flat && size > 1 && !is_of(Sort::square, variable);
  case Sort::vec3:
  case Sort::vec4:
    return floats && is_flat && size == (sort == Sort::vec3 ? 3 : 4);
  case Sort::matrix:
    return floats && variable.shape == Shape::matrix;
  case Sort::square:
    return floats &&
           (is_flat ? size == 9 || size == 16 : !is_scalar && variable.rows == variable.columns);
  case Sort::spatial:
    return size > 1 && size <= 16 && (!is_flat || size <= 6 || is_of(Sort::square, variable));
  case Sort::rotation:
    return size > 0 && size <= 16;
  case Sort::unread:
    return !variable.is_read() && variable.place == Place::parameter && !variable.partly_written &&
           !variable.may_stay_unwritten && !variable.starts_at_zero;
  default:
    return true;
  }
}

std::vector<Assignment> assignments_of(const Template& from, const Signature& signature,
                                       const Group& shared) {
  std::vector<Assignment> all;
  Assignment taken;
  extend(from, signature, shared, taken, all);
  return all;
}

std::vector<Group> outputs_for(const Template& from, const Signature& signature,
                               const Assignment& inputs) {
  Group outputs = signature.data_outputs();
  const std::size_t all = outputs.size();
  std::erase_if(outputs, [&](VariableId id) {
    return !suits(from.output, signature.variables[id], signature, inputs);
  });
  if (from.output.is(Sort::whole)) {
    return outputs.size() == all && all > 0 ? std::vector<Group>{outputs} : std::vector<Group>{};
  }
  std::ranges::stable_partition(
      outputs, [&](VariableId id) { return signature.variables[id].is_returned(); });
  outputs.resize(std::min(outputs.size(), from.roles.empty() ? most_outputs : most_outputs_of_kin));
  return mapped(outputs, [](VariableId id) { return Group{id}; });
}

} // namespace metarel::laws
