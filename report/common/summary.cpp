#include "report/common/summary.h"

#include "report/common/reasons.h"

#include <algorithm>
#include <functional>

namespace metarel::report {
namespace {

void count_relation(Summary& summary, const RelationResult& relation) {
  const bool held = relation.check.verdict == Verdict::held;
  const bool violated = relation.check.verdict == Verdict::violated;
  ++summary.relations;
  summary.predicted += relation.prediction.holds;
  summary.held += held;
  summary.violated += violated;
  summary.inconclusive += relation.check.verdict == Verdict::inconclusive;
  summary.predicted_and_held += relation.prediction.holds && held;
  summary.predicted_but_violated += relation.prediction.holds && violated;
  summary.selected += relation.score.selected;
  summary.unjudged_requirements += relation.is_unjudged_requirement();
  const bool broken = relation.required && violated;
  if (relation.finding.accepted) {
    summary.accepted += broken || relation.finding.kind != Finding::none;
  } else {
    summary.broken_requirements += broken;
    summary.regressions += relation.finding.kind == Finding::regression;
    summary.suspects += relation.finding.kind == Finding::suspect;
    summary.fragile += relation.finding.kind == Finding::fragile;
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
  if (mutation.kills.unseen) {
    summary.kills.unseen = summary.kills.unseen.value_or(0) + *mutation.kills.unseen;
  }
}

void count_cause(std::vector<Summary::Cause>& causes, Status status, const std::string& cause) {
  auto found = std::ranges::find_if(causes, [&](const Summary::Cause& known) {
    return known.status == status && known.cause == cause;
  });
  if (found == causes.end()) {
    found = causes.insert(found, {status, cause, 0});
  }
  ++found->functions;
  std::ranges::stable_sort(causes, std::greater{}, &Summary::Cause::functions);
}

} // namespace

void Summary::add(const FunctionResult& result) {
  const Status status = result.function.status;
  ++functions;
  ok += status == Status::ok;
  not_run += status == Status::not_run;
  skipped += status == Status::skipped;
  unfamiliar += result.unfamiliar;
  incidents += result.incidents.size();
  if (status != Status::ok) {
    count_cause(causes, status, obstacle_of(result).cause);
  }
  const std::size_t earlier_suspects = suspects;
  const std::size_t earlier_regressions = regressions;
  for (const RelationResult& relation : result.relations) {
    count_relation(*this, relation);
  }
  suspected += suspects > earlier_suspects;
  regressed += regressions > earlier_regressions;
  differing += regressions == earlier_regressions && result.change && result.change->difference;
  if (result.mutation) {
    count_mutants(*this, *result.mutation);
  }
}

std::optional<double> Summary::share(std::size_t kill_count) const {
  if (killed + survived == 0) {
    return std::nullopt;
  }
  return static_cast<double>(kill_count) / static_cast<double>(killed + survived);
}

Summary summarise(const FunctionResult& function) {
  Summary summary;
  summary.add(function);
  return summary;
}

} // namespace metarel::report
