#include "report/summary.h"

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <utility>

namespace metarel::report {
namespace {

void count_relation(Summary& summary, const RelationResult& relation) {
  const bool held = relation.verdict == Verdict::held;
  const bool violated = relation.verdict == Verdict::violated;
  ++summary.relations;
  summary.predicted += relation.predicted;
  summary.held += held;
  summary.violated += violated;
  summary.inconclusive += relation.verdict == Verdict::inconclusive;
  summary.predicted_and_held += relation.predicted && held;
  summary.predicted_but_violated += relation.predicted && violated;
  summary.selected += relation.selected;
  const bool broken = relation.required && violated;
  if (relation.accepted) {
    summary.accepted += broken || relation.finding != Finding::none;
  } else {
    summary.broken_requirements += broken;
    summary.suspects += relation.finding == Finding::suspect;
    summary.fragile += relation.finding == Finding::fragile;
  }
}

void count_mutants(Summary& summary, const MutationResult& mutation) {
  summary.mutants += mutation.mutants.size();
  summary.killed += mutation.count(MutantClass::killed);
  summary.survived += mutation.count(MutantClass::survived);
  summary.crashed += mutation.count(MutantClass::crashed);
  summary.unchanged += mutation.count(MutantClass::unchanged);
  summary.silenced += mutation.silenced;
  summary.kills.predicted += mutation.kills.predicted;
  summary.kills.held += mutation.kills.held;
  summary.kills.literature += mutation.kills.literature;
  summary.kills.selected += mutation.kills.selected;
}

Summary summarise_all(std::span<const FunctionResult> results) {
  Summary summary;
  std::map<std::pair<Status, std::string>, std::size_t> causes;
  for (const FunctionResult& result : results) {
    const Status status = result.function.status;
    ++summary.functions;
    summary.ok += status == Status::ok;
    summary.not_run += status == Status::not_run;
    summary.skipped += status == Status::skipped;
    summary.unfamiliar += result.unfamiliar;
    summary.incidents += result.incidents.size();
    if (status != Status::ok) {
      ++causes[{status, result.function.obstacle.cause}];
    }
    for (const RelationResult& relation : result.relations) {
      count_relation(summary, relation);
    }
    if (result.mutation) {
      count_mutants(summary, *result.mutation);
    }
  }
  for (const auto& [cause, functions] : causes) {
    summary.causes.push_back({cause.first, cause.second, functions});
  }
  std::ranges::stable_sort(summary.causes, std::greater{}, &Summary::Cause::functions);
  return summary;
}

} // namespace

std::optional<double> Summary::share(std::size_t kill_count) const {
  if (killed + survived == 0) {
    return std::nullopt;
  }
  return static_cast<double>(kill_count) / static_cast<double>(killed + survived);
}

Summary summarise(const FunctionResult& function) { return summarise_all({&function, 1}); }
Summary summarise(const RunResult& run) { return summarise_all(run.functions); }

} // namespace metarel::report
