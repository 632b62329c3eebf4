#include "analysis/evolution/changes.h"

#include "core/lists.h"
#include "engine/evaluate/operations.h"
#include "laws/binding/bind.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace metarel::analysis {
namespace {

struct InputChange {
  std::string name;
  /// The follow-up, and then the calls that it is set against.
  std::string calls;
};

std::vector<InputChange> changes_in_notation(const Function& function) {
  std::vector<InputChange> all = {
      {"shift", "f(x + c) == f(x)"},
      {"scale", "f(k * x) == f(x)"},
      {"negation", "f(-x) == f(x)"},
      {"step", "f(x + 1) == f(x)"},
      {"doubling", "f(2 * x) == f(x)"},
      {"new_item", "f(append(x, v)) == f(x)"},
      {"repetition", "f(concat(x, x)) == f(x)"},
      {"first_item", "f(x + c * basis(x, 0)) == f(x)"},
      {"last_item", "f(x + c * basis(x, -1)) == f(x)"},
      {"reversal", "f(reverse(x)) == f(x)"},
      {"reciprocal", "f(1 / x) == f(x)"},
      {"sum", "f(x + z) == f(x) + f(z)"},
      {"product", "f(x * z) == f(x) + f(z)"},
      {"join", "f(concat(x, z)) == f(x) + f(z)"},
      {"curvature", "f(x + c) == f(x) + f(x - c)"},
      {"zero_item", "f(append(x, 0)) == f(x)"},
      {"repeated_item", "f(append(x, last(x))) == f(x)"},
      {"opposites", "f(concat(x, -x)) == f(x)"},
      {"mirror", "f(concat(x, reverse(x))) == f(x)"},
      {"rotation", "f(rotate(x)) == f(x)"},
      {"sorting", "f(sort(x)) == f(x)"},
      {"magnitude", "f(abs(x)) == f(x)"},
      {"complement", "f(1 - x) == f(x)"},
      {"square", "f(x * x) == f(x)"},
      {"maximum", "f(max(x, z)) == f(x) + f(z)"},
      {"second_item", "f(x + c * basis(x, 1)) == f(x)"},
      {"first_curvature", "f(x + c * basis(x, 0)) == f(x) + f(x - c * basis(x, 0))"},
      {"recurrence", "f(x + 1) == f(x) + f(x - 1)"},
      {"tenfold", "f(10 * x) == f(x)"},
  };
  constexpr std::size_t most_own_steps = 3;
  std::size_t own_steps = 0;
  for (const Number constant : function.constants) {
    if (constant > 2 && constant <= 1e4 && constant == std::rint(constant) &&
        own_steps++ < most_own_steps) {
      all.push_back({"step", fmt::format("f(x + {}) == f(x)", to_text(constant))});
    }
  }
  return all;
}

/// The default target, each input alone, and all of them.
std::vector<std::vector<std::string>> targets_of(const Signature& signature) {
  constexpr std::size_t most_inputs = 6;
  std::vector<std::string> names =
      mapped(signature.data_inputs(), [&](VariableId id) { return signature.variables[id].name; });
  std::vector<std::vector<std::string>> targets(1);
  for (std::size_t index = 0; index < std::min(names.size(), most_inputs); ++index) {
    targets.push_back({names[index]});
  }
  targets.push_back(std::move(names));
  return targets;
}

bool selects_from_a_scalar(const Law& law, const Signature& signature) {
  return std::ranges::any_of(
             law.target.on,
             [&](VariableId id) { return signature.variables[id].shape == Shape::scalar; }) &&
         any_argument(law, [](const Term& term) {
           return engine::uses(term, engine::Operation::Kind::selecting);
         });
}

/// The relation's laws for its target: none where it does not suit the types, as most do not.
std::vector<Law> fitting_laws(const laws::Relation& relation, const Function& function) try {
  std::vector<Law> bound = laws::bind(relation, function);
  std::erase_if(bound,
                [&](const Law& law) { return selects_from_a_scalar(law, function.signature); });
  return bound;
} catch (const UserError&) {
  return {};
}

} // namespace

std::vector<Law> changes_of(const Function& function) {
  constexpr std::size_t most_changes = 600;
  std::vector<Law> all;
  for (const auto& [name, calls] : changes_in_notation(function)) {
    for (const char* condition : {"", " when x >= 1"}) {
      laws::Relation relation =
          laws::parse_relation("evolved." + name, calls + condition, Origin::evolved);
      for (const std::vector<std::string>& target : targets_of(function.signature)) {
        if (all.size() >= most_changes) {
          return all;
        }
        relation.on = target;
        for (Law& law : fitting_laws(relation, function)) {
          intern(all, std::move(law));
        }
      }
    }
  }
  return all;
}

} // namespace metarel::analysis
