#include "analysis/proposals/broken_laws.h"

#include "analysis/bench/screening.h"
#include "analysis/findings/weighing.h"
#include "laws/proposals/sorts.h"

#include <algorithm>

namespace metarel::analysis {
namespace {

constexpr std::size_t observations_of_a_law = 120;
constexpr double least_telling_share = 0.25;

bool has_same_variables(const Signature& first, const Signature& second) {
  return std::ranges::equal(first.variables, second.variables,
                            [](const Variable& one, const Variable& other) {
                              return one.role == other.role && one.direction == other.direction &&
                                     laws::size_of(one) == laws::size_of(other);
                            });
}

/// Another output of the function, or a twin of it, that obeys the law.
std::optional<Evidence> obedient_sibling(const BrokenLaw& broken, const Examination& examination) {
  const Law& law = examination.relation(broken.index);
  if (law.needs_witnesses()) {
    return std::nullopt;
  }
  for (const std::size_t index : examination.with_verdict(Verdict::held)) {
    const Law& other = examination.relation(index);
    if (other.id == law.id && other.target.on == law.target.on && other.peers == law.peers &&
        other.target.of != law.target.of) {
      return Evidence{.kind = Evidence::Kind::other_output,
                      .subject = examination.result.relations[index].of};
    }
  }
  for (const laws::Kin& kin : examination.kin) {
    if (kin.kinship.role != "twin" || !law.peers.empty() ||
        !has_same_variables(kin.function.signature, examination.function().signature)) {
      continue;
    }
    const auto twin = std::ranges::find(examination.peers, &kin.function, &Subject::function);
    Bench bench(*twin, {}, examination.limits(1'000'000, 1), examination.seed);
    if (const Tally tally = count_breaks(law, bench, observations_of_a_law); tally.is_clean()) {
      return Evidence{.kind = Evidence::Kind::sibling, .subject = kin.function.name};
    }
  }
  return std::nullopt;
}

/// With the pairs that broke it, and their region.
Lead observed(const BrokenLaw& broken, Examination& examination, Bench& bench) {
  const Law& law = examination.relation(broken.index);
  Lead lead{.index = broken.index,
            .source = Lead::Source::law,
            .bond = broken.variant->bond,
            .broken_share = 1 - broken.share};
  if (law.needs_witnesses()) {
    return lead;
  }
  engine::Trial trial = bench.trial(law);
  Observer observer(trial, bench.sources());
  observer.observe(observations_of_a_law);
  lead.observations = observer.observations();
  lead.observations.push_back(
      {*examination.broken_by[broken.index], examination.broken_by[broken.index]->source, true});
  lead.region = find_region(lead.observations, law, examination.function());
  // Where no ordinary input passes, the rest are only zeros and the like.
  if (lead.region && broken.share > 0) {
    examination.result.relations[broken.index].finding.condition = lead.region->condition;
  }
  return lead;
}

/// An input that leaves a trace in the last digits is used, and cancels out by design.
bool only_cancels(const BrokenLaw& broken, const Examination& examination, Bench& bench) {
  const Law& law = examination.relation(broken.index);
  if (!law.needs_witnesses() || broken.variant->bond == laws::Bond::sure || broken.share > 0) {
    return false;
  }
  engine::Trial trial = bench.trial(law);
  engine::PairStream stream(trial, bench.sources());
  while (stream.drawn() < observations_of_a_law) {
    if (stream.next_unjudged() == engine::Progress::compared && trial.gap() > 0) {
      return true;
    }
  }
  return false;
}

Lead lead_of(const BrokenLaw& broken, Examination& examination, Bench& bench) {
  Lead lead = observed(broken, examination, bench);
  if (broken.variant->claim) {
    lead.evidence.emplace_back(*broken.variant->claim);
  }
  lead.is_bound = examination.relation(broken.index).claim.comparator > Comparator::not_equal;
  if (lead.is_bound) {
    return lead;
  }
  if (const std::optional<Evidence> sibling = obedient_sibling(broken, examination)) {
    lead.has_sibling = true;
    lead.evidence.emplace_back(*sibling);
  }
  if (broken.share >= least_telling_share) {
    lead.mostly_holds = true;
    const Finding& noted = examination.result.relations[broken.index].finding;
    lead.evidence.emplace_back(
        noted.condition ? Evidence{Evidence::Kind::region, 0, std::get<0>(*noted.condition)}
                        : Evidence{Evidence::Kind::mostly, broken.share});
  }
  return lead;
}

} // namespace

void weigh_broken_laws(std::span<const BrokenLaw> broken, Examination& examination, Bench& bench) {
  constexpr std::uint64_t steps_for_a_law = 4'000'000;
  /// Generous, as the exit code is at stake.
  constexpr double spare_seconds = 5;
  std::vector<Lead> leads;
  for (const BrokenLaw& one : broken) {
    bench.renew_budget(examination.limits(steps_for_a_law, spare_seconds));
    examination.explain(one.index, bench);
    // A jump at a fixed threshold breaks every pair. One that moves with the data is a table's
    // edge.
    const bool moves =
        one.variant->from->has(laws::Note::branches) && one.share > least_telling_share;
    if (one.is_clear && !moves && !one.variant->is_guess &&
        !only_cancels(one, examination, bench)) {
      leads.push_back(lead_of(one, examination, bench));
    }
  }
  weigh_leads(std::move(leads), examination, bench);
}

} // namespace metarel::analysis
