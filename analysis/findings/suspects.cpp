#include "analysis/findings/suspects.h"

#include "analysis/findings/evidence.h"
#include "analysis/findings/repairs.h"
#include "analysis/findings/thresholds.h"
#include "engine/judge/shrink.h"

#include <algorithm>
#include <set>

namespace metarel::analysis {
namespace {

constexpr std::uint64_t suspect_steps = 20'000'000;
/// Generous, as the exit code is at stake.
constexpr double suspect_seconds = 5;
constexpr std::size_t sampled_pairs = 12;
/// An unexpected relation that passes less often than this has no region worth finding.
constexpr double least_passing_share = 0.3;
constexpr std::size_t observations_for_a_region = 160;
constexpr std::size_t pairs_for_lines = 24;

bool is_side_effect(const Signature& signature, VariableId output) {
  return signature.variables[output].is_read() &&
         signature.variables[output].shape != Shape::scalar &&
         std::ranges::any_of(signature.variables, [](const Variable& variable) {
           return variable.place == Place::result && variable.role == Role::data;
         });
}

/// The model knows names and code from lists of like numbers. Packed bits are none. Nor is a small
/// value, such as a box or a transform, unless a repair or a threshold shows a slip. And the name
/// of a reset says nothing of what follows it.
bool is_misread(const Lead& lead, const Examination& examination) {
  if (std::ranges::any_of(examination.function().signature.variables, [](const Variable& one) {
        return one.name.starts_with(Adapter::before_reset);
      })) {
    return true;
  }
  const bool shows_slip =
      lead.repair || (lead.region && lead.region->kind != RegionKind::extreme_end &&
                      lead.region->kind != RegionKind::other);
  return std::ranges::any_of(examination.relation(lead.index).target.on, [&](VariableId id) {
    const Variable& input = examination.function().signature.variables[id];
    return input.encoding.kind == Encoding::Kind::wide ||
           (!shows_slip && input.shape != Shape::scalar && input.rows.is_fixed() &&
            input.columns.is_fixed());
  });
}

std::size_t held_against_name(const Examination& examination) {
  const auto belies = [&](std::size_t index) {
    return examination.relation(index).claim.comparator == Comparator::equal &&
           belies_name(examination.candidates[index].expectation);
  };
  return static_cast<std::size_t>(
      std::ranges::count_if(examination.with_verdict(Verdict::held), belies));
}

std::optional<Lead> follow_lead(Examination& examination, std::size_t index, Bench& bench,
                                std::size_t against_name) {
  const Candidate& candidate = examination.candidates[index];
  const Law& relation = candidate.relation;
  Lead lead{.index = index,
            .expectation = candidate.expectation,
            .is_equality = relation.claim.comparator == Comparator::equal,
            .is_about_sign = changes_use(relation, Operator::negate),
            .is_side_effect = is_side_effect(examination.function().signature, relation.target.of),
            .held_against_name = against_name};
  engine::Trial trial = bench.trial(relation);
  Observer observer(trial, bench.sources());
  const bool is_wanted =
      candidate.required || candidate.origin == Origin::user || is_expected(lead.expectation);
  if (!is_wanted &&
      (!lead.is_equality || observer.share_passing(sampled_pairs) < least_passing_share)) {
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
                 jumps_at_a_threshold(trial, lead.observations);
  }
  lead.is_guarded = breaks_by_a_guard(trial, lead.observations);
  return lead;
}

std::set<Location> lines_reached_by(engine::Trial& trial, const Callable& callable,
                                    const Pair& pair) {
  std::set<Location> lines;
  if (trial.run(pair) != engine::Progress::compared) {
    return lines;
  }
  for (std::size_t call = 0; call < trial.law().steps.size(); ++call) {
    if (!trial.law().steps[call].calls_peer()) {
      trial.repeat_call(call);
      const std::vector<Location> reached = callable.reached_lines();
      lines.insert(reached.begin(), reached.end());
    }
  }
  return lines;
}

/// The lines that every failing pair reaches, and no pair outside the region.
std::vector<Location> failing_lines(const Lead& lead, engine::Trial& trial,
                                    const Callable& callable) {
  std::optional<std::set<Location>> common;
  std::set<Location> innocent;
  std::size_t broken = 0;
  std::size_t passed = 0;
  for (const Observation& seen : lead.observations) {
    if ((!seen.broke && lead.region && lead.region->contains(seen)) ||
        ++(seen.broke ? broken : passed) > pairs_for_lines) {
      continue;
    }
    std::set<Location> lines = lines_reached_by(trial, callable, seen.pair);
    if (!seen.broke) {
      innocent.merge(lines);
    } else if (!common && !lines.empty()) {
      common = std::move(lines);
    } else if (!lines.empty()) {
      std::erase_if(*common, [&](const Location& line) { return !lines.contains(line); });
    }
  }
  if (!common || passed < pairs_for_lines / 2 || (!lead.region && lead.broken_share > 0.6)) {
    return {};
  }
  std::erase_if(*common, [&](const Location& line) { return innocent.contains(line); });
  return {common->begin(), common->end()};
}

} // namespace

/// The first break may have been at an isolated point, or outside the region.
void explain_lead(const Lead& lead, Examination& examination, Bench& bench) {
  RelationResult& result = examination.result.relations[lead.index];
  engine::Trial trial = bench.trial(examination.relation(lead.index));
  result.finding.failing_lines = failing_lines(lead, trial, *bench.subject().callable);
  result.finding.repair = lead.repair;
  if (!lead.region) {
    return;
  }
  const std::size_t last = trial.law().steps.size() - 1;
  const auto breaks_within = [&](const Pair& pair) {
    return trial.run(pair) == engine::Progress::compared && !trial.is_within_tolerance() &&
           lead.region->contains({.pair = pair,
                                  .follow_up = trial.law().steps[last].calls_peer()
                                                   ? pair.source
                                                   : trial.arguments(last)}) &&
           engine::judge(trial, pair) == engine::Judgement::broke;
  };
  const auto start = std::ranges::find_if(lead.observations, [&](const Observation& seen) {
    return seen.broke && breaks_within(seen.pair);
  });
  if (start != lead.observations.end()) {
    examination.exhibit(lead.index, bench, engine::shrink_while(trial, start->pair, breaks_within));
  }
}

std::vector<std::size_t> violations_by_weight(const Examination& examination) {
  std::vector<std::size_t> violated = examination.with_verdict(Verdict::violated);
  std::ranges::stable_sort(violated, std::greater<>(), [&](std::size_t index) {
    const Candidate& candidate = examination.candidates[index];
    return std::pair(candidate.required, weight_of(candidate.expectation));
  });
  return violated;
}

void find_suspects(Examination& examination, Bench& bench) {
  bench.renew_budget(examination.limits(suspect_steps, suspect_seconds));
  const auto is_required = [&](const Lead& lead) {
    return examination.candidates[lead.index].required;
  };
  const auto is_promising = [](const Lead& lead) {
    return weight_of(lead) > least_weight_worth_repairing();
  };
  const std::size_t against_name = held_against_name(examination);
  std::vector<Lead> leads;
  for (const std::size_t index : violations_by_weight(examination)) {
    std::optional<Lead> lead = follow_lead(examination, index, bench, against_name);
    if (lead && (is_required(*lead) || (examination.candidates[index].origin == Origin::catalogue &&
                                        (is_promising(*lead) ||
                                         (lead->is_equality && is_expected(lead->expectation)))))) {
      leads.push_back(std::move(*lead));
    }
  }
  std::ranges::stable_sort(leads, std::greater<>(), [&](const Lead& lead) {
    return std::pair(is_required(lead), weight_of(lead));
  });
  if (!leads.empty() && (is_required(leads.front()) || is_promising(leads.front()))) {
    find_repair(examination, leads);
    bench.budget().restart_clock(suspect_seconds);
  }
  for (const Lead& lead : leads) {
    RelationResult& result = examination.result.relations[lead.index];
    if (weight_of(lead) > 0 && result.origin == Origin::catalogue &&
        !is_misread(lead, examination)) {
      result.finding.kind = Finding::suspect;
      result.finding.evidence = evidence_of(lead, examination.function());
    }
    if (result.finding.kind == Finding::suspect || result.required) {
      explain_lead(lead, examination, bench);
    }
  }
}

} // namespace metarel::analysis
