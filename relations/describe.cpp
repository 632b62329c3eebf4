#include "relations/describe.h"

#include "relations/notation.h"
#include "relations/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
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

bool differ_only_in_output(const PlannedCall& one, const PlannedCall& other) {
  return one.callee == other.callee && one.changes == other.changes && one.output != other.output;
}

void add_fields_of(const Expression& whole, std::vector<Expression>& fields) {
  if (whole.kind != Kind::fields) {
    fields.push_back(whole);
    return;
  }
  for (const Expression& part : whole.operands) {
    add_fields_of(part, fields);
  }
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
      return word(call_text(relation_.calls[bound.index]) +
                  output_suffix(relation_.calls[bound.index]));
    case Kind::fields: {
      std::vector<Expression> fields;
      add_fields_of(bound, fields);
      const std::vector<std::string> texts = texts_of(fields);
      return word(texts.size() == 1 ? texts.front() : fmt::format("({})", fmt::join(texts, ", ")));
    }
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

  /// Successive fields of one call's result are written as that call.
  [[nodiscard]] std::vector<std::string> texts_of(const std::vector<Expression>& values) const {
    const auto continues = [&](std::size_t at) {
      return at < values.size() && values[at - 1].kind == Kind::result &&
             values[at].kind == Kind::result &&
             differ_only_in_output(relation_.calls[values[at - 1].index],
                                   relation_.calls[values[at].index]);
    };
    std::vector<std::string> texts;
    for (std::size_t at = 0; at < values.size(); ++at) {
      texts.push_back(continues(at + 1) ? call_text(relation_.calls[values[at].index])
                                        : text(values[at]));
      while (continues(at + 1)) {
        ++at;
      }
    }
    return texts;
  }

  [[nodiscard]] std::string call_text(const PlannedCall& call) const {
    std::vector<Expression> arguments;
    if (call.callee.empty()) {
      for (VariableId id = 0; id < signature_.variables.size(); ++id) {
        if (is_shown(id)) {
          const auto change = std::ranges::find(call.changes, id, &PlannedCall::Change::variable);
          arguments.push_back(change == call.changes.end() ? make_leaf(Kind::source, id)
                                                           : change->value);
        }
      }
    } else {
      std::ranges::transform(call.changes, std::back_inserter(arguments),
                             &PlannedCall::Change::value);
    }
    return fmt::format("{}({})", short_name(call.callee.empty() ? function_.name : call.callee),
                       fmt::join(texts_of(arguments), ", "));
  }

  /// Such as `.low`, where the function has several outputs.
  [[nodiscard]] std::string output_suffix(const PlannedCall& call) const {
    const auto outputs = std::ranges::count_if(signature_.variables, [](const Variable& variable) {
      return variable.role == Role::data && variable.is_written();
    });
    if (!call.callee.empty() || outputs < 2) {
      return "";
    }
    const std::string suffix = "." + name(call.output);
    constexpr std::string_view returned = ".return";
    const bool is_returned = suffix == returned || suffix.starts_with(".return.");
    return suffix.substr(is_returned ? returned.size() : 0);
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
  if ((value.kind == Kind::multiply || value.kind == Kind::add) && (on_first || on_last)) {
    const std::string other = namer.text(on_last ? operands.front() : operands.back());
    return value.kind == Kind::add ? "has " + other + " added to it" : "is multiplied by " + other;
  }
  if (value.kind == Kind::divide && on_last && operands.front() == make_number(1)) {
    return "is replaced by its reciprocal";
  }
  if (!on_first) {
    return {};
  }
  switch (value.kind) {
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
    if (std::any_of(relation.calls.data(), &call, [&](const PlannedCall& earlier) {
          return differ_only_in_output(earlier, call);
        })) {
      continue;
    }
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

/// What becomes of the output, by the side of the claim that the follow-up is on.
struct ComparatorWords {
  std::string_view on_the_left;
  std::string_view on_the_right;
};

/// For each `Comparator`.
constexpr std::array<ComparatorWords, 7> comparator_words = {{
    {"stays the same", "stays the same"},
    {"changes", "changes"},
    {"falls", "rises"},
    {"does not rise", "does not fall"},
    {"rises", "falls"},
    {"does not fall", "does not rise"},
    {"gains no new item", "loses no item"},
}};

std::string outputs_in_words(const BoundRelation& relation, const Namer& namer) {
  const Comparison& claim = relation.claim;
  const auto is_follow_up = [&](const Expression& side) {
    return side.kind == Kind::result && relation.calls[side.index].callee.empty() &&
           !relation.calls[side.index].changes.empty();
  };
  const auto plain = std::ranges::find_if(relation.calls, [](const PlannedCall& call) {
    return call.callee.empty() && call.changes.empty();
  });
  const bool on_the_left = is_follow_up(claim.left);
  if (plain == relation.calls.end() || (!on_the_left && !is_follow_up(claim.right))) {
    return namer.text(claim);
  }
  const Expression source =
      make_leaf(Kind::result, static_cast<std::size_t>(plain - relation.calls.begin()));
  const Expression& expected = on_the_left ? claim.right : claim.left;
  const std::string& name = namer.name(relation.target.of);
  const std::string output = name == "return" ? "the result" : name;
  if (expected == source) {
    const ComparatorWords& words = comparator_words.at(static_cast<std::size_t>(claim.comparator));
    return fmt::format("{} {}", output, on_the_left ? words.on_the_left : words.on_the_right);
  }
  const std::string step =
      claim.comparator == Comparator::equal ? step_in_words(expected, source, namer) : "";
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
