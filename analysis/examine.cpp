#include "analysis/examine.h"

#include "analysis/confirmation.h"
#include "analysis/discovery/discover.h"
#include "analysis/examination.h"
#include "analysis/findings/fragile.h"
#include "analysis/findings/suspects.h"
#include "analysis/implication.h"
#include "analysis/mutation/scoring.h"
#include "relations/survey/survey.h"

#include <algorithm>

namespace metarel::analysis {
namespace {

// The three stages that every `check` has. Their times add up to less than two seconds.
constexpr std::uint64_t survey_steps = 50'000'000;
constexpr double survey_seconds = 0.6;
constexpr std::uint64_t verdict_steps = 70'000'000;
constexpr double verdict_seconds = 1.0;
constexpr std::uint64_t finding_steps = 15'000'000;
constexpr double finding_seconds = 0.3;

constexpr std::size_t pairs_for_a_verdict = 240;
/// For a user's relation, which a build may depend on.
constexpr std::size_t pairs_for_a_required_verdict = 1000;

void give_verdicts(Examination& examination, Bench& bench, bool explain) {
  const std::size_t count = examination.candidates.size();
  for (std::size_t index = 0; index < count; ++index) {
    // Most relations break at once and leave their share to the others.
    const std::uint64_t share =
        bench.budget().left() / std::max<std::size_t>((count - index + 1) / 2, 1);
    const std::size_t pairs =
        examination.candidates[index].required ? pairs_for_a_required_verdict : pairs_for_a_verdict;
    examination.record(index, bench.check(examination.relation(index), {pairs, share}), bench,
                       explain);
  }
  FunctionResult& result = examination.result;
  result.may_abort = result.may_abort || bench.caller().failures() > 0;
  if (bench.caller().trespass() &&
      std::ranges::none_of(result.incidents, &Incident::out_of_bounds)) {
    result.incidents.push_back(*bench.caller().trespass());
  }
}

/// False if no relation can be checked.
bool survey_function(Examination& examination) {
  FunctionResult& result = examination.result;
  relations::Budget budget(survey_steps, survey_seconds);
  relations::Survey survey =
      relations::survey(result.function, *examination.harness.callable, budget, examination.seed);
  result.incidents = std::move(survey.incidents);
  if (survey.obstacle) {
    result.function.status = Status::not_run;
    result.function.obstacle = std::move(*survey.obstacle);
    return false;
  }
  result.domain = std::move(survey.domain);
  result.may_abort = survey.may_abort;
  examination.steps_for_a_call = survey.step_limit;
  for (RelationResult& relation : result.relations) {
    if (survey.varies) {
      relation.verdict = Verdict::inconclusive;
      relation.reason = "its results vary for one input";
      relation.implied_by.clear();
    }
  }
  return !survey.varies;
}

} // namespace

FunctionResult outline(const Function& function, std::span<const Candidate> candidates,
                       const relations::Catalogue& catalogue) {
  FunctionResult result{.function = function};
  result.relations.reserve(candidates.size());
  for (const Candidate& candidate : candidates) {
    result.relations.push_back(outline_relation(function, candidate));
  }
  mark_implied(result.relations, catalogue);
  return result;
}

void examine(FunctionResult& result, std::vector<Candidate> candidates,
             const relations::Catalogue& catalogue, const Harness& harness,
             const Options& options) {
  Examination examination{.result = result,
                          .catalogue = catalogue,
                          .harness = harness,
                          .seed = combine(options.seed, hash_text(result.function.name)),
                          .candidates = {std::make_move_iterator(candidates.begin()),
                                         std::make_move_iterator(candidates.end())},
                          .broken_by = decltype(Examination::broken_by)(candidates.size())};
  if (!survey_function(examination)) {
    return;
  }
  Bench bench(result.function, *harness.callable, harness.peers,
              {verdict_steps, verdict_seconds, examination.steps_for_a_call}, examination.seed + 1);
  give_verdicts(examination, bench, options.findings);
  if (options.findings) {
    bench.renew_budget(finding_steps, finding_seconds);
    find_fragile(examination, bench);
    find_suspects(examination, bench);
  }
  if (options.discover) {
    discover_relations(examination);
  }
  if (options.for_export) {
    confirm_for_export(examination);
  }
  mark_implied(result.relations, catalogue);
  if (options.mutate) {
    if (options.on_progress) {
      options.on_progress(result);
    }
    score_on_mutants(examination);
  }
  for (std::size_t index = 0; options.for_export && index < result.relations.size(); ++index) {
    RelationResult& relation = result.relations[index];
    if (relation.verdict == Verdict::held || relation.finding != Finding::none ||
        relation.required) {
      relation.bound = examination.relation(index);
    }
  }
}

} // namespace metarel::analysis
