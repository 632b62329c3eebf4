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

/// The test's first lines, which skip it where a static function is out of reach.
std::string opening(std::span<const Suite* const> suites, const RelationResult& relation,
                    const std::string& name) {
  const Function& function = suites.front()->function();
  const Law& law = relation.test->law;
  std::string text = fmt::format("TEST({}, {}) {{\n", identifier_from(function.name), name);
  for (const Suite* suite : suites) {
    if (suite->access != Access::linked) {
      text += fmt::format("  if (!{}) {{\n    GTEST_SKIP() << {}remedy;\n  }}\n", suite->address,
                          suite == suites.front() ? "" : suite->scope + "::");
    }
  }
  const std::vector<std::string> arguments = {
      "subject()", string_literal(law.id), string_literal(relation.statement),
      fmt::format("{{{}}}", fmt::join(mapped(relation.on, string_literal), ", ")),
      string_literal(relation.of)};
  text += wrapped_list("  mr::Relation relation(", arguments, ");");
  if (law.target_range.is_bounded()) {
    text += fmt::format("  relation.law.target_range = {};\n", range_literal(law.target_range));
  }
  for (const Premise& premise : law.premises) {
    text += fmt::format("  relation.assume({}, {}{});\n",
                        string_literal(function.signature.variables[premise.variable].name),
                        range_literal(premise.range),
                        premise.form == Form::any ? "" : ", " + form_literal(premise.form));
  }
  if (law.needs_witnesses()) {
    text += fmt::format("  relation.law.places = {{{}}};\n", fmt::join(law.places, ", "));
  }
  for (const auto& [is_set, flag] :
       {std::pair(law.is_users, "is_users"), std::pair(law.is_proposed, "is_proposed"),
        std::pair(law.is_generic, "is_generic")}) {
    text += is_set ? fmt::format("  relation.law.{} = true;\n", flag) : "";
  }
  return text;
}

std::string cases_text(const TestPlan& plan) {
  std::string text =
      fmt::format("  relation.cases = {{{}U, {}, {}}};\n", plan.seed, plan.cases, plan.judged);
  if (!plan.left_out.empty()) {
    const auto numbers = mapped(plan.left_out, [](std::size_t at) { return std::to_string(at); });
    text += wrapped_list("  relation.cases.left_out = {", numbers, "};");
  }
  return plan.rewrites_input ? text + "  relation.cases.rewrites_input = true;\n" : text;
}

std::string pair_text(const Pair& pair, const Law& law, const Signature& signature) {
  std::string text = fmt::format("  mr::Pair pair{{mr::Values({}), mr::Values({}), {}U}};\n",
                                 pair.source.size(), pair.drawn.size(), pair.arrangement);
  const auto assign = [&](const std::string& place, const Value& value) {
    text += wrapped_list(fmt::format("  pair.{} = {{{{", place), number_literals(value.elements),
                         fmt::format("}}, {}}};", value.columns));
  };
  for (VariableId id = 0; id < pair.source.size(); ++id) {
    if (const Variable& variable = signature.variables[id]; engine::is_input(variable)) {
      assign(fmt::format("source[subject().id({})]", string_literal(variable.name)),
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
  const RelationBody body = write_body(*relation.test, suites);
  return fmt::format("{}{}{}{}{}  EXPECT_TRUE(relation.holds({}));\n}}\n",
                     comment(relation.statement), in_words(relation.description),
                     opening(suites, relation, name), cases_text(*relation.test), body.statements,
                     body.claim);
}

std::string write_regression_test(std::span<const Suite* const> suites,
                                  const RelationResult& relation, const std::string& name) {
  const TestPlan& plan = *relation.test;
  const RelationBody body = write_body(plan, suites);
  const std::string finding =
      fmt::format("These inputs broke it{}{}. The test fails until that is mended.",
                  relation.finding.condition ? ", as it breaks when " : "",
                  report::in_words(relation.finding.condition, *suites.front()->result));
  return fmt::format("{}{}{}{}{}  EXPECT_TRUE(relation.replays({}, pair, {:.1e}L));\n}}\n",
                     comment(relation.statement), comment(finding), opening(suites, relation, name),
                     pair_text(*plan.broken_by, plan.law, suites.front()->function().signature),
                     body.statements, body.claim, slack_for(relation));
}

} // namespace metarel::gtest
