#include "analysis/findings/suspects.h"

#include "analysis/findings/expectation.h"
#include "analysis/findings/thresholds.h"
#include "analysis/findings/weighing.h"

#include <algorithm>

namespace metarel::analysis {
namespace {

constexpr std::uint64_t suspect_steps = 20'000'000;
/// Generous, as the exit code is at stake.
constexpr double suspect_seconds = 5;
constexpr std::size_t sampled_pairs = 12;
/// An unexpected relation that passes less often than this has no region worth finding.
constexpr double least_passing_share = 0.3;
constexpr std::size_t observations_for_a_region = 160;

/// A result that is always the same satisfies a relation for no deeper reason, as a clamp's does.
bool is_flat_where_it_holds(std::span<const Observation> observations) {
  const auto first = std::ranges::find(observations, false, &Observation::broke);
  return std::ranges::all_of(observations, [&](const Observation& seen) {
    return seen.broke || seen.size == first->size;
  });
}

std::optional<Lead> follow_lead(Examination& examination, std::size_t index, Bench& bench) {
  const Candidate& candidate = examination.candidates[index];
  const Law& relation = candidate.relation;
  Lead lead{.index = index, .expectation = candidate.expectation};
  engine::Trial trial = bench.trial(relation);
  Observer observer(trial, bench.sources());
  const bool is_wanted =
      candidate.required || candidate.origin == Origin::user || is_expected(lead.expectation);
  if (!is_wanted && (relation.claim.comparator != Comparator::equal ||
                     observer.share_passing(sampled_pairs) < least_passing_share)) {
    return std::nullopt;
  }
  observer.observe(observations_for_a_region);
  Finding& finding = examination.result.relations[index].finding;
  if (observer.broken() < 2 || observer.broken() * 2 < observer.isolated()) {
    if (observer.isolated() > 0) {
      finding.condition = Condition{Condition::Kind::isolated_point};
    }
    return std::nullopt;
  }
  lead.observations = observer.observations();
  lead.broken_share =
      static_cast<double>(observer.broken()) / static_cast<double>(lead.observations.size());
  lead.leaves_output_unwritten = observer.unwritten() * 2 > observer.broken();
  lead.region = find_region(lead.observations, relation, examination.function());
  if (lead.region) {
    finding.condition = lead.region->condition;
    // Where the function writes nothing, it is the junk that jumps.
    lead.jumps = lead.region->kind == RegionKind::large_values &&
                 observer.unwritten() * 4 <= observer.broken() &&
                 !is_flat_where_it_holds(lead.observations) &&
                 jumps_at_a_threshold(trial, lead.observations);
  }
  if (!is_wanted && !lead.region) {
    return std::nullopt;
  }
  lead.is_guarded = breaks_by_a_guard(trial, lead.observations);
  return lead;
}

} // namespace

std::vector<std::size_t> violations_by_weight(const Examination& examination) {
  std::vector<std::size_t> violated = examination.with_verdict(Verdict::violated);
  std::ranges::stable_sort(violated, std::greater<>(), [&](std::size_t index) {
    const Candidate& candidate = examination.candidates[index];
    return std::pair(candidate.required, rank_of(candidate.expectation));
  });
  return violated;
}

void find_suspects(Examination& examination, Bench& bench) {
  bench.renew_budget(examination.limits(suspect_steps, suspect_seconds));
  std::vector<Lead> leads;
  for (const std::size_t index : violations_by_weight(examination)) {
    if (std::optional<Lead> lead = follow_lead(examination, index, bench)) {
      leads.push_back(std::move(*lead));
    }
  }
  weigh_leads(std::move(leads), examination, bench);
}

} // namespace metarel::analysis
