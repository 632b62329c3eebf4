#include "analysis/findings/repairs.h"

#include "analysis/findings/expectation.h"
#include "analysis/findings/influence.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace metarel::analysis {
namespace {

constexpr std::uint64_t repair_steps = 30'000'000;
/// Generous, as a repair can decide whether there is a suspect.
constexpr double repair_seconds = 8;
constexpr std::size_t pairs_for_a_repair = 48;
constexpr std::size_t pairs_to_confirm_a_repair = 400;
constexpr std::size_t breaks_to_replay = 12;
constexpr std::size_t most_relations_to_keep = 10;

struct Repair {
  MutantId mutant = 0;
  std::vector<Lead*> mended;
  /// The leads that it mends, less the unexpected relations that it makes hold: a change that
  /// cripples a function makes many relations hold.
  std::size_t gain = 0;
  /// How many of the sources give what they gave before. A fault's repair changes few.
  std::size_t agreement = 0;

  [[nodiscard]] auto merit() const { return std::pair(gain, agreement); }
};

bool changes_one_token(const Mutant& mutant) {
  return mutant.mutation != MutationOperator::store_removed &&
         mutant.mutation != MutationOperator::call_removed;
}

/// A limit of the type is right as the start of a running maximum, and elsewhere switches code off.
bool is_extreme(const Mutant& mutant) {
  constexpr double least_limit = 32767;
  return std::fabs(mutant.constant) >= least_limit;
}

/// How many numbers of the results are neither zero nor what their buffers held before.
std::size_t work_done(engine::SourcePool& pool, const Signature& signature) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < pairs_for_a_repair; ++index) {
    const engine::SourcePool::Source& source = pool.at(index);
    if (!source.is_valid || !source.reply.outcome.returned()) {
      continue;
    }
    for (const VariableId id : signature.data_outputs()) {
      const std::vector<Number>& before = source.input[id].elements;
      const std::vector<Number>& after = source.reply.outcome.values[id].elements;
      for (std::size_t at = 0; at < after.size(); ++at) {
        count += after[at] != 0 && (at >= before.size() || after[at] != before[at]) ? 1U : 0U;
      }
    }
  }
  return count;
}

/// Whether the lead's failure would leave a repair unconvincing.
bool is_firm(const Lead& lead, const Examination& examination) {
  const Candidate& candidate = examination.candidates[lead.index];
  return candidate.required || lead.bond > laws::Bond::guess ||
         (candidate.relation.claim.comparator == Comparator::equal &&
          is_promised(lead.expectation));
}

class RepairSearch {
public:
  RepairSearch(Examination& examination, Callable& callable)
      : examination_(examination),
        bench_({&examination.function(), &callable}, examination.peers,
               examination.limits(repair_steps, repair_seconds), examination.seed) {
    bench_.sources().pool().fill(pairs_for_a_repair);
    work_before_ = work_done(bench_.sources().pool(), examination.function().signature);
    std::ranges::copy_if(examination.function().signature.data_inputs(),
                         std::back_inserter(used_inputs_),
                         [&](VariableId id) { return has_influence(id, bench_) == true; });
    bench_.caller().set_step_limit(
        std::min(examination.steps_for_a_call, (8 * bench_.caller().longest_call()) + 2000));
  }

  std::optional<Repair> try_mutant(MutantId mutant, std::span<Lead> leads) {
    bench_.subject().callable->switch_to(mutant);
    failures_before_ = bench_.caller().failures();
    // The mutant's replies must not mix with the original's.
    engine::Sources sources(bench_.caller(), examination_.seed);
    Repair repair{.mutant = mutant};
    for (Lead& lead : leads) {
      if (passes_old_breaks(lead) && holds(lead.index, sources)) {
        repair.mended.push_back(&lead);
      } else if (repair.mended.empty()) {
        return std::nullopt;
      }
    }
    if (cripples(sources) ||
        !keeps_what_held(examination_.relation(leads.front().index), sources)) {
      return std::nullopt;
    }
    const std::size_t surprises = unexpected_that_hold(sources);
    if (surprises >= repair.mended.size()) {
      return std::nullopt;
    }
    repair.gain = repair.mended.size() - surprises;
    for (std::size_t index = 0; index < pairs_for_a_repair; ++index) {
      const engine::SourcePool::Source& before = bench_.sources().pool().at(index);
      repair.agreement +=
          before.is_valid && engine::are_identical(before.reply, sources.pool().at(index).reply,
                                                   examination_.function().signature)
              ? 1U
              : 0U;
    }
    const bool switches_code_off = is_extreme(bench_.subject().callable->mutants()[mutant]) &&
                                   repair.agreement * 2 < pairs_for_a_repair;
    return switches_code_off ? std::nullopt : std::optional(std::move(repair));
  }

  /// The search is quick and takes some changes for repairs that more pairs show to be none.
  bool confirms(const Repair& repair) {
    bench_.subject().callable->switch_to(repair.mutant);
    failures_before_ = bench_.caller().failures();
    engine::Sources sources(bench_.caller(), examination_.seed + 1);
    return std::ranges::all_of(repair.mended, [&](const Lead* lead) {
      return holds(lead->index, sources, pairs_to_confirm_a_repair);
    });
  }

  [[nodiscard]] bool is_spent() { return bench_.budget().is_spent(); }

private:
  [[nodiscard]] bool has_failed() { return bench_.caller().failures() > failures_before_; }

  /// Nearly any relation holds for a function that does less, or that ignores an input.
  bool cripples(engine::Sources& sources) {
    return 5 * work_done(sources.pool(), examination_.function().signature) < 4 * work_before_ ||
           std::ranges::any_of(
               used_inputs_, [&](VariableId id) { return has_influence(id, bench_) == false; });
  }

  /// To give zero wherever it broke is to switch a branch off.
  bool passes_old_breaks(const Lead& lead) {
    engine::Trial trial = bench_.trial(examination_.relation(lead.index));
    Number size_before = 0;
    Number size_now = 0;
    for (const Observation& seen : lead.observations | std::views::filter(&Observation::broke) |
                                       std::views::take(breaks_to_replay)) {
      if (has_failed() || trial.run(seen.pair) != engine::Progress::compared) {
        return false;
      }
      size_before += seen.size;
      size_now += trial.size();
      if (!trial.is_within_tolerance() &&
          engine::judge(trial, seen.pair) == engine::Judgement::broke) {
        return false;
      }
    }
    // A law may well say that something is zero.
    return size_now > 0 || size_before == 0 || lead.source != Lead::Source::catalogue;
  }

  bool holds(std::size_t index, engine::Sources& sources, std::size_t pairs = pairs_for_a_repair) {
    engine::Trial trial = bench_.trial(examination_.relation(index));
    return engine::check_law(trial, sources, {pairs, repair_steps / 16}).verdict == Verdict::held &&
           (examination_.result.may_abort || !has_failed());
  }

  std::size_t unexpected_that_hold(engine::Sources& sources) {
    const auto is_surprise = [&](std::size_t index) {
      const Candidate& candidate = examination_.candidates[index];
      return candidate.relation.claim.comparator == Comparator::equal && !candidate.required &&
             candidate.origin != Origin::proposed && is_unexpected(candidate.expectation) &&
             holds(index, sources);
    };
    return static_cast<std::size_t>(
        std::ranges::count_if(examination_.with_verdict(Verdict::violated), is_surprise));
  }

  bool keeps_what_held(const Law& mended, engine::Sources& sources) {
    std::size_t tried = 0;
    return std::ranges::all_of(examination_.with_verdict(Verdict::held), [&](std::size_t index) {
      const Candidate& candidate = examination_.candidates[index];
      const Law& law = candidate.relation;
      // A law that was found by running may record the very fault, but inputs must go on mattering.
      if (candidate.origin == Origin::proposed) {
        return !law.needs_witnesses() || holds(index, sources);
      }
      // So may any relation of a function that ignores an input.
      return is_unexpected(candidate.expectation) || mended.needs_witnesses() ||
             ++tried > most_relations_to_keep || holds(index, sources);
    });
  }

  Examination& examination_;
  Bench bench_;
  std::vector<VariableId> used_inputs_;
  std::size_t work_before_ = 0;
  std::size_t failures_before_ = 0;
};

} // namespace

void find_repair(Examination& examination, std::span<Lead> leads) {
  // Each call passes the switches of all repairs, so the search grows with the square of the code.
  constexpr unsigned most_lines = 500;
  const Function& function = examination.function();
  const auto& open = examination.harness.open_with_repairs;
  Callable* callable =
      open && function.last_line < function.location.line + most_lines ? open() : nullptr;
  if (callable == nullptr) {
    return;
  }
  RepairSearch search(examination, *callable);
  const bool needs_witnesses = examination.relation(leads.front().index).needs_witnesses();
  Repair best;
  for (MutantId mutant = 0; mutant < callable->mutants().size() && !search.is_spent(); ++mutant) {
    // Any input comes to matter if it is put in the place of another.
    const Mutant& change = callable->mutants()[mutant];
    if (!changes_one_token(change) || (needs_witnesses && !is_scored(change.mutation))) {
      continue;
    }
    if (std::optional<Repair> repair = search.try_mutant(mutant, leads);
        repair && repair->merit() > best.merit() && search.confirms(*repair)) {
      best = std::move(*repair);
    }
  }
  callable->switch_to(std::nullopt);
  const bool is_whole = std::ranges::all_of(leads, [&](const Lead& lead) {
    return !is_firm(lead, examination) || std::ranges::count(best.mended, &lead) > 0;
  });
  for (Lead* lead : best.mended) {
    lead->mending = is_whole ? Mending::whole : Mending::part;
    lead->repair = callable->mutants()[best.mutant];
    lead->mended_together = best.mended.size();
  }
}

} // namespace metarel::analysis
