#include "analysis/domains/wording.h"

#include "analysis/bench/subject.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace metarel::analysis {
namespace {

/// A bound that was found one step from a landmark is written as a strict one at the landmark.
std::string bound_clause(const std::string& name, const Variable& variable, Number bound, int side,
                         std::vector<Number> marks) {
  const std::string_view sign = side < 0 ? ">" : "<";
  marks.push_back(std::rint(bound) + 0);
  for (const Number mark : marks) {
    const Number beyond = (mark - bound) * side;
    if (is_floating(variable.type) && beyond > 0 && beyond <= engine::least_ordinary) {
      return fmt::format("{} {} {}", name, sign, to_text(mark, variable.type));
    }
  }
  return fmt::format("{} {}= {}", name, sign, to_text(bound, variable.type));
}

std::string choices_clause(const std::string& name, const std::vector<Number>& choices) {
  constexpr std::size_t most_shown = 5;
  std::vector<std::string> shown;
  for (const Number choice : std::span(choices).first(std::min(choices.size(), most_shown))) {
    shown.push_back(metarel::to_text(choice));
  }
  return fmt::format("{} is {}{}{}", name, choices.size() > 1 ? "one of " : "",
                     fmt::join(shown, ", "), choices.size() > most_shown ? ", ..." : "");
}

std::string override_example(const Function& function, const std::string& name,
                             std::string_view setting) {
  return fmt::format("  [function.\"{}\".parameters]\n  {} = {{ {} }}", function.name,
                     name.find('.') == std::string::npos ? name : '"' + name + '"', setting);
}

std::string range_remedy(const Function& function) {
  const std::vector<VariableId> inputs = function.signature.data_inputs();
  const std::string name = inputs.empty() ? "x" : function.signature.variables[inputs.front()].name;
  return "Say in metarel.toml which inputs it takes:\n" +
         override_example(function, name, "range = [0, 1]");
}

/// A stated length helps only where the array is an argument.
std::string trespass_remedy(const Function& function, const Outcome& outcome) {
  for (const Variable& variable : function.signature.variables) {
    if (outcome.detail.ends_with(" of " + variable.name)) {
      return "If that is no bug, state the array's length in metarel.toml:\n" +
             override_example(function, variable.name, "length = \"n + 1\"");
    }
  }
  return "That is a bug, unless the inputs lay outside its domain. " + range_remedy(function);
}

} // namespace

std::string size_name(const Signature& signature, VariableId length) {
  const Variable& own = signature.variables[length];
  for (const Variable& variable : signature.variables) {
    if (own.implicit && variable.rows == Extent::of(length)) {
      return (variable.shape == Shape::matrix ? "the row count of " : "the length of ") +
             variable.name;
    }
    if (own.implicit && variable.columns == Extent::of(length)) {
      return "the column count of " + variable.name;
    }
  }
  return own.name;
}

std::string extent_text(const Signature& signature, const Extent& extent) {
  std::string text;
  for (const auto& [variable, factor] : extent.terms) {
    text += factor < 0 ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
    text += (std::abs(factor) == 1 ? "" : fmt::format("{}*", std::abs(factor))) +
            size_name(signature, variable);
  }
  if (text.empty()) {
    text = std::to_string(extent.constant);
  } else if (extent.constant != 0) {
    text += fmt::format(" {} {}", extent.constant < 0 ? '-' : '+', std::abs(extent.constant));
  }
  return extent.divisor == 1 ? text : fmt::format("({}) / {}", text, extent.divisor);
}

std::vector<std::string> domain_clauses(const Function& function) {
  const Signature& signature = function.signature;
  std::vector<std::string> clauses;
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    const Variable& variable = signature.variables[id];
    const Domain& domain = variable.domain;
    if (!is_input(variable) || variable.role == Role::mode) {
      continue;
    }
    const std::string name = size_name(signature, id);
    const Number lowest = std::max(domain.allowed.lowest, domain.preferred.lowest);
    const Number highest = std::min(domain.allowed.highest, domain.preferred.highest);
    if (std::isfinite(lowest) && (variable.role == Role::data || lowest > 1)) {
      clauses.push_back(bound_clause(name, variable, lowest, -1, function.constants));
    }
    if (std::isfinite(highest)) {
      clauses.push_back(bound_clause(name, variable, highest, 1, function.constants));
    }
    if (!domain.choices.empty()) {
      clauses.push_back(choices_clause(name, domain.choices));
    }
    if (domain.order != Order::any) {
      clauses.push_back(
          name + (domain.order == Order::ascending ? " is sorted" : " is sorted, with no ties"));
    }
  }
  for (const auto& [lower, upper] : signature.orderings) {
    const bool are_equal = std::ranges::count(signature.orderings, Ordering{upper, lower}) > 0;
    if (!are_equal || lower < upper) {
      clauses.push_back(fmt::format("{} {} {}", size_name(signature, lower),
                                    are_equal ? "==" : "<=", size_name(signature, upper)));
    }
  }
  return clauses;
}

Obstacle obstacle_of(const Function& function, const Probes& probes, std::string_view summary) {
  const std::string state_range = range_remedy(function);
  if (probes.empty()) {
    return {"has no valid input",
            "No input meets all that is stated of its parameters. " + state_range};
  }
  const Probe& typical = *std::ranges::max_element(
      probes, {}, [&](const Probe& probe) { return count_of(probes, probe.ending()); });
  const std::string opening =
      fmt::format("{}: it {}. ", summary, failure_text(typical.reply.outcome));
  const std::string skip =
      fmt::format("skip it in metarel.toml:\n  [function.\"{}\"]\n  skip = true", function.name);
  switch (typical.ending()) {
  case Ending::returned:
    return {"gives no result", fmt::format("{}: it gives NaN, infinity or a failing status. {}",
                                           summary, state_range)};
  case Ending::out_of_bounds:
    return {"reaches out of bounds", opening + trespass_remedy(function, typical.reply.outcome)};
  case Ending::unresolved:
    return {"calls an undefined symbol",
            opening + "Add the file that defines it to the command, link it with -l, or " + skip};
  case Ending::denied:
    return {"has side effects",
            opening + "Move the computation into a function of its own, or " + skip};
  case Ending::timed_out:
    return {"does not finish", opening + state_range};
  case Ending::crashed:
    return {"crashes", opening + state_range};
  default:
    return {"rejects every input", opening + state_range};
  }
}

} // namespace metarel::analysis
