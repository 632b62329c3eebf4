#pragma once

#include "core/results.h"
#include "report/common/run_view.h"

#include <concepts>
#include <type_traits>

namespace metarel::report {

// The JSON of a run, stated once for both directions. `Fields` reads or writes an object's members:
//   always(key, x)       is always there.
//   or_null(key, x)      is always there, and null for an empty text or the first enumerator.
//   if_set(key, x)       is left out where x is empty, zero or false.
//   unless(key, x, y)    is left out where x equals y.
//   derived(key, x)      is written for readers' convenience, and never read.
//   numbers(named)       the numbers of a `NamedValue`, and any `memory`.
//   obstacle(result)     where its words are, or go.
//   graph(key, x)        is written only for a shard.

template <class T, class Record>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Record>;

void list_fields(auto& fields, MaybeConst<Location> auto& location) {
  fields.always("file", location.file);
  fields.always("line", location.line);
  fields.if_set("column", location.column);
}

void list_fields(auto& fields, MaybeConst<NamedValue> auto& named) {
  fields.always("name", named.name);
  fields.always("type", named.type);
  fields.unless("shape", named.shape, Shape::scalar);
  fields.unless("columns", named.value.columns, std::size_t{1});
  fields.numbers(named);
  fields.if_set("unwritten", named.unwritten);
}

void list_fields(auto& fields, MaybeConst<RecordedCall> auto& call) {
  fields.always("function", call.function);
  fields.always("arguments", call.arguments);
  fields.always("results", call.results);
  fields.if_set("code", call.code);
  fields.if_set("earlier", call.is_earlier);
}

void list_fields(auto& fields, MaybeConst<Counterexample> auto& counterexample) {
  fields.always("calls", counterexample.calls);
  fields.if_set("constants", counterexample.constants);
  fields.always("left", counterexample.left);
  fields.always("right", counterexample.right);
}

void list_fields(auto& fields, MaybeConst<Description> auto& description) {
  fields.if_set("assuming", description.assuming);
  fields.always("if", description.inputs);
  fields.always("then", description.outputs);
}

void list_fields(auto& fields, MaybeConst<Explanation::Influence> auto& influence) {
  fields.if_set("line", influence.line);
  fields.always("text", influence.text);
  fields.always("weight", influence.weight);
}

void list_fields(auto& fields, MaybeConst<Explanation::Neighbour> auto& neighbour) {
  fields.always("function", neighbour.function);
  fields.always("similarity", neighbour.similarity);
  fields.always("holds", neighbour.holds);
}

void list_fields(auto& fields, MaybeConst<Explanation> auto& explanation) {
  fields.always("lines", explanation.lines);
  fields.always("facts", explanation.facts);
  fields.always("neighbours", explanation.neighbours);
}

void list_fields(auto& fields, MaybeConst<SourceEdit> auto& edit) {
  fields.always("offset", edit.offset);
  fields.always("length", edit.length);
  fields.always("text", edit.text);
}

void list_fields(auto& fields, MaybeConst<Mutant> auto& mutant) {
  fields.always("operator", mutant.mutation);
  list_fields(fields, mutant.location);
  fields.always("description", mutant.description);
  fields.if_set("replacement", mutant.replacement);
  fields.if_set("edit", mutant.edit);
}

void list_fields(auto& fields, MaybeConst<Clue> auto& clue) {
  fields.always("name", clue.name);
  fields.always("value", clue.value);
}

void list_fields(auto& fields, MaybeConst<Contrast> auto& contrast) {
  fields.always("samples", contrast.samples);
  fields.always("distance", contrast.distance);
  fields.always("shift", contrast.shift);
  fields.always("left_mean", contrast.left_mean);
  fields.always("right_mean", contrast.right_mean);
  fields.always("p_value", contrast.p_value);
}

void list_fields(auto& fields, MaybeConst<RelationResult> auto& relation) {
  fields.always("id", relation.id);
  fields.always("on", relation.on);
  fields.always("of", relation.of);
  fields.if_set("with", relation.with);
  fields.always("statement", relation.statement);
  fields.always("probability", relation.prediction.probability);
  fields.always("predicted", relation.prediction.holds);
  fields.always("verdict", relation.check.verdict);
  fields.or_null("finding", relation.finding.kind);
  fields.always("condition", relation.finding.condition);
  fields.always("killed", relation.score.killed);
  fields.always("selected", relation.score.selected);
  fields.unless("origin", relation.origin, Origin::catalogue);
  fields.if_set("reason", relation.check.reason);
  fields.if_set("pairs_judged", relation.check.pairs_judged);
  fields.if_set("real_pairs", relation.check.real_pairs);
  fields.if_set("effect", relation.check.effect);
  fields.if_set("implied_by", relation.implied_by);
  fields.if_set("idle", relation.is_idle);
  fields.if_set("required", relation.required);
  fields.if_set("accepted", relation.finding.accepted);
  fields.if_set("confidence", relation.finding.confidence);
  fields.if_set("evidence", relation.finding.evidence);
  fields.if_set("clues", relation.finding.clues);
  fields.if_set("readings", relation.finding.readings);
  fields.if_set("remote", relation.finding.is_remote);
  fields.if_set("failing_lines", relation.finding.failing_lines);
  fields.if_set("repair", relation.finding.repair);
  fields.always("description", relation.description);
  fields.if_set("explanation", relation.prediction.explanation);
  fields.always("counterexample", relation.check.counterexample);
}

void list_fields(auto& fields, MaybeConst<MutantResult> auto& result) {
  list_fields(fields, result.mutant);
  fields.always("class", result.result);
  fields.if_set("killed_by", result.killed_by);
}

void list_fields(auto& fields, MaybeConst<MutationResult::Kills> auto& kills) {
  fields.always("predicted", kills.predicted);
  fields.always("held", kills.held);
  fields.always("literature", kills.literature);
  fields.always("selected", kills.selected);
  fields.if_set("unseen", kills.unseen);
}

void list_fields(auto& fields, MaybeConst<MutationResult> auto& mutation) {
  Summary counts;
  counts.killed = mutation.count(MutantClass::killed);
  counts.survived = mutation.count(MutantClass::survived);
  fields.derived("total", mutation.mutants.size());
  fields.derived("killed", counts.killed);
  fields.derived("survived", counts.survived);
  fields.derived("crashed", mutation.count(MutantClass::crashed));
  fields.derived("unchanged", mutation.count(MutantClass::unchanged));
  fields.always("silenced", mutation.silenced);
  fields.derived("score", counts.score());
  fields.always("kills", mutation.kills);
  fields.always("list", mutation.mutants);
}

void list_fields(auto& fields, MaybeConst<Incident> auto& incident) {
  fields.always("message", incident.cause);
  fields.always("out_of_bounds", incident.out_of_bounds);
  fields.always("call", incident.call);
}

void list_fields(auto& fields, MaybeConst<Extent::Term> auto& term) {
  fields.always("variable", term.variable);
  fields.unless("factor", term.factor, 1);
}

void list_fields(auto& fields, MaybeConst<Extent> auto& extent) {
  fields.if_set("terms", extent.terms);
  fields.unless("constant", extent.constant, 0);
  fields.unless("divisor", extent.divisor, 1);
}

void list_fields(auto& fields, MaybeConst<Variable> auto& variable) {
  fields.always("name", variable.name);
  fields.always("type", variable.type);
  fields.always("shape", variable.shape);
  fields.always("direction", variable.direction);
  fields.always("role", variable.role);
  fields.unless("rows", variable.rows, Extent{});
  fields.unless("columns", variable.columns, Extent{});
  fields.if_set("stride", variable.stride);
  fields.if_set("implicit", variable.implicit);
}

void list_fields(auto& fields, MaybeConst<Node> auto& node) {
  fields.always("operation", node.operation);
  fields.always("role", node.role);
  fields.always("text", node.text);
  fields.if_set("line", node.line);
}

void list_fields(auto& fields, MaybeConst<Edge> auto& edge) {
  fields.always("from", edge.from);
  fields.always("to", edge.to);
  fields.always("kind", edge.kind);
  fields.if_set("position", edge.position);
}

void list_fields(auto& fields, MaybeConst<ProgramGraph> auto& graph) {
  fields.always("nodes", graph.nodes);
  fields.always("edges", graph.edges);
}

void list_fields(auto& fields, MaybeConst<Change> auto& change) {
  fields.always("kind", change.kind);
  fields.if_set("since", change.since);
  fields.always("lines", change.lines);
  fields.always("difference", change.difference);
}

void list_fields(auto& fields, MaybeConst<FunctionResult> auto& result) {
  fields.always("name", result.function.name);
  list_fields(fields, result.function.location);
  fields.always("status", result.function.status);
  auto&& obstacle = fields.obstacle(result);
  fields.or_null("reason", obstacle.remedy);
  fields.if_set("cause", obstacle.cause);
  fields.always("symbol", result.function.symbol);
  fields.always("last_line", result.function.last_line);
  fields.always("language", result.function.language);
  fields.always("exported", result.function.exported);
  fields.always("variables", result.function.signature.variables);
  fields.always("domain", result.domain);
  fields.always("may_abort", result.may_abort);
  fields.always("unfamiliar", result.unfamiliar);
  fields.if_set("opaque", result.opaque);
  fields.if_set("cut_short", result.cut_short);
  fields.if_set("real_calls", result.real_calls);
  fields.if_set("largest_call", result.largest_call);
  fields.if_set("callees", result.callees);
  fields.if_set("change", result.change);
  fields.always("incidents", result.incidents);
  fields.always("relations", result.relations);
  fields.always("mutants", result.mutation);
  fields.graph("graph", result.graph);
}

void list_fields(auto& fields, MaybeConst<InputError> auto& error) {
  fields.always("file", error.file);
  fields.always("message", error.message);
}

void list_fields(auto& fields, MaybeConst<Shard> auto& shard) {
  fields.always("index", shard.index);
  fields.always("count", shard.count);
}

/// All but its format, summary and functions.
template <class Run>
  requires MaybeConst<Run, RunResult> || MaybeConst<Run, RunView>
void list_fields(auto& fields, Run& run) {
  fields.always("command", run.command);
  fields.always("seed", run.seed);
  fields.always("shard", run.shard);
  fields.always("fingerprint", run.fingerprint);
  fields.always("min_score", run.min_score);
  fields.if_set("since", run.since);
  fields.always("errors", run.errors);
}

} // namespace metarel::report
