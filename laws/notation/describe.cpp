#include "laws/notation/describe.h"

#include "core/lists.h"
#include "engine/evaluate/operations.h"
#include "laws/notation/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace metarel::laws {
namespace {

/// Turns terms back into the notation, in the function's own names.
class Namer {
public:
  Namer(const Law& law, const Function& function)
      : law_(law), function_(function), signature_(function.signature) {}

  [[nodiscard]] std::string text(const Term& term) const { return to_text(named(term)); }
  [[nodiscard]] std::string text(const Claim& claim) const {
    return to_text(Comparison{named(claim.left), claim.comparator, named(claim.right)});
  }
  [[nodiscard]] const Variable& variable(VariableId id) const { return signature_.variables[id]; }
  [[nodiscard]] std::string callee(const Step& step) const {
    std::string own = short_name(function_.name);
    if (!step.calls_peer()) {
      return own;
    }
    // An overload is marked, and a namesake in another scope is named in full.
    const std::string& peer = law_.peers[step.function - 1].name;
    return short_name(peer) != own ? short_name(peer) : peer == function_.name ? own + "'" : peer;
  }

  [[nodiscard]] std::vector<std::string> conditions() const {
    std::vector<std::string> all;
    for (const VariableId id : law_.target.on) {
      add_bounds(all, Term::input(id), law_.target_range);
    }
    add_premises(all);
    for (std::size_t index = 0; index < law_.draws.size(); ++index) {
      if (law_.draws[index].kind == Draw::Kind::item) {
        add_bounds(all, Term::drawn(index), law_.target_range);
      }
    }
    for (const Draw& draw : law_.draws) {
      if (draw.is_positive) {
        all.push_back(draw.name + " > 0");
      }
    }
    for (const Claim& condition : law_.given) {
      all.push_back(text(condition));
    }
    if (law_.is_generic && !law_.needs_witnesses()) {
      all.emplace_back("no input is special");
    }
    return all;
  }

private:
  void add_bounds(std::vector<std::string>& all, const Term& subject, const Range& range) const {
    if (range.lowest == range.highest) {
      add_bound(all, subject, range.lowest, Comparator::equal);
      return;
    }
    add_bound(all, subject, range.lowest, Comparator::greater_equal);
    add_bound(all, subject, range.highest, Comparator::less_equal);
  }

  void add_premises(std::vector<std::string>& all) const {
    for (const Premise& premise : law_.premises) {
      add_bounds(all, Term::input(premise.variable), premise.range);
      if (premise.form != Form::any) {
        all.push_back(
            fmt::format("{} is {}", variable(premise.variable).name, form_in_words(premise.form)));
      }
    }
  }

  void add_bound(std::vector<std::string>& all, const Term& subject, Number limit,
                 Comparator comparator) const {
    // A strict bound stays among the conditions, and says more.
    const bool is_strict = std::ranges::any_of(law_.given, [&](const Claim& condition) {
      const bool flipped = condition.right == subject;
      const Term& other = flipped ? condition.left : condition.right;
      return (flipped || condition.left == subject) && other.kind == Term::Kind::number &&
             other.number == limit;
    });
    if (std::isfinite(limit) && !is_strict) {
      all.push_back(text(Claim{subject, comparator, Term::of(limit)}));
    }
  }

  [[nodiscard]] Expression named(const Term& term) const {
    const auto word = [](std::string name) {
      return Expression{Expression::Kind::name, std::move(name)};
    };
    switch (term.kind) {
    case Term::Kind::number:
      return {.name = term.spelling, .number = term.number};
    case Term::Kind::input:
      return word(variable(term.variable).name);
    case Term::Kind::drawn:
      return word(law_.draws[term.index].name);
    case Term::Kind::result:
      return word(call_text(law_.steps[term.index]) + output_suffix(term));
    case Term::Kind::operation:
      break;
    }
    if (term.is(Operator::join)) {
      std::vector<Term> fields;
      add_fields_of(term, fields);
      const std::vector<std::string> texts = texts_of(fields);
      return word(texts.size() == 1 ? texts.front() : fmt::format("({})", fmt::join(texts, ", ")));
    }
    return Expression::of(term.operation,
                          mapped(term.operands, [this](const Term& part) { return named(part); }));
  }

  /// Data inputs are always shown; a mode or a window only where the law changes it.
  [[nodiscard]] bool is_shown(VariableId id) const {
    const Variable& input = variable(id);
    return input.is_read() && ((input.role == Role::data && input.domain.choices.size() != 1) ||
                               std::ranges::count(law_.target.on, id) > 0);
  }

  /// Such as "p." for the input or the draw `p.x`. Otherwise empty.
  [[nodiscard]] std::string struct_of(const Term& term) const {
    const bool is_variable = term.kind == Term::Kind::input || term.kind == Term::Kind::drawn;
    const std::string name = is_variable ? text(term) : "";
    return name.substr(0, name.find('.') + 1);
  }

  /// How many of the values, from the first on, are one whole: the fields of one step's result, or
  /// all those of a struct that a user's law passes on.
  [[nodiscard]] std::size_t whole_at(std::span<const Term> values) const {
    std::size_t count = 1;
    while (count < values.size() && values[0].kind == Term::Kind::result &&
           values[count].kind == Term::Kind::result && values[count].index == values[0].index &&
           values[count].variable != values[count - 1].variable) {
      ++count;
    }
    const std::string prefix = law_.is_users ? struct_of(values[0]) : "";
    std::vector<Term> fields;
    for (VariableId id = 0; !prefix.empty() && id < signature_.variables.size(); ++id) {
      if (is_shown(id) && variable(id).name.starts_with(prefix)) {
        fields.push_back(Term::input(id));
      }
    }
    for (std::size_t index = 0; !prefix.empty() && index < law_.draws.size(); ++index) {
      if (law_.draws[index].name.starts_with(prefix)) {
        fields.push_back(Term::drawn(index));
      }
    }
    return !fields.empty() && std::ranges::mismatch(fields, values).in1 == fields.end()
               ? fields.size()
               : count;
  }

  [[nodiscard]] std::vector<std::string> texts_of(std::span<const Term> values) const {
    std::vector<std::string> texts;
    for (std::size_t count = 0; !values.empty(); values = values.subspan(count)) {
      const Term& first = values.front();
      const std::string prefix = struct_of(first);
      count = whole_at(values);
      texts.push_back(count == 1       ? text(first)
                      : prefix.empty() ? call_text(law_.steps[first.index])
                                       : prefix.substr(0, prefix.size() - 1));
    }
    return texts;
  }

  [[nodiscard]] std::string call_text(const Step& step) const {
    std::vector<Term> arguments;
    if (step.calls_peer()) {
      std::ranges::transform(step.arguments, std::back_inserter(arguments), &Step::Argument::value);
    }
    // Of dozens, only the target and what changes are named.
    constexpr std::size_t most_variables = 32;
    const Term gap = Term::of(0, "...");
    for (VariableId id = 0; !step.calls_peer() && id < signature_.variables.size(); ++id) {
      const Term* changed = step.argument_for(id);
      if (signature_.variables.size() > most_variables && changed == nullptr &&
          !std::ranges::binary_search(law_.target.on, id)) {
        if (arguments.empty() || arguments.back() != gap) {
          arguments.push_back(gap);
        }
      } else if (is_shown(id)) {
        arguments.push_back(changed == nullptr ? Term::input(id) : *changed);
      }
    }
    return fmt::format("{}({})", callee(step), fmt::join(texts_of(arguments), ", "));
  }

  /// Such as `.low`, where the function has several outputs.
  [[nodiscard]] std::string output_suffix(const Term& result) const {
    // A twin's output is the counterpart of the function's own.
    const bool is_peers = law_.steps[result.index].calls_peer();
    const bool is_twins = law_.is_proposed && result == law_.claim.right &&
                          law_.claim.left.kind == Term::Kind::result;
    if ((is_peers && !is_twins) || signature_.data_outputs().size() < 2) {
      return "";
    }
    const Variable& output = variable(is_peers ? law_.target.of : result.variable);
    return output.is_returned() ? std::string(field_of(output)) : "." + output.name;
  }

  const Law& law_;
  const Function& function_;
  const Signature& signature_;
};

/// What happens to `base`, where `value` is one operation away from it. Otherwise empty.
std::string change_in_words(const Term& value, const Term& base, const Namer& namer) {
  const std::vector<Term>& operands = value.operands;
  const bool on_first = !operands.empty() && operands.front() == base;
  const bool on_last = !operands.empty() && operands.back() == base;
  if ((value.is(Operator::multiply) || value.is(Operator::add)) && (on_first || on_last)) {
    const std::string other = namer.text(on_last ? operands.front() : operands.back());
    return value.is(Operator::add) ? "has " + other + " added to it" : "is multiplied by " + other;
  }
  if (value.is(Operator::divide) && on_last && operands.front() == Term::of(1)) {
    return "is replaced by its reciprocal";
  }
  if (value.is(Operator::concat) && on_first && on_last) {
    return "is repeated";
  }
  const char* const words = engine::operation_of(value.operation).words;
  return !on_first || words == nullptr ? ""
         : operands.size() == 1        ? words
                                       : fmt::format("{} {}", words, namer.text(operands.back()));
}

/// What follows the claim.
std::string qualifier_of(const Law& law, const Namer& namer) {
  constexpr std::size_t longest_margin = 40;
  if (law.needs_witnesses()) {
    return law.has_draw(Draw::Kind::place)
               ? fmt::format(" for some input, at each i of {}", fmt::join(law.places, ", "))
               : " for some input";
  }
  const std::string margin = namer.text(law.margin);
  return !law.has_margin()
             ? ""
             : " within " +
                   (margin.size() > longest_margin && !law.is_users ? "its error bound" : margin);
}

std::string inputs_in_words(const Law& law, const Namer& namer) {
  std::vector<std::string> calls;
  for (const Step& step : law.steps) {
    if (step.calls_peer()) {
      intern(calls, namer.callee(step) + " is called too");
    } else if (!law.is_source(step)) {
      std::vector<std::string> changes;
      for (const auto& [variable, value] : step.arguments) {
        const std::string change = change_in_words(value, Term::input(variable), namer);
        changes.push_back(namer.variable(variable).name + " " +
                          (change.empty() ? "is replaced by " + namer.text(value) : change));
      }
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

std::string outputs_in_words(const Law& law, const Namer& namer) {
  const Claim& claim = law.claim;
  const auto is_follow_up = [&](const Term& side) {
    return side.kind == Term::Kind::result && !law.steps[side.index].calls_peer() &&
           !law.steps[side.index].arguments.empty();
  };
  const auto plain = std::ranges::find(law.steps, Step{});
  const bool on_the_left = is_follow_up(claim.left);
  if (plain == law.steps.end() || (!on_the_left && !is_follow_up(claim.right))) {
    return namer.text(claim);
  }
  const Term source =
      Term::result(static_cast<std::size_t>(plain - law.steps.begin()), law.target.of);
  const Term& expected = on_the_left ? claim.right : claim.left;
  const Variable& compared = namer.variable(law.target.of);
  const std::string output = compared.place == Place::result ? "the result" : compared.name;
  if (expected == source) {
    const ComparatorWords& words = comparator_words.at(static_cast<std::size_t>(claim.comparator));
    return fmt::format("{} {}", output, on_the_left ? words.on_the_left : words.on_the_right);
  }
  const std::string change =
      claim.comparator == Comparator::equal ? change_in_words(expected, source, namer) : "";
  return change.empty() ? namer.text(claim) : output + " " + change;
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

std::string_view form_in_words(Form form) {
  constexpr std::array names{"anything",         "of unit length",  "weights that sum to 1",
                             "a rotation",       "symmetric",       "positive definite",
                             "lower triangular", "upper triangular"};
  return names.at(static_cast<std::size_t>(form));
}

std::string_view field_of(const Variable& variable) {
  return std::string_view(variable.name)
      .substr(std::min(variable.name.find('.'), variable.name.size()));
}

std::string statement_of(const Law& law, const Function& function) {
  const Namer namer(law, function);
  const std::vector<std::string> conditions = namer.conditions();
  return fmt::format("{}{}{}{}", namer.text(law.claim), qualifier_of(law, namer),
                     conditions.empty() ? "" : " when ", fmt::join(conditions, " and "));
}

std::string side_text(const Term& side, const Law& law, const Function& function) {
  return Namer(law, function).text(side);
}

Description description_of(const Law& law, const Function& function) {
  const Namer namer(law, function);
  std::vector<std::string> assumptions = namer.conditions();
  for (const Draw& draw : law.draws) {
    if (draw.kind == Draw::Kind::scale) {
      assumptions.push_back(draw.name + " > 1");
    }
  }
  return {fmt::format("{}", fmt::join(assumptions, " and ")), inputs_in_words(law, namer),
          outputs_in_words(law, namer) + qualifier_of(law, namer)};
}

} // namespace metarel::laws
