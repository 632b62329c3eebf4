#include "relations/describe.h"

#include "relations/notation.h"
#include "relations/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace metarel::relations {
namespace {

std::string unused_name(const Signature& signature, std::string wanted, std::string other) {
  if (!signature.find(wanted)) {
    return wanted;
  }
  while (signature.find(other)) {
    other += '_';
  }
  return other;
}

/// Turns a bound tree back into one that is written, in the function's own names.
class Namer {
public:
  Namer(const BoundRelation& relation, const Function& function)
      : relation_(relation), function_(function), signature_(function.signature) {}

  [[nodiscard]] std::string text(const Expression& bound) const { return to_text(named(bound)); }
  [[nodiscard]] std::string text(const Comparison& bound) const {
    return to_text(Comparison{named(bound.left), bound.comparator, named(bound.right)});
  }
  [[nodiscard]] const std::string& name(VariableId id) const {
    return signature_.variables[id].name;
  }

  [[nodiscard]] std::vector<std::string> conditions() const {
    std::vector<std::string> all;
    const Range& range = relation_.target_range;
    for (const Kind kind : {Kind::source, Kind::element}) {
      if (range == Range{} || (kind == Kind::element && !changes_use(relation_, kind))) {
        continue;
      }
      for (const VariableId id : relation_.target.on) {
        add_bound(all, make_leaf(kind, id), range.lowest, Comparator::greater_equal);
        add_bound(all, make_leaf(kind, id), range.highest, Comparator::less_equal);
      }
    }
    if (relation_.positive_shift) {
      all.push_back(shift_name(signature_) + " > 0");
    }
    for (const Comparison& condition : relation_.given) {
      all.push_back(text(condition));
    }
    return all;
  }

private:
  void add_bound(std::vector<std::string>& all, const Expression& subject, Number limit,
                 Comparator comparator) const {
    // A strict bound stays among the conditions, and says more.
    const bool is_strict = std::ranges::any_of(relation_.given, [&](const Comparison& condition) {
      const bool flipped = condition.right == subject;
      const Expression& other = flipped ? condition.left : condition.right;
      return (flipped || condition.left == subject) && other.kind == Kind::number &&
             other.number == limit;
    });
    if (std::isfinite(limit) && !is_strict) {
      all.push_back(text(Comparison{subject, comparator, make_number(limit)}));
    }
  }

  [[nodiscard]] Expression named(const Expression& bound) const {
    const bool alone = relation_.target.on.size() == 1;
    const auto word = [](std::string name) { return make_node(Kind::name, {}, std::move(name)); };
    switch (bound.kind) {
    case Kind::source:
      return word(name(bound.index));
    case Kind::second:
      return word(unused_name(signature_, alone ? "z" : name(bound.index) + "2",
                              name(bound.index) + "_other"));
    case Kind::element:
      return word(unused_name(signature_, alone ? "v" : "v_" + name(bound.index),
                              name(bound.index) + "_new"));
    case Kind::shift:
      return word(shift_name(signature_));
    case Kind::scale:
      return word(scale_name(signature_));
    case Kind::result:
      return word(call_text(relation_.calls[bound.index]));
    default:
      Expression written{.kind = bound.kind, .number = bound.number, .name = bound.name};
      for (const Expression& operand : bound.operands) {
        written.operands.push_back(named(operand));
      }
      return written;
    }
  }

  /// Data inputs are always shown; a mode or a window only where the relation changes it.
  [[nodiscard]] bool is_shown(VariableId id) const {
    const Variable& variable = signature_.variables[id];
    return variable.is_read() &&
           ((variable.role == Role::data && variable.domain.choices.size() != 1) ||
            std::ranges::count(relation_.target.on, id) > 0);
  }

  [[nodiscard]] std::string call_text(const PlannedCall& call) const {
    std::vector<std::string> arguments;
    if (!call.callee.empty()) {
      for (const PlannedCall::Change& change : call.changes) {
        arguments.push_back(text(change.value));
      }
      return fmt::format("{}({})", short_name(call.callee), fmt::join(arguments, ", "));
    }
    std::size_t outputs = 0;
    for (VariableId id = 0; id < signature_.variables.size(); ++id) {
      const Variable& variable = signature_.variables[id];
      outputs += variable.role == Role::data && variable.is_written() ? 1U : 0U;
      if (is_shown(id)) {
        const auto change = std::ranges::find(call.changes, id, &PlannedCall::Change::variable);
        arguments.push_back(change == call.changes.end() ? variable.name : text(change->value));
      }
    }
    std::string_view output = name(call.output);
    if (output.starts_with("return.")) {
      output.remove_prefix(output.find('.') + 1);
    }
    const bool names_output = outputs > 1 && output != "return";
    return fmt::format("{}({}){}{}", short_name(function_.name), fmt::join(arguments, ", "),
                       names_output ? "." : "", names_output ? output : "");
  }

  const BoundRelation& relation_;
  const Function& function_;
  const Signature& signature_;
};

/// What happens to `subject`, where `value` is one step away from `base`. Otherwise empty.
std::string step_in_words(const Expression& value, const Expression& base, const Namer& namer) {
  const std::vector<Expression>& operands = value.operands;
  const bool on_first = !operands.empty() && operands.front() == base;
  const bool on_last = !operands.empty() && operands.back() == base;
  if (value.kind == Kind::multiply && on_last) {
    return "is multiplied by " + namer.text(operands.front());
  }
  if (value.kind == Kind::divide && on_last && operands.front() == make_number(1)) {
    return "is replaced by its reciprocal";
  }
  if (!on_first) {
    return {};
  }
  switch (value.kind) {
  case Kind::add:
    return "has " + namer.text(operands.back()) + " added to it";
  case Kind::negate:
    return "is negated";
  case Kind::shuffle:
    return "is shuffled";
  case Kind::reverse:
    return "is reversed";
  case Kind::concat:
    return on_last ? "is repeated" : "is followed by " + namer.text(operands.back());
  case Kind::append:
    return "gains the element " + namer.text(operands.back());
  case Kind::remove_any_one:
    return "loses one element";
  case Kind::transpose:
    return "is transposed";
  case Kind::permute_rows:
    return "has its rows permuted";
  case Kind::permute_columns:
    return "has its columns permuted";
  default:
    return {};
  }
}

std::string inputs_in_words(const BoundRelation& relation, const Namer& namer) {
  std::vector<std::string> calls;
  for (const PlannedCall& call : relation.calls) {
    if (!call.callee.empty()) {
      calls.push_back(short_name(call.callee) + " is called too");
      continue;
    }
    std::vector<std::string> changes;
    for (const auto& [variable, value] : call.changes) {
      const std::string step = step_in_words(value, make_leaf(Kind::source, variable), namer);
      changes.push_back(namer.name(variable) + " " +
                        (step.empty() ? "is replaced by " + namer.text(value) : step));
    }
    if (!call.is_source) {
      calls.push_back(fmt::format("{}", fmt::join(changes, " and ")));
    }
  }
  return calls.empty() ? "the input is any valid one"
                       : fmt::format("{}", fmt::join(calls, ", and in another call "));
}

std::string outputs_in_words(const BoundRelation& relation, const Namer& namer) {
  constexpr std::array<std::string_view, 7> unchanged = {
      "stays the same", "changes",          "falls", "does not rise", "rises",
      "does not fall",  "gains no new item"};
  const Comparison& claim = relation.claim;
  const Expression source = make_leaf(Kind::result, 0);
  if (claim.left.kind != Kind::result || !relation.calls.front().changes.empty()) {
    return namer.text(claim);
  }
  const std::string& name = namer.name(relation.target.of);
  const std::string output = name == "return" ? "the result" : name;
  if (claim.right == source) {
    return fmt::format("{} {}", output, unchanged.at(static_cast<std::size_t>(claim.comparator)));
  }
  const std::string step =
      claim.comparator == Comparator::equal ? step_in_words(claim.right, source, namer) : "";
  return step.empty() ? namer.text(claim) : output + " " + step;
}

} // namespace

std::string short_name(std::string_view function) {
  if (const std::size_t symbol = function.rfind("operator");
      symbol != std::string_view::npos && (symbol == 0 || function[symbol - 1] == ':')) {
    return std::string(function.substr(symbol));
  }
  std::string name;
  int depth = 0;
  for (const char letter : function) {
    depth += letter == '<' ? 1 : 0;
    if (depth == 0) {
      name = letter == ':' ? "" : name + letter;
    }
    depth -= letter == '>' ? 1 : 0;
  }
  return name;
}

std::string shift_name(const Signature& signature) { return unused_name(signature, "c", "shift"); }
std::string scale_name(const Signature& signature) { return unused_name(signature, "k", "scale"); }

std::string statement_of(const BoundRelation& relation, const Function& function) {
  const Namer namer(relation, function);
  const std::vector<std::string> conditions = namer.conditions();
  return fmt::format("{}{}{}", namer.text(relation.claim), conditions.empty() ? "" : " when ",
                     fmt::join(conditions, " and "));
}

std::string side_text(const Expression& side, const BoundRelation& relation,
                      const Function& function) {
  return Namer(relation, function).text(side);
}

Description description_of(const BoundRelation& relation, const Function& function) {
  const Namer namer(relation, function);
  std::vector<std::string> assumptions = namer.conditions();
  if (uses(relation, Kind::scale)) {
    assumptions.push_back(scale_name(function.signature) + " > 1");
  }
  return {fmt::format("{}", fmt::join(assumptions, " and ")), inputs_in_words(relation, namer),
          outputs_in_words(relation, namer)};
}

} // namespace metarel::relations
