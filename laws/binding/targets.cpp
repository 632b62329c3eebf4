#include "laws/binding/targets.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace metarel::laws {
namespace {

using Swaps = std::vector<std::pair<VariableId, VariableId>>;

/// Beyond this many inputs only neighbours are swapped, as the pairs grow with the square.
constexpr std::size_t most_inputs_for_all_pairs = 6;

bool are_alike(const Variable& first, const Variable& second) {
  const auto can_match = [](const Extent& one, const Extent& other) {
    return one == other || (!one.is_fixed() && !other.is_fixed());
  };
  return first.shape == second.shape && first.type == second.type &&
         can_match(first.rows, second.rows) && can_match(first.columns, second.columns);
}

/// A name cut into the part that tells its group, and the part that tells its place there.
struct NameParts {
  std::string group;
  std::string member;
};
using NameCutter = NameParts (*)(const std::string&);

NameParts cut_at(const std::string& name, std::size_t place) {
  return place >= name.size() ? NameParts{} : NameParts{name.substr(0, place), name.substr(place)};
}

// For p.x, x1, a_re, ax and x_a, in that order of trust.
constexpr std::array<NameCutter, 5> name_cutters = {
    [](const std::string& name) { return cut_at(name, name.find('.')); },
    [](const std::string& name) {
      NameParts parts;
      for (const char letter : name) {
        (letter >= '0' && letter <= '9' ? parts.group : parts.member) += letter;
      }
      return parts;
    },
    [](const std::string& name) { return cut_at(name, name.rfind('_')); },
    [](const std::string& name) { return cut_at(name, 1); },
    [](const std::string& name) {
      const NameParts parts = cut_at(name, name.size() - 1);
      return NameParts{parts.member, parts.group};
    },
};

/// Empty unless the groups match member by member.
Swaps pair_up(const Signature& signature, const Group& first, const Group& second) {
  Swaps swaps;
  for (std::size_t place = 0; first.size() == second.size() && place < first.size(); ++place) {
    if (!are_alike(signature.variables[first[place]], signature.variables[second[place]])) {
      return {};
    }
    swaps.emplace_back(first[place], second[place]);
  }
  return swaps;
}

std::vector<Swaps> swaps_by_name(const Signature& signature, const Group& inputs, NameCutter cut) {
  struct NamedGroup {
    std::string name;
    std::string members;
    Group variables;
  };
  std::vector<NamedGroup> groups;
  for (const VariableId id : inputs) {
    const NameParts parts = cut(signature.variables[id].name);
    if (parts.group.empty() || parts.member.empty()) {
      continue;
    }
    auto group = std::ranges::find(groups, parts.group, &NamedGroup::name);
    if (group == groups.end()) {
      group = groups.insert(group, {.name = parts.group});
    }
    group->members += parts.member + " ";
    group->variables.push_back(id);
  }
  std::vector<Swaps> all;
  for (auto first = groups.begin(); first != groups.end(); ++first) {
    for (auto second = first + 1; second != groups.end(); ++second) {
      if (Swaps swaps = pair_up(signature, first->variables, second->variables);
          swaps.size() > 1 && first->members == second->members) {
        all.push_back(std::move(swaps));
      }
    }
  }
  return all;
}

std::vector<Swaps> group_swaps(const Signature& signature, const Group& inputs) {
  if (inputs.size() < 4) {
    return {};
  }
  for (const NameCutter cut : name_cutters) {
    if (std::vector<Swaps> swaps = swaps_by_name(signature, inputs, cut); !swaps.empty()) {
      return swaps;
    }
  }
  const auto middle = inputs.begin() + static_cast<std::ptrdiff_t>(inputs.size() / 2);
  Swaps halves = pair_up(signature, {inputs.begin(), middle}, {middle, inputs.end()});
  return halves.empty() ? std::vector<Swaps>{} : std::vector<Swaps>{std::move(halves)};
}

void add_swaps(std::vector<TargetChoice>& choices, Swaps swaps) {
  Group on;
  for (const auto& [first, second] : swaps) {
    on.push_back(first);
    on.push_back(second);
  }
  std::ranges::sort(on);
  const auto known = std::ranges::find_if(
      choices, [&](const TargetChoice& choice) { return choice.target.on == on; });
  if (known == choices.end()) {
    choices.push_back({{.on = std::move(on), .swaps = std::move(swaps)}, false});
  } else if (known->target.swaps.empty()) {
    known->target.swaps = std::move(swaps);
  }
}

} // namespace

std::vector<VariableId> default_target(const Signature& signature) {
  Group inputs = signature.data_inputs();
  if (inputs.size() > 1) {
    std::erase_if(inputs, [&](VariableId id) { return signature.variables[id].stands_apart; });
  }
  Group arrays = inputs;
  std::erase_if(arrays,
                [&](VariableId id) { return signature.variables[id].shape == Shape::scalar; });
  return arrays.empty() ? inputs : arrays;
}

std::vector<TargetChoice> targets_of(const Signature& signature) {
  const Group inputs = signature.data_inputs();
  if (inputs.empty()) {
    return {};
  }
  const Group together = default_target(signature);
  std::vector<TargetChoice> choices = {{{.on = together}}};
  for (const VariableId id : inputs) {
    if (Group{id} != together) {
      choices.push_back({{.on = {id}}});
    }
  }
  for (Swaps& swaps : group_swaps(signature, inputs)) {
    add_swaps(choices, std::move(swaps));
  }
  const std::size_t reach = inputs.size() <= most_inputs_for_all_pairs ? inputs.size() : 1;
  for (std::size_t first = 0; first < inputs.size(); ++first) {
    for (std::size_t second = first + 1; second < inputs.size() && second - first <= reach;
         ++second) {
      if (Swaps swaps = pair_up(signature, {inputs[first]}, {inputs[second]}); !swaps.empty()) {
        add_swaps(choices, std::move(swaps));
      }
    }
  }
  return choices;
}

} // namespace metarel::laws
