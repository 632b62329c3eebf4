#include "report/common/reasons.h"

#include "core/lists.h"
#include "laws/notation/describe.h"
#include "report/common/wording.h"
#include "report/common/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace metarel::report {
namespace {

/// A length as the user knows it: `n`, or `the length of x` if the source does not name it.
std::string known_name(const Signature& signature, VariableId id) {
  const Variable& own = signature.variables[id];
  for (const Variable& variable : signature.variables) {
    if (own.implicit && variable.rows == Extent::of(id)) {
      return (variable.shape == Shape::matrix ? "the row count of " : "the length of ") +
             variable.name;
    }
    if (own.implicit && variable.columns == Extent::of(id)) {
      return "the column count of " + variable.name;
    }
  }
  return own.name;
}

std::string choices_text(const std::vector<Number>& choices) {
  constexpr std::size_t most_shown = 5;
  std::string text = choices.size() > 1 ? "one of " : "";
  for (std::size_t index = 0; index < std::min(choices.size(), most_shown); ++index) {
    text += (index == 0 ? "" : ", ") + to_text(choices[index]);
  }
  return choices.size() > most_shown ? text + ", ..." : text;
}

// clang-format off
std::string_view pattern_of(Condition::Kind kind) {
  using enum Condition::Kind;
  switch (kind) {
  case below: return "{x} < {exact}";
  case at_most: return "{x} <= {exact}";
  case equal: return "{x} == {exact}";
  case at_least: return "{x} >= {exact}";
  case above: return "{x} > {exact}";
  case magnitude_below: return "|{x}| < {number:.6g}";
  case magnitude_above: return "|{x}| > {number:.6g}";
  case multiple: return "{x} is a multiple of {exact}";
  case no_multiple: return "{x} is not a multiple of {exact}";
  case within: return "{x} <= {other}";
  case matches: return "{x} == {other}";
  case differs: return "{x} != {other}";
  case exceeds: return "{x} > {other}";
  case has_room: return "{x} has room for {other} items";
  case remainder: return "{x} % {exact} is {other}";
  case even: return "{x} is even";
  case odd: return "{x} is odd";
  case among_choices: return "{x} is {choices}";
  case sorted: return "{x} is sorted";
  case sorted_without_ties: return "{x} is sorted, with no ties";
  case not_square: return "{x} is not square";
  case formed: return "{x} is {form}";
  case zeroed: return "{x} starts as zeros";
  case all_negative: return "all values of {x} are negative";
  case none_positive: return "no value of {x} is positive";
  case all_positive: return "all values of {x} are positive";
  case some_negative: return "{x} has a negative value";
  case end_largest: return "the {end} element of {x} is the largest";
  case end_smallest: return "the {end} element of {x} is the smallest";
  case end_extreme: return "the {end} element of {x} is the largest or the smallest";
  case end_largest_in_magnitude: return "the {end} element of {x} is the largest in magnitude";
  case extreme_draw: return "{draw} {beyond} {number:.2g}";
  case extreme_magnitude: return "|{x}| {beyond} {number:.2g}";
  case element: return "the change is to {element} of {x}";
  case recorded: return "the input is that of a real call ({number:.0f} in all)";
  case isolated_point: break;
  }
  return "the input is an isolated point, such as a tie";
}

std::string_view pattern_of(Evidence::Kind kind) {
  using enum Evidence::Kind;
  switch (kind) {
  case name: return "its name suggests it ({percent:.0f}%)";
  case name_and_comment: return "its name and comment suggest it ({percent:.0f}%)";
  case code: return "code like this is usually meant to satisfy it ({percent:.0f}%)";
  case region: return "it holds except when {region}";
  case one_sided_jump: return "it holds except when {region}, where the result jumps on one side only";
  case unwritten_output: return "part of the output is never written";
  case repair: return "a change of one token makes it hold";
  case shared_repair: return "a change of one token makes {amount:.0f} expected relations hold";
  case overflow: return "an overflow {ruins}";
  case underflow: return "an underflow {ruins}";
  case cancellation: return "cancellation {ruins}";
  case claimed: return "the word \"{subject}\" in its name calls for it";
  case paired: return "its name pairs it with {subject}";
  case stated: return "its comment states it";
  case needed: return "it takes {subject}, which then changes nothing";
  case sibling: return "{subject} obeys it";
  case other_output: return "it holds for the output {subject}";
  case mostly: return "it holds for {percent:.0f}% of the inputs tried";
  case limit: return "the results of other inputs tend to {amount:.6g} there";
  case real_call: return "it broke at a real call of size {amount:.0f}";
  case program_state: return "it broke in the state that the program had then, which no test can set up";
  case favours_places: return "it draws items at random, and favours some of their places";
  case threshold: break;
  }
  return "a fixed threshold or a narrower type {ruins}";
}
// clang-format on

std::string override_example(const Function& function, const std::string& name,
                             std::string_view setting) {
  return fmt::format("  [function.\"{}\".parameters]\n  {} = {{ {} }}", function.name,
                     name.find('.') == std::string::npos ? name : '"' + name + '"', setting);
}

/// The words that follow the names, and the setting that says the same, if there is one.
std::pair<std::string, std::string> statement_of(const Reading& reading,
                                                 const Signature& signature) {
  const Domain& domain = reading.domain;
  const auto [lowest, highest] = domain.allowed;
  const std::string source = known_name(signature, reading.source);
  switch (reading.kind) {
  case Reading::Kind::derived:
    return {"computed from " + source, ""};
  case Reading::Kind::padded:
    return {"three numbers and a lane of padding", ""};
  case Reading::Kind::state:
    return {"state or work space", R"(role = "scratch")"};
  case Reading::Kind::estimate:
    return {"an estimate of an error", R"(role = "scratch")"};
  case Reading::Kind::packed: {
    const std::size_t bits = 8 * size_of(signature.variables.at(reading.variables.front()).type);
    return {source + " packed bits",
            fmt::format(R"(length = "({} + {})/{}")", source, bits - 1, bits)};
  }
  case Reading::Kind::narrowed:
    break;
  }
  if (domain.order != Order::any) {
    return {"sorted", "sorted = true"};
  }
  if (domain.form != Form::any) {
    return {std::string(laws::form_in_words(domain.form)),
            fmt::format(R"(kind = "{}")", word_for(domain.form))};
  }
  const auto text = [](Number number) { return to_text(number); };
  if (!domain.choices.empty()) {
    return {choices_text(domain.choices),
            fmt::format("values = [{}]", fmt::join(mapped(domain.choices, text), ", "))};
  }
  return {
      std::isinf(highest)  ? "at least " + text(lowest)
      : std::isinf(lowest) ? "at most " + text(highest)
                           : fmt::format("from {} to {}", text(lowest), text(highest)),
      fmt::format("range = [{}, {}]", static_cast<double>(lowest), static_cast<double>(highest))};
}

} // namespace

std::string in_words(const Reading& reading, const FunctionResult& result) {
  constexpr std::array grounds = {"", ", as the name suggests", ", as the comment says",
                                  ", as in every call in its file"};
  const Signature& signature = result.function.signature;
  const auto names =
      mapped(reading.variables, [&](VariableId id) { return known_name(signature, id); });
  const auto [words, setting] = statement_of(reading, signature);
  std::string text =
      fmt::format("{} {} {}{}", joined(names, " and "), names.size() == 1 ? "is" : "are", words,
                  grounds.at(static_cast<std::size_t>(reading.ground)));
  for (const std::string& name : names) {
    text += setting.empty() ? "" : "\n" + override_example(result.function, name, setting);
  }
  return text;
}

std::string in_words(const Condition& condition, const FunctionResult& result) {
  const Signature& signature = result.function.signature;
  const Variable& variable = signature.variables.at(condition.variable);
  const auto name = [&](VariableId id) { return known_name(signature, id); };
  return fmt::format(
      fmt::runtime(pattern_of(condition.kind)), fmt::arg("x", name(condition.variable)),
      fmt::arg("number", condition.number),
      fmt::arg("exact", to_text(condition.number, variable.type)),
      fmt::arg("other", extent_text(condition.other, name)),
      fmt::arg("choices", choices_text(variable.domain.choices)),
      fmt::arg("element",
               condition.number < 0 ? "the last element" : "element " + to_text(condition.number)),
      fmt::arg("end", condition.is_last ? "last" : "first"),
      fmt::arg("beyond", condition.number < 1 ? "<=" : ">="), fmt::arg("draw", condition.draw),
      fmt::arg("form", laws::form_in_words(variable.domain.form)));
}

std::string in_words(const Evidence& evidence, const FunctionResult& result) {
  return fmt::format(
      fmt::runtime(pattern_of(evidence.kind)), fmt::arg("amount", evidence.amount),
      fmt::arg("percent", std::min(static_cast<double>(evidence.amount) * 100, 99.0)),
      fmt::arg("subject", evidence.subject), fmt::arg("region", in_words(evidence.region, result)),
      fmt::arg("ruins",
               fmt::format("ruins the result once the values are near {:.2g}", evidence.amount)));
}

std::string in_words(const Unsettled& unsettled, const FunctionResult& /*result*/) {
  const std::string few =
      fmt::format("only {} of {} pairs could be judged: ", unsettled.judged, unsettled.drawn);
  switch (unsettled.doubt) {
  case Doubt::results_vary:
    return "its results vary for one input";
  case Doubt::never_varied:
    return "the output never varied";
  case Doubt::too_slow:
    return few + "the function is too slow for more";
  case Doubt::changes_leave_domain:
    return few + "the changed inputs leave its domain, or a side has no finite value";
  default:
    return few + "the others were outside its domain, overflowed or were lost in rounding";
  }
}

std::string in_words(const Breakdown& breakdown, const FunctionResult& result) {
  return fmt::format("the source call returns, but with the changed input {} {}",
                     breakdown.function, in_words(breakdown.failure, result));
}

std::string in_words(Obstructed /*reason*/, const FunctionResult& result) {
  // Only the first sentence, as the function's own entry has the rest.
  const auto [cause, remedy] = obstacle_of(result);
  const std::string opening = remedy.substr(0, std::min(remedy.find(". "), remedy.find('\n')));
  return "the function was not run. " + (opening.empty() ? cause : opening);
}

std::string in_words(const Failure& failure, const FunctionResult& /*result*/) {
  return failure.ending == Ending::unresolved
             ? fmt::format("reaches {}, which nothing defines", failure.detail)
             : failure.detail;
}

std::string in_words(const Curtailment& curtailment, const FunctionResult& /*result*/) {
  switch (curtailment.kind) {
  case Curtailment::Kind::slow_check:
    return "is slow outside the code that metarel has, so the clock cut its check short. Another "
           "run may differ";
  case Curtailment::Kind::no_memory:
    return "was refused memory, which cut its check short. Raise the limits that `ulimit -v` and "
           "`ulimit -d` show";
  case Curtailment::Kind::slow_mutants:
    return "has no mutation score, as the clock cut the run of its mutants short";
  default:
    return fmt::format("has {} mutants, so its score is that of a sample of {}", curtailment.total,
                       curtailment.sample);
  }
}

Obstacle obstacle_of(const FunctionResult& result) {
  const Function& function = result.function;
  if (!result.impasse) {
    return function.obstacle;
  }
  const std::vector<Variable>& variables = function.signature.variables;
  const std::vector<VariableId> inputs = function.signature.data_inputs();
  const std::string state_range =
      "Say in metarel.toml which inputs it takes:\n" +
      override_example(function, inputs.empty() ? "x" : variables[inputs.front()].name,
                       "range = [0, 1]");
  const auto& [typical, takes_single_items] = *result.impasse;
  if (!typical) {
    return {"has no valid input",
            "No input meets all that is stated of its parameters. " + state_range};
  }
  const std::string opening =
      fmt::format("No input {}worked: it {}. ", takes_single_items ? "of several items " : "",
                  typical->ending == Ending::returned ? "gives NaN, infinity or a failing status"
                                                      : in_words(*typical, result));
  const std::string skip =
      fmt::format("skip it in metarel.toml:\n  [function.\"{}\"]\n  skip = true", function.name);
  switch (typical->ending) {
  case Ending::returned:
    return {"gives no result", opening + state_range};
  case Ending::out_of_bounds:
    // A stated length helps only where the array is an argument.
    return {"reaches out of bounds",
            function.signature.find(typical->buffer)
                ? opening + "If that is no bug, state the array's length in metarel.toml:\n" +
                      override_example(function, typical->buffer, "length = \"n + 1\"")
                : opening + "That is a bug, unless the inputs lay outside its domain. " +
                      state_range};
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

} // namespace metarel::report
