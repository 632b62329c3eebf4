#include "export/relation_test.h"

#include "export/cpp_text.h"
#include "export/example.h"
#include "export/rehearsal/rehearsal.h"
#include "export/relation_body.h"
#include "relations/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace metarel::gtest {
namespace {

std::string target_text(const RelationResult& relation, const Signature& signature) {
  const BoundRelation& bound = *relation.bound;
  std::vector<std::string> on;
  on.reserve(bound.target.on.size());
  for (const VariableId id : bound.target.on) {
    on.push_back(string_literal(signature.variables[id].name));
  }
  std::vector<std::string> fields = {string_literal(relation.statement),
                                     fmt::format("{{{}}}", fmt::join(on, ", ")),
                                     string_literal(signature.variables[bound.target.of].name)};
  const Range& range = bound.target_range;
  if (range != Range{}) {
    fields.push_back(
        fmt::format("{{{}, {}}}", number_literal(range.lowest), number_literal(range.highest)));
  }
  return wrapped_list("  mr::Target target{", fields, "};") +
         (may_round(bound) ? "  target.may_round = true;\n" : "");
}

/// The statements that say where the rehearsal differed from the usual one.
std::string cases_text(const Rehearsal& rehearsal) {
  std::string text;
  if (rehearsal.cases != usual_cases) {
    text += fmt::format("  target.cases = {};\n", rehearsal.cases);
  }
  if (!rehearsal.left_out.empty()) {
    std::vector<std::string> numbers;
    numbers.reserve(rehearsal.left_out.size());
    for (const std::size_t number : rehearsal.left_out) {
      numbers.push_back(std::to_string(number));
    }
    text += wrapped_list("  target.left_out = {", numbers, "};");
  }
  // About half of the share that was judged leaves room for other seeds and other rounding.
  const std::size_t tried = rehearsal.cases - rehearsal.left_out.size();
  if (rehearsal.judged * 5 < tried * 4) {
    text += fmt::format("  target.least_judged = {:.1g};\n",
                        0.45 * static_cast<double>(rehearsal.judged) / static_cast<double>(tried));
  }
  return text;
}

/// The test's first lines, which skip it where a static function is out of reach.
std::string opening(const Suite& suite, const Peers& peers, const std::string& name) {
  std::string text = fmt::format("TEST({}, {}) {{\n", identifier_from(suite.function().name), name);
  const auto require = [&](const Suite& needed) {
    if (needed.access != Access::linked) {
      text += fmt::format("  if (!{}) {{\n    GTEST_SKIP() << {}remedy;\n  }}\n", needed.address,
                          &needed == &suite ? "" : needed.scope + "::");
    }
  };
  require(suite);
  for (const auto& entry : peers) {
    require(*entry.second);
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
  const std::vector<Number>& left = relation.counterexample->left.value.elements;
  const std::vector<Number>& right = relation.counterexample->right.value.elements;
  Number slack = 0;
  for (std::size_t at = 0; at < std::min(left.size(), right.size()); ++at) {
    const Number gap = std::fabs(left[at] - right[at]);
    const Number size = std::fabs(std::isfinite(left[at]) ? left[at] : right[at]);
    slack = std::max(slack, std::isfinite(gap) ? gap / 10 : std::isfinite(size) ? size / 1000 : 0);
  }
  return relation.finding == Finding::fragile ? slack : slack / 100;
}

} // namespace

bool may_round(const BoundRelation& relation) {
  bool inexact = false;
  for (const PlannedCall& call : relation.calls) {
    for (const PlannedCall::Change& change : call.changes) {
      relations::for_each_node(change.value, [&](const Expression& node) {
        inexact = inexact || node.kind == Expression::Kind::divide ||
                  node.kind == Expression::Kind::function ||
                  node.number * 1024 != std::rint(node.number * 1024);
      });
    }
  }
  return inexact;
}

std::string write_test(const Suite& suite, const Peers& peers, const RelationResult& relation,
                       const std::string& name) {
  return fmt::format("{}{}{}{}{}  const auto relation = [](mr::Trial& trial) {{\n{}  }};\n"
                     "  EXPECT_TRUE(mr::holds(subject(), target, relation));\n}}\n",
                     comment(relation.statement), in_words(relation.description),
                     opening(suite, peers, name), target_text(relation, suite.function().signature),
                     relation.rehearsal ? cases_text(*relation.rehearsal) : "",
                     RelationBody(suite, peers, *relation.bound).write());
}

std::string write_regression_test(const Suite& suite, const Peers& peers,
                                  const RelationResult& relation, const std::string& name) {
  const Signature& signature = suite.function().signature;
  const Counterexample& example = *relation.counterexample;
  std::vector<std::string> inputs;
  for (const NamedValue& input : recorded_source(example, *relation.bound, signature)) {
    inputs.push_back(fmt::format("{{{}, {}}}", string_literal(input.name), value_literal(input)));
  }
  const std::string finding =
      fmt::format("These inputs broke it{}{}. The test fails until that is mended.",
                  relation.condition.empty() ? "" : ", as it breaks when ", relation.condition);
  return fmt::format(
      "{}{}{}{}{}  const auto relation = [](mr::Trial& trial) {{\n{}  }};\n"
      "  EXPECT_TRUE(mr::replays(subject(), target, inputs, relation, {:.1e}L));\n}}\n",
      comment(relation.statement), comment(finding), opening(suite, peers, name),
      target_text(relation, signature), wrapped_list("  const mr::Values inputs = {", inputs, "};"),
      RelationBody(suite, peers, *relation.bound, &example).write(), slack_for(relation));
}

} // namespace metarel::gtest
