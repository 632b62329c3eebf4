#include "export/relation_test.h"

#include "core/lists.h"
#include "engine/draw/arguments.h"
#include "export/cpp_text.h"
#include "export/relation_body.h"
#include "export/subject.h"
#include "report/common/reasons.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace metarel::gtest {
namespace {

/// Its arguments, but for those at the end that have their default.
std::string brief_declaration(const Suite& suite, const RelationResult& relation,
                              const std::string& local) {
  const Signature& signature = suite.function().signature;
  const TestPlan& plan = *relation.test;
  std::vector<std::string> traits;
  for (const auto& [is_set, trait] :
       {std::pair(plan.law.is_users, "mr::users"), std::pair(plan.law.is_proposed, "mr::proposed"),
        std::pair(plan.law.is_generic, "mr::generic")}) {
    if (is_set) {
      traits.emplace_back(trait);
    }
  }
  std::vector<std::string> arguments{
      suite.subject(),
      string_literal(plan.law.id),
      std::to_string(plan.cases),
      std::to_string(plan.judged),
      traits.empty() ? "0" : fmt::format("{}", fmt::join(traits, " | ")),
      fmt::format("{{{}}}", fmt::join(mapped(relation.on, string_literal), ", ")),
      string_literal(relation.of)};
  for (const bool is_usual : {plan.law.target.of == signature.data_outputs().back(),
                              plan.law.target.on == signature.data_inputs(), traits.empty()}) {
    if (!is_usual) {
      break;
    }
    arguments.pop_back();
  }
  return wrapped_list(fmt::format("  mr::Property {}(", local), arguments, ");");
}

std::string declaration(const RelationResult& relation) {
  const Law& law = relation.test->law;
  const std::vector<std::string> arguments = {
      "subject()", string_literal(law.id), string_literal(relation.statement),
      fmt::format("{{{}}}", fmt::join(mapped(relation.on, string_literal), ", ")),
      string_literal(relation.of)};
  std::string text = wrapped_list("  mr::Relation relation(", arguments, ");");
  for (const auto& [is_set, flag] :
       {std::pair(law.is_users, "is_users"), std::pair(law.is_proposed, "is_proposed"),
        std::pair(law.is_generic, "is_generic")}) {
    text += is_set ? fmt::format("  relation.law.{} = true;\n", flag) : "";
  }
  return text;
}

/// Skips the test where a static function is out of reach.
std::string skips(std::span<const Suite* const> suites) {
  std::string text;
  for (const Suite* suite : suites) {
    if (suite->access != Access::linked) {
      text += fmt::format("  if (!{}) {{\n    GTEST_SKIP() << {}remedy;\n  }}\n",
                          suite->style == Style::brief ? suite->subject() + ".function"
                                                       : suite->address,
                          suite->style == Style::brief ? suite->subject() + "."
                          : suite == suites.front()    ? ""
                                                       : suite->scope + "::");
    }
  }
  return text;
}

/// The test's first lines, which declare `local`.
std::string opening(const Suite& suite, const RelationResult& relation, const std::string& name,
                    const std::string& local, const std::string& skip) {
  const Function& function = suite.function();
  const Law& law = relation.test->law;
  std::string text =
      fmt::format("TEST({}, {}) {{\n{}{}", identifier_from(function.name), name, skip,
                  suite.style == Style::brief ? brief_declaration(suite, relation, local)
                                              : declaration(relation));
  if (law.target_range.is_bounded()) {
    text += fmt::format("  {}.law.target_range = {};\n", local, range_literal(law.target_range));
  }
  for (const Premise& premise : law.premises) {
    text += fmt::format("  {}.assume({}, {}{});\n", local,
                        string_literal(function.signature.variables[premise.variable].name),
                        range_literal(premise.range),
                        premise.form == Form::any ? "" : ", " + form_literal(premise.form));
  }
  if (law.needs_witnesses()) {
    text += fmt::format("  {}.law.places = {{{}}};\n", local, fmt::join(law.places, ", "));
  }
  return text;
}

std::string cases_text(const TestPlan& plan, const Suite& suite, const std::string& local) {
  std::string text = suite.style == Style::brief
                         ? ""
                         : fmt::format("  relation.cases = {{{}U, {}, {}}};\n", plan.seed,
                                       plan.cases, plan.judged);
  if (!plan.left_out.empty()) {
    const auto numbers = mapped(plan.left_out, [](std::size_t at) { return std::to_string(at); });
    text += wrapped_list("  " + local + ".cases.left_out = {", numbers, "};");
  }
  return plan.rewrites_input ? text + "  " + local + ".cases.rewrites_input = true;\n" : text;
}

std::string pair_text(const Pair& pair, const Law& law, const Suite& suite) {
  const Signature& signature = suite.function().signature;
  std::string text = fmt::format("  mr::Pair pair{{mr::Values({}), mr::Values({}), {}U}};\n",
                                 pair.source.size(), pair.drawn.size(), pair.arrangement);
  const auto assign = [&](const std::string& place, const Value& value) {
    text += wrapped_list(fmt::format("  pair.{} = {{{{", place), number_literals(value.elements),
                         fmt::format("}}, {}}};", value.columns));
  };
  for (VariableId id = 0; id < pair.source.size(); ++id) {
    if (const Variable& variable = signature.variables[id]; engine::is_input(variable)) {
      assign(fmt::format("source[{}.id({})]", suite.subject(), string_literal(variable.name)),
             pair.source[id]);
    }
  }
  for (std::size_t index = 0; index < pair.drawn.size(); ++index) {
    text += "  " + comment(law.draws[index].name);
    assign(fmt::format("drawn[{}]", index), pair.drawn[index]);
  }
  return text;
}

std::string in_words(const Description& description) {
  if (description.inputs.empty() || description.outputs.empty()) {
    return "";
  }
  return comment(fmt::format("If {}, then {}.", description.inputs, description.outputs));
}

/// The gap that a mended function may leave. At extreme inputs, even correct code loses digits.
Number slack_for(const RelationResult& relation) {
  const std::vector<Number>& left = relation.check.counterexample->left.value.elements;
  const std::vector<Number>& right = relation.check.counterexample->right.value.elements;
  Number slack = 0;
  for (std::size_t at = 0; at < std::min(left.size(), right.size()); ++at) {
    const Number gap = std::fabs(left[at] - right[at]);
    const Number size = std::fabs(std::isfinite(left[at]) ? left[at] : right[at]);
    slack = std::max(slack, std::isfinite(gap) ? gap / 10 : std::isfinite(size) ? size / 1000 : 0);
  }
  return relation.finding.kind == Finding::fragile ? slack : slack / 100;
}

} // namespace

std::string write_test(std::span<const Suite* const> suites, const RelationResult& relation,
                       const std::string& name) {
  const Suite& suite = *suites.front();
  const bool is_brief = suite.style == Style::brief;
  const auto [local, statements, claim] = write_body(*relation.test, suites, true);
  const std::string text = opening(suite, relation, name, local, is_brief ? "" : skips(suites)) +
                           cases_text(*relation.test, suite, local) + statements;
  if (is_brief) {
    // Where its calls are made beforehand, the claim alone says little.
    return (statements.find(".call(") == std::string::npos ? "" : comment(relation.statement)) +
           text + wrapped_list("  EXPECT_HOLDS(", {{local, claim}}, ");") + "}\n";
  }
  return fmt::format("{}{}{}  EXPECT_TRUE(relation.holds({}));\n}}\n", comment(relation.statement),
                     in_words(relation.description), text, claim);
}

std::string write_regression_test(std::span<const Suite* const> suites,
                                  const RelationResult& relation, const std::string& name) {
  const TestPlan& plan = *relation.test;
  const RelationBody body = write_body(plan, suites, false);
  const std::string finding =
      fmt::format("These inputs broke it{}{}. The test fails until that is mended.",
                  relation.finding.condition ? ", as it breaks when " : "",
                  report::in_words(relation.finding.condition, *suites.front()->result));
  return fmt::format("{}{}{}{}{}  EXPECT_TRUE({}.replays({}, pair, {:.1e}L));\n}}\n",
                     comment(relation.statement), comment(finding),
                     opening(*suites.front(), relation, name, body.local, skips(suites)),
                     pair_text(*plan.broken_by, plan.law, *suites.front()), body.statements,
                     body.local, body.claim, slack_for(relation));
}

} // namespace metarel::gtest
