#include "analysis/bench/bench.h"

#include "core/lists.h"

#include <algorithm>

namespace metarel::analysis {
namespace {

std::vector<engine::Caller> callers_of(const Subject& subject, std::span<const Subject> peers,
                                       engine::Budget& budget, std::uint64_t step_limit) {
  std::vector<engine::Caller> callers = {subject.caller(budget, step_limit)};
  for (const Subject& peer : peers) {
    callers.push_back(peer.caller(budget, CallOptions{}.step_budget));
  }
  return callers;
}

} // namespace

Bench::Bench(const Subject& subject, std::span<const Subject> peers, const Limits& limits,
             Hash seed)
    : budget_(limits.steps, limits.spare_seconds, limits.cut_short), subjects_{subject},
      callers_(callers_of(subject, peers, budget_, limits.steps_for_a_call)),
      sources_(callers_.front(), seed) {
  subjects_.insert(subjects_.end(), peers.begin(), peers.end());
}

std::vector<std::size_t> Bench::places_of(const Law& law) const {
  std::vector<std::size_t> places = {0};
  for (const Law::Peer& peer : law.peers) {
    const auto found = std::ranges::find(subjects_, peer.symbol,
                                         [](const Subject& one) { return one.function->symbol; });
    places.push_back(static_cast<std::size_t>(found - subjects_.begin()));
  }
  return places;
}

engine::Trial Bench::trial(const Law& law) {
  return {law, mapped(places_of(law), [&](std::size_t place) { return &callers_.at(place); })};
}

engine::Check Bench::check(const Law& law, const engine::Effort& effort) {
  engine::Trial own = trial(law);
  return engine::check_law(own, sources_, effort);
}

void Bench::switch_to(std::optional<MutantId> mutant) {
  Callable& own = *subject().callable;
  for (const Subject& peer : std::span(subjects_).subspan(1)) {
    const std::span<const Mutant> all = peer.callable->mutants();
    const auto same = !mutant ? all.end() : std::ranges::find_if(all, [&](const Mutant& one) {
      const Mutant& wanted = own.mutants()[*mutant];
      return one.location.line == wanted.location.line && one.location == wanted.location &&
             one.description == wanted.description;
    });
    peer.callable->switch_to(same == all.end() ? std::nullopt
                                               : std::optional<MutantId>(same - all.begin()));
  }
  own.switch_to(mutant);
  mutant_ = mutant;
}

std::vector<Subject> Bench::subjects_of(const Law& law) const {
  return mapped(places_of(law), [&](std::size_t place) { return subjects_.at(place); });
}

} // namespace metarel::analysis
