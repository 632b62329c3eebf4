#include "report/html/function_data.h"

#include "report/common/reasons.h"
#include "report/common/summary_json.h"
#include "report/common/unicode.h"
#include "report/common/wording.h"
#include "report/graph/reading.h"

#include <algorithm>
#include <map>
#include <set>

namespace metarel::report {
namespace {

constexpr std::size_t longest_line_on_page = 1000;
constexpr std::size_t most_nodes_on_page = 2000;
/// Of one value. Examples are there to be replayed, but most violated relations are no findings.
constexpr std::size_t most_numbers_in_finding = 100'000;
constexpr std::size_t most_numbers_in_relation = 1000;

/// A page holds many relations, so what is empty is left out.
template <class T> void member_if_set(JsonWriter& json, std::string_view key, const T& content) {
  if (content != T{}) {
    json.member(key, content);
  }
}

void write_explanation_data(JsonWriter& json, const Explanation& explanation) {
  const auto write_influence = [&](const Explanation::Influence& influence) {
    json.member("line", influence.line);
    json.member("text", influence.text);
    json.member("weight", influence.weight);
  };
  json.objects("lines", explanation.lines, write_influence);
  json.objects("facts", explanation.facts, write_influence);
  json.objects("neighbours", explanation.neighbours, [&](const Explanation::Neighbour& near) {
    json.member("name", near.function);
    json.member("similarity", near.similarity);
    json.member("holds", near.holds);
  });
}

void write_relation_data(JsonWriter& json, const FunctionResult& result,
                         const RelationResult& relation) {
  json.member("id", relation.id);
  json.member("statement", relation.statement);
  json.member("verdict", relation.check.verdict);
  json.member("if", relation.description.inputs);
  json.member("then", relation.description.outputs);
  member_if_set(json, "assuming", relation.description.assuming);
  if (relation.prediction.probability) {
    json.member("probability", percent(relation.prediction.probability));
  }
  member_if_set(json, "predicted", relation.prediction.holds);
  member_if_set(json, "origin", relation.origin);
  member_if_set(json, "finding", relation.finding.kind);
  member_if_set(json, "reason", in_words(relation.check.reason, result));
  member_if_set(json, "pairs", relation.check.pairs_judged);
  member_if_set(json, "impliedBy", relation.implied_by);
  member_if_set(json, "condition", in_words(relation.finding.condition, result));
  member_if_set(json, "readings", reading_lines(relation, result));
  member_if_set(json, "required", relation.required);
  member_if_set(json, "accepted", relation.finding.accepted);
  member_if_set(json, "killed", relation.score.killed);
  member_if_set(json, "selected", relation.score.selected);
  if (relation.check.counterexample) {
    json.member("example", example_lines(relation.check, most_numbers_in_relation));
  }
  if (relation.prediction.explanation) {
    json.object("explanation",
                [&] { write_explanation_data(json, *relation.prediction.explanation); });
  }
}

void write_place_data(JsonWriter& json, const Location& location, Sources& sources) {
  json.member("file", location.file);
  json.member("line", location.line);
  if (location.column > 0) {
    const Sources::Token token = sources.utf16_token_at(location);
    json.member("begin", token.begin);
    json.member("end", token.end);
  }
}

/// The diagnostic's example, in which the terminal's limit cuts no value short.
std::vector<std::string> whole_example(const Diagnostic& diagnostic) {
  if (diagnostic.relation != nullptr && diagnostic.relation->check.counterexample) {
    return example_lines(diagnostic.relation->check, most_numbers_in_finding);
  }
  if (diagnostic.call != nullptr) {
    return {call_text(*diagnostic.call, most_numbers_in_finding)};
  }
  return diagnostic.example;
}

void write_finding_data(JsonWriter& json, const FunctionResult& result,
                        const Diagnostic& diagnostic, Sources& sources) {
  json.member("label", diagnostic.label());
  json.member("message", diagnostic.message);
  json.member("example", whole_example(diagnostic));
  json.objects("changedLines", changed_lines(diagnostic, result),
               [&](const Location& line) { write_place_data(json, line, sources); });
  member_if_set(json, "also", other_symptoms(diagnostic));
  const RelationResult* relation = diagnostic.relation;
  if (relation == nullptr) {
    return;
  }
  json.member("statement", relation->statement);
  if (relation->prediction.probability) {
    json.member("probability", percent(relation->prediction.probability));
  }
  if (relation->finding.confidence) {
    json.member("confidence", confidence_text(*relation->finding.confidence));
  }
  json.member("evidence", diagnostic.evidence);
  member_if_set(json, "readings", reading_lines(*relation, result));
  json.member("acceptance", acceptance_lines(result, {&diagnostic, 1}));
  json.objects("failingLines", relation->finding.failing_lines,
               [&](const Location& line) { write_place_data(json, line, sources); });
  if (relation->finding.repair) {
    json.object("repair", [&] {
      json.member("description", relation->finding.repair->description);
      write_place_data(json, relation->finding.repair->location, sources);
    });
  }
}

/// The function's own lines, and those of its helpers that something points at.
std::map<std::string, std::set<unsigned>> lines_to_show(const FunctionResult& result,
                                                        Sources& sources) {
  std::map<std::string, std::set<unsigned>> files;
  const Location& start = result.function.location;
  const unsigned last = std::max(start.line, result.function.last_line);
  const auto add_range = [&](const std::string& file, unsigned first, unsigned final) {
    for (unsigned line = first; line <= final && sources.line(file, line); ++line) {
      files[file].insert(line);
    }
  };
  const auto add_with_context = [&](const Location& at) {
    if (at.line > 0 && (at.file != start.file || at.line < start.line || at.line > last)) {
      add_range(at.file, std::max(at.line - 1, 1U), at.line + 1);
    }
  };
  add_range(start.file, start.line, last);
  for (const RelationResult& relation : result.relations) {
    std::ranges::for_each(relation.finding.failing_lines, add_with_context);
    if (relation.finding.repair) {
      add_with_context(relation.finding.repair->location);
    }
  }
  if (result.change) {
    std::ranges::for_each(result.change->lines, add_with_context);
  }
  if (result.mutation) {
    for (const MutantResult& mutant : result.mutation->mutants) {
      add_with_context(mutant.mutant.location);
    }
  }
  return files;
}

void write_source_data(JsonWriter& json, const FunctionResult& result, Sources& sources) {
  json.objects("source", lines_to_show(result, sources), [&](const auto& file) {
    json.member("file", file.first);
    json.array("lines", [&] {
      for (const unsigned line : file.second) {
        json.array([&] {
          json.value(line);
          json.value(shortened(*sources.line(file.first, line), longest_line_on_page));
        });
      }
    });
  });
}

/// Nodes are [text, role, line] in source order, and edges [from, to, kind] and perhaps a side, to
/// keep them small. Constants are left out, as the statements spell them.
void write_graph_data(JsonWriter& json, const ProgramGraph& graph) {
  json.member("size", graph.nodes.size());
  if (graph.nodes.size() > most_nodes_on_page) {
    return;
  }
  const Listing listing(graph);
  json.array("nodes", [&] {
    for (const NodeId id : listing.statements) {
      const Node& node = graph.nodes[id];
      json.array([&] {
        json.value(shortened(node.text.empty() ? name_of(node.operation) : node.text,
                             longest_line_on_page));
        json.value(node.role);
        json.value(node.line);
      });
    }
  });
  json.array("edges", [&] {
    for (const Edge& edge : graph.edges) {
      if (!listing.row_of[edge.from] || !listing.row_of[edge.to]) {
        continue;
      }
      json.array([&] {
        json.value(*listing.row_of[edge.from]);
        json.value(*listing.row_of[edge.to]);
        json.value(static_cast<unsigned>(edge.kind));
        if (const std::string_view side = side_of(graph, edge); !side.empty()) {
          json.value(side);
        }
      });
    }
  });
}

} // namespace

const Location& likeliest_place(const Diagnostic& diagnostic, const Function& function) {
  const RelationResult* relation = diagnostic.relation;
  if (relation != nullptr && relation->finding.repair &&
      relation->finding.repair->location.line > 0) {
    return relation->finding.repair->location;
  }
  return relation != nullptr && !relation->finding.failing_lines.empty()
             ? relation->finding.failing_lines.front()
             : function.location;
}

void write_function_data(JsonWriter& json, const FunctionResult& result, Sources& sources) {
  const Signature& signature = result.function.signature;
  json.object([&] {
    json.member("reason", obstacle_of(result).remedy);
    json.member("domain", domain_text(result));
    json.member("where", joined(in_words(result.domain, result), " and "));
    json.member("unfamiliar", doubt_about(result));
    write_summary_json(json, summarise(result));
    json.objects("variables", signature.variables, [&](const Variable& variable) {
      json.member("name", variable.name);
      json.member("type", variable_type_text(variable, signature));
      json.member("direction", variable.direction);
      json.member("role", variable.role);
    });
    json.member("notable", notable_relations(result));
    json.objects("relations", result.relations, [&](const RelationResult& relation) {
      write_relation_data(json, result, relation);
    });
    json.objects("findings", diagnose(result), [&](const Diagnostic& diagnostic) {
      write_place_data(json, likeliest_place(diagnostic, result.function), sources);
      write_finding_data(json, result, diagnostic, sources);
    });
    write_source_data(json, result, sources);
    if (result.mutation) {
      json.objects("mutants", result.mutation->mutants, [&](const MutantResult& mutant) {
        write_place_data(json, mutant.mutant.location, sources);
        json.member("description", mutant.mutant.description);
        json.member("result", mutant.result);
        json.member("killedBy", mutant.killed_by);
      });
    }
    if (result.graph) {
      json.object("graph", [&] { write_graph_data(json, *result.graph); });
    }
  });
}

} // namespace metarel::report
