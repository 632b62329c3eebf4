#include "analysis/examine.h"

#include "analysis/bench/confirmation.h"
#include "analysis/bench/implication.h"
#include "analysis/bench/significance.h"
#include "analysis/changes/comparison.h"
#include "analysis/changes/held.h"
#include "analysis/discovery/discover.h"
#include "analysis/domains/branches.h"
#include "analysis/domains/survey.h"
#include "analysis/findings/bias.h"
#include "analysis/findings/fragile.h"
#include "analysis/findings/suspects.h"
#include "analysis/mutation/scoring.h"
#include "analysis/proposals/try_laws.h"
#include "analysis/real/real_calls.h"
#include "analysis/verdicts.h"
#include "core/lists.h"

namespace metarel::analysis {
namespace {

constexpr std::uint64_t survey_steps = 50'000'000;
constexpr double survey_seconds = 1.5;
/// Few of the laws that are tried on random code get as far as a statistical test.
constexpr std::size_t room_for_laws = 50;

Hash seed_for(const Function& function, std::uint64_t seed) {
  return combine(seed, hash_text(function.name));
}

/// Where drawn inputs do not suit the function, it is surveyed again on real ones alone.
Survey survey_with(std::span<const RealSource> real, Examination& examination, bool for_export) {
  Function& function = examination.result.function;
  Callable& callable = *examination.harness.callable;
  const auto take = [&] {
    engine::Budget budget(survey_steps, survey_seconds, &examination.result.cut_short);
    return survey(function, callable, budget, examination.seed);
  };
  Signature recorded = function.signature;
  Survey drawn = take();
  if (real.empty() || (!drawn.impasse && admit(real, recorded, function.signature))) {
    return drawn;
  }
  recorded.keeps_to_samples = true;
  recorded.samples = samples_among(real, recorded, for_export);
  if (recorded.samples.empty()) {
    return drawn;
  }
  function.signature = std::move(recorded);
  Survey found = take();
  found.domain = {{.kind = Condition::Kind::recorded, .number = static_cast<Number>(real.size())}};
  found.step_limit = std::max(found.step_limit, steps_for_samples({&function, &callable}));
  return found;
}

/// False if no relation can be checked.
bool survey_function(Examination& examination, std::span<const RealSource> real, bool for_export) {
  FunctionResult& result = examination.result;
  Survey survey = survey_with(real, examination, for_export);
  result.incidents = std::move(survey.incidents);
  if (survey.impasse) {
    result.function.status = Status::not_run;
    result.impasse = std::move(survey.impasse);
    return false;
  }
  result.domain.assign(survey.domain.begin(), survey.domain.end());
  result.may_abort = survey.may_abort;
  examination.steps_for_a_call = survey.step_limit;
  if (Signature& signature = result.function.signature;
      signature.is_random() || std::ranges::any_of(examination.peers, [](const Subject& peer) {
        return peer.function->signature.is_random();
      })) {
    set_limits(signature.chance, examination.candidates.size() + room_for_laws);
  }
  for (std::size_t index = 0; survey.varies && index < result.relations.size(); ++index) {
    examination.record(index, {.doubt = Doubt::results_vary});
    result.relations[index].implied_by.clear();
  }
  return !survey.varies;
}

/// Gives the signature its samples.
std::vector<laws::BranchPoint> explore(Examination& examination) {
  constexpr std::uint64_t exploring_steps = 2'000'000;
  Bench bench = examination.bench(examination.limits(exploring_steps, survey_seconds),
                                  combine(examination.seed, hash_text("branches")));
  Branches branches = explore_branches(bench);
  examination.result.function.signature.samples = std::move(branches.samples);
  return std::move(branches.points);
}

/// Each is surveyed as it would be in its own turn.
void admit_kin(Examination& examination, std::uint64_t seed) {
  examination.kin.reserve(examination.harness.kin.size());
  for (laws::Kin kin : examination.harness.kin) {
    Callable* const callable = examination.harness.open(kin.function);
    if (callable == nullptr) {
      continue;
    }
    engine::Budget budget(survey_steps, survey_seconds, &examination.result.cut_short);
    if (const Survey found = survey(kin.function, *callable, budget, seed_for(kin.function, seed));
        !found.impasse && !found.varies &&
        kin.function.signature.is_random() == examination.function().signature.is_random()) {
      examination.peers.push_back(
          {&examination.kin.emplace_back(std::move(kin)).function, callable});
    }
  }
}

Examination begin(FunctionResult& result, std::vector<Candidate> candidates,
                  const laws::Catalogue& catalogue, const Harness& harness,
                  const Options& options) {
  return {.result = result,
          .catalogue = catalogue,
          .harness = harness,
          .seed = seed_for(result.function, options.seed),
          .templates = options.templates,
          .least_confidence = options.least_confidence,
          .candidates = {std::make_move_iterator(candidates.begin()),
                         std::make_move_iterator(candidates.end())},
          .broken_by = decltype(Examination::broken_by)(candidates.size())};
}

/// Returns whether the function runs, and gives one result for one input. The other two arguments
/// are as for `check_real_calls`.
bool find_what_holds(Examination& examination, const Options& options,
                     std::span<const RealSource> real = {}, Callable* alone = nullptr) {
  if (!survey_function(examination, real, options.for_export)) {
    return false;
  }
  Signature& signature = examination.result.function.signature;
  const bool is_random = signature.is_random();
  const bool draws = !signature.keeps_to_samples;
  const std::vector<laws::BranchPoint> branch_points =
      options.templates != nullptr && !is_random && draws ? explore(examination)
                                                          : std::vector<laws::BranchPoint>{};
  // Each stage brings its own budget.
  Bench bench = examination.bench(examination.limits(0, 0), examination.seed + 1);
  const bool is_steady = give_verdicts(examination, bench);
  if (options.findings) {
    explain_violations(examination, bench);
    if (is_random) {
      find_bias(examination, bench);
    } else if (draws && alone == nullptr) {
      find_fragile(examination, bench);
      find_suspects(examination, bench);
    }
    explain_findings(examination, bench);
  }
  if (options.templates != nullptr && is_steady && draws) {
    admit_kin(examination, options.seed);
    if (options.labels_laws) {
      label_laws(examination);
    } else {
      try_laws(examination, branch_points);
    }
  }
  if (options.discover && is_steady) {
    discover_relations(examination);
  }
  if (!real.empty() && is_steady) {
    mark_implied(examination.result.relations, examination.catalogue);
    check_real_calls(examination, real, alone);
  }
  if (!real.empty() && draws && (options.mutate || options.for_export)) {
    // Few pairs are run on a mutant, and the first samples get them.
    std::vector<Values> samples = samples_among(real, signature, options.for_export);
    append(samples, signature.samples);
    signature.samples = std::move(samples);
    examination.steps_for_a_call =
        std::max(examination.steps_for_a_call, steps_for_samples(bench.subject()));
  }
  if (options.for_export) {
    confirm_for_export(examination, options.mutate);
  }
  if (!draws) {
    // A follow-up may well break what the function needs.
    std::erase_if(examination.result.incidents, std::mem_fn(&Incident::out_of_bounds));
  }
  mark_implied(examination.result.relations, examination.catalogue);
  return is_steady;
}

void set_against(Past::Version& version, Examination& today, const Options& options) {
  FunctionResult result = outline(version.function, version.candidates, today.catalogue);
  result.change = today.result.change;
  Examination earlier =
      begin(result, std::move(version.candidates), today.catalogue, version.harness, options);
  if (find_what_holds(earlier, {.seed = options.seed,
                                .findings = false,
                                .templates = options.templates,
                                .discover = !result.is_only_kin()})) {
    compare_versions(earlier, today);
  }
  today.result.cut_short = today.result.cut_short || result.cut_short;
}

} // namespace

FunctionResult outline(const Function& function, std::span<const Candidate> candidates,
                       const laws::Catalogue& catalogue) {
  FunctionResult result{.function = function};
  result.relations = mapped(candidates, std::bind_front(outline_relation, std::cref(function)));
  mark_implied(result.relations, catalogue);
  return result;
}

void examine(FunctionResult& result, std::vector<Candidate> candidates,
             const laws::Catalogue& catalogue, const Harness& harness, const Options& options,
             Past past) {
  const std::vector<RealSource> real =
      real_sources(result.function, harness.real_calls, seed_for(result.function, options.seed));
  if (const auto stateful = std::ranges::find_if(
          real,
          [&](const RealSource& source) {
            return depends_on_state(source, {&result.function, harness.callable});
          });
      stateful != real.end()) {
    const Harness in_state{.callable = stateful->in_state, .peers = harness.peers};
    const Options fewer{.seed = options.seed};
    Examination examination = begin(result, std::move(candidates), catalogue, in_state, fewer);
    find_what_holds(examination, fewer, real, harness.callable);
    keep_to_real_calls(examination);
    return;
  }
  Examination examination = begin(result, std::move(candidates), catalogue, harness, options);
  const bool is_steady = !result.is_only_kin() && find_what_holds(examination, options, real);
  if (options.monitors) {
    keep_to_real_calls(examination);
  }
  if (past.version) {
    set_against(*past.version, examination, options);
  }
  if (!past.held.empty() && !result.is_only_kin() && !guard_held(examination, past.held)) {
    result.change->kind = Change::Kind::incomparable;
  }
  if (options.lists_held) {
    result.held = list_held(examination);
  }
  if (options.mutate && is_steady) {
    if (options.on_progress) {
      options.on_progress(result);
    }
    score_on_mutants(examination, options.for_export, options.evolve);
  }
  for (std::size_t index = 0; options.for_export && index < result.relations.size(); ++index) {
    RelationResult& relation = result.relations[index];
    if (examination.broken_by[index] && relation.check.counterexample &&
        (relation.finding.kind != Finding::none || relation.required)) {
      relation.test = relation.test.value_or(TestPlan{examination.relation(index)});
      relation.test->broken_by = examination.broken_by[index];
    }
    if (relation.test) {
      const std::vector<Subject> called = examination.bench({}, 0).subjects_of(relation.test->law);
      relation.test->peers = mapped(std::span(called).subspan(1),
                                    [](const Subject& peer) { return peer.function->signature; });
    }
  }
}

} // namespace metarel::analysis
