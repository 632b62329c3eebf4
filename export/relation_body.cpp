#include "export/relation_body.h"

#include "export/example.h"
#include "relations/describe.h"
#include "relations/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace metarel::gtest {
namespace {

using Node = Expression::Kind;

// How tightly C++ binds.
constexpr int sum_level = 1;
constexpr int product_level = 2;
constexpr int sign_level = 3;

/// Whether the expression is a C++ number, rather than an `mr::Value`.
bool is_literal(const Expression& expression) {
  return expression.kind == Node::number ||
         (expression.kind == Node::negate && is_literal(expression.operands.front()));
}

bool is_random(const Expression& expression) {
  const Node kind = expression.kind;
  return kind == Node::shuffle || kind == Node::remove_any_one || kind == Node::permute_rows ||
         kind == Node::permute_columns;
}

/// An input that is made from a result stays a formula, so that no output is ever recorded. So does
/// a random rearrangement, which tied items would not show.
bool stays_formula(const Expression& input) {
  return input.kind == Node::result || is_random(input) ||
         std::ranges::any_of(input.operands, stays_formula);
}

} // namespace

RelationBody::RelationBody(const Suite& suite, const Peers& peers, const BoundRelation& relation,
                           const Counterexample* example)
    : suite_(suite), peers_(peers), relation_(relation), example_(example) {}

std::string RelationBody::write() {
  if (example_ == nullptr) {
    for (const Comparison& condition : relation_.given) {
      steps_ += fmt::format("    trial.require({});\n", text_of(condition));
    }
  }
  for (std::size_t index = 0; index < relation_.calls.size(); ++index) {
    write_call(index);
  }
  const std::string claim = text_of(relation_.claim);
  return fmt::format("{}{}    return {};\n", draws_, steps_, claim);
}

void RelationBody::write_call(std::size_t index) {
  const PlannedCall& call = relation_.calls[index];
  const Suite& callee = call.callee.empty() ? suite_ : *peers_.at(call.callee);
  const std::vector<Variable>& variables = callee.function().signature.variables;
  std::vector<std::string> changes;
  for (const PlannedCall::Change& change : call.changes) {
    const std::string& name = variables[change.variable].name;
    const bool is_recorded = example_ != nullptr && !stays_formula(change.value);
    changes.push_back(fmt::format("{{{}, {}}}", string_literal(name),
                                  is_recorded
                                      ? value_literal(recorded_argument(*example_, index, name))
                                      : text_of(change.value)));
  }
  const std::string_view method = call.is_source ? "source" : "follow_up";
  const std::string local = locals_[{Node::result, index}] = names_.fresh(method);
  std::string open = fmt::format("    const mr::Value {} = trial.{}(", local, method);
  const bool gives_target = call.callee.empty() && call.output == relation_.target.of;
  if (!gives_target) {
    open += fmt::format("trial.keep({}::subject()), {}, ", callee.scope,
                        string_literal(variables[call.output].name));
  }
  steps_ +=
      changes.empty() && gives_target ? open + ");\n" : wrapped_list(open + "{", changes, "});");
}

std::string RelationBody::text_of(const Comparison& comparison) {
  constexpr std::array<std::string_view, 6> signs = {"==", "!=", "<", "<=", ">", ">="};
  std::string left = text_of(comparison.left);
  const std::string right = text_of(comparison.right);
  if (comparison.comparator == Comparator::subset) {
    return fmt::format("mr::subset({}, {})", left, right);
  }
  if (is_literal(comparison.left) && is_literal(comparison.right)) {
    left = fmt::format("mr::Value({})", left);
  }
  return fmt::format("{} {} {}", left, signs.at(static_cast<std::size_t>(comparison.comparator)),
                     right);
}

std::string RelationBody::text_of(const Expression& expression, int level) {
  const std::vector<Expression>& operands = expression.operands;
  const auto bracketed = [level](int own, const std::string& text) {
    return own < level ? "(" + text + ")" : text;
  };
  const auto binary = [&](char sign, int own) {
    // Two numbers alone would be divided as integers.
    const std::string left = is_literal(operands[0]) && is_literal(operands[1])
                                 ? fmt::format("mr::Value({})", text_of(operands[0]))
                                 : text_of(operands[0], own);
    return bracketed(own, fmt::format("{} {} {}", left, sign, text_of(operands[1], own + 1)));
  };
  switch (expression.kind) {
  case Node::number:
    if (expression.name == "pi" || expression.name == "e") {
      return expression.name == "pi" ? "mr::pi" : "mr::euler";
    }
    return bracketed(expression.number < 0 ? sign_level : level, number_literal(expression.number));
  case Node::negate:
    return bracketed(sign_level, "-" + text_of(operands[0], sign_level + 1));
  case Node::add:
    return binary('+', sum_level);
  case Node::subtract:
    return binary('-', sum_level);
  case Node::multiply:
    return binary('*', product_level);
  case Node::divide:
    return binary('/', product_level);
  default:
    return operands.empty() ? local_for(expression) : call_text(expression);
  }
}

std::string RelationBody::call_text(const Expression& expression) {
  std::vector<std::string> operands;
  operands.reserve(expression.operands.size());
  for (const Expression& operand : expression.operands) {
    operands.push_back(text_of(operand));
  }
  if (expression.kind == Node::function) {
    return fmt::format("mr::each(::{}l, {})", expression.name, fmt::join(operands, ", "));
  }
  if (expression.kind == Node::fields) {
    return fmt::format("mr::concat({})", fmt::join(operands, ", "));
  }
  const auto* named = std::ranges::find(relations::rearrangements, expression.kind,
                                        &relations::Rearrangement::kind);
  return fmt::format("{}{}({})", is_random(expression) ? "trial." : "mr::", named->name,
                     fmt::join(operands, ", "));
}

std::string RelationBody::local_for(const Expression& leaf) {
  const auto [entry, is_new] = locals_.try_emplace({leaf.kind, leaf.index});
  if (!is_new) {
    return entry->second;
  }
  const Signature& signature = suite_.function().signature;
  std::string wish;
  std::string value;
  if (leaf.kind == Node::shift) {
    wish = relations::shift_name(signature);
    value = relation_.positive_shift ? "trial.positive_shift()" : "trial.shift()";
  } else if (leaf.kind == Node::scale) {
    wish = relations::scale_name(signature);
    value = "trial.scale()";
  } else {
    const std::string& name = signature.variables[leaf.index].name;
    const bool is_alone = relation_.target.on == std::vector{leaf.index};
    const std::string_view letter = leaf.kind == Node::second ? "z" : "v";
    wish = leaf.kind == Node::source ? name
           : is_alone                ? std::string(letter)
                                     : fmt::format("{}_{}", letter, name);
    value = fmt::format("trial.{}({})",
                        leaf.kind == Node::source   ? "input"
                        : leaf.kind == Node::second ? "second"
                                                    : "new_item",
                        string_literal(name));
  }
  if (example_ != nullptr && leaf.kind != Node::source) {
    value = value_literal(recorded_draw(*example_, relation_, signature, leaf));
  }
  entry->second = names_.fresh(wish);
  draws_ += fmt::format("    const mr::Value {} = {};\n", entry->second, value);
  return entry->second;
}

} // namespace metarel::gtest
