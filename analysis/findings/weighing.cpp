#include "analysis/findings/weighing.h"

#include "analysis/findings/clues.h"
#include "analysis/findings/readings.h"
#include "analysis/findings/repairs.h"
#include "engine/judge/shrink.h"

#include <algorithm>
#include <set>
#include <utility>

namespace metarel::analysis {
namespace {

constexpr std::size_t pairs_for_lines = 24;
constexpr std::uint64_t steps_to_explain = 4'000'000;
constexpr double seconds_to_explain = 5;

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

/// The first break may have been at an isolated point, or outside the region.
void explain_lead(const Lead& lead, Examination& examination, Bench& bench) {
  RelationResult& result = examination.result.relations[lead.index];
  engine::Trial trial = bench.trial(examination.relation(lead.index));
  result.finding.failing_lines = failing_lines(lead, trial, *bench.subject().callable);
  if (lead.mending == Mending::whole) {
    result.finding.repair = lead.repair;
  }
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

/// Names pair many functions that were never meant to agree. So unless they leave no doubt, running
/// has to speak for a law too.
bool is_groundless(const Lead& lead) {
  const bool is_borne_out =
      lead.bond == laws::Bond::likely && (lead.has_sibling || lead.mostly_holds);
  return lead.source == Lead::Source::law && lead.bond != laws::Bond::sure && !is_borne_out &&
         (lead.mending == Mending::none || lead.is_bound);
}

/// Its confidence, were a repair to be found. Readings can only lower that.
double hope_of(Lead& lead, const Examination& examination) {
  const Mending known = std::exchange(lead.mending, Mending::whole);
  const double hope = is_groundless(lead) ? -1 : confidence_of(clues_of(lead, examination));
  lead.mending = known;
  return hope;
}

} // namespace

void weigh_leads(std::vector<Lead> leads, Examination& examination, Bench& bench) {
  const auto is_required = [&](const Lead& lead) {
    return examination.candidates[lead.index].required;
  };
  const auto may_accuse = [&](const Lead& lead) {
    return lead.source != Lead::Source::catalogue ||
           examination.candidates[lead.index].origin == Origin::catalogue;
  };
  const auto is_promising = [&](Lead& lead) {
    return may_accuse(lead) && hope_of(lead, examination) >= examination.least_confidence;
  };
  std::vector<Lead> open;
  for (Lead& lead : leads) {
    if (is_required(lead) || !is_promising(lead) || !is_excused(lead, examination)) {
      open.push_back(std::move(lead));
    } else if (confidence_of(clues_of(lead, examination)) < examination.least_confidence) {
      examination.result.relations[lead.index].finding.readings.clear();
    }
  }
  std::vector<std::pair<bool, double>> ranks(examination.candidates.size());
  for (Lead& lead : open) {
    ranks[lead.index] = {is_required(lead), hope_of(lead, examination)};
  }
  std::ranges::stable_sort(open, std::greater<>(),
                           [&](const Lead& lead) { return ranks[lead.index]; });
  if (!open.empty() && open.front().source != Lead::Source::lost_limit &&
      (is_required(open.front()) || is_promising(open.front()))) {
    find_repair(examination, open);
  }
  for (const Lead& lead : open) {
    Finding& finding = examination.result.relations[lead.index].finding;
    std::vector<Clue> clues = clues_of(lead, examination);
    if (const double confidence = confidence_of(clues);
        may_accuse(lead) && !is_groundless(lead) && confidence >= examination.least_confidence) {
      finding.kind = Finding::suspect;
      finding.evidence = evidence_of(lead, examination);
      finding.confidence = confidence;
      finding.clues = std::move(clues);
    } else {
      finding.readings.clear();
    }
    if ((finding.kind == Finding::suspect || is_required(lead)) &&
        lead.source != Lead::Source::lost_limit) {
      bench.renew_budget(examination.limits(steps_to_explain, seconds_to_explain));
      explain_lead(lead, examination, bench);
    }
  }
}

} // namespace metarel::analysis
