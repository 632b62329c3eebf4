#include "analysis/mutation/scoring.h"

#include "analysis/bench/confirmation.h"
#include "analysis/bench/independence.h"
#include "analysis/bench/screening.h"
#include "analysis/evolution/search.h"
#include "analysis/mutation/selection.h"
#include "analysis/mutation/silencing.h"
#include "analysis/mutation/suite.h"
#include "core/lists.h"
#include "core/paths.h"
#include "laws/compose.h"

#include <algorithm>
#include <numeric>

namespace metarel::analysis {
namespace {

constexpr std::uint64_t mutation_steps = std::uint64_t{1} << 40U;
constexpr double mutation_seconds = 3600;
/// What one mutant's run of one suite should take, which makes a slow function's suites shorter.
constexpr std::uint64_t steps_for_a_suite = 400'000;
constexpr std::size_t most_pairs = 64;
constexpr std::size_t fewest_suite_pairs = 6;
/// Each mutant runs all of the code, so the cost grows with the square of a function's size. Beyond
/// the first number of mutants the suites get shorter, and beyond the second a sample is tried.
constexpr std::size_t mutants_with_full_suites = 400;
constexpr std::size_t most_mutants = 1000;
constexpr std::size_t pairs_for_a_composite = 240;
/// Of the hundreds of evolved relations that are tried, some would pass a usual check by luck.
constexpr engine::Effort evolved_screening = {100, 1'000'000};
constexpr engine::Effort evolved_confirmation = {6000, 20'000'000};
/// An equality may break for ties and single items, but not for all large values.
constexpr double least_share_passed = 0.8;
constexpr std::uint64_t steps_for_evolved = 100'000'000;

class Scorer {
public:
  Scorer(Examination& examination, bool for_export)
      : examination_(examination), for_export_(for_export),
        callable_(*examination.harness.callable), bench_(bench_for("mutants")) {}

  MutationResult run(bool evolves) {
    size_suites();
    fill_matrix();
    if (evolves) {
      score_.kills.unseen = score_.count(MutantClass::killed) + evolve();
    }
    std::vector<std::size_t> selected = select_usable();
    while (compose_two_of(selected)) {
    }
    count_kills(selected);
    bench_.switch_to(std::nullopt);
    return std::move(score_);
  }

private:
  [[nodiscard]] Bench bench_for(std::string_view purpose) const {
    return examination_.bench(examination_.limits(mutation_steps, mutation_seconds),
                              combine(examination_.seed, hash_text(purpose)));
  }

  void size_suites() {
    bench_.sources().pool().fill(fewest_suite_pairs * 2);
    const std::uint64_t for_a_pair = bench_.budget().spent() / fewest_suite_pairs;
    const std::size_t mutants = std::max(callable_.mutants().size(), mutants_with_full_suites);
    pairs_ = std::clamp<std::size_t>(
        steps_for_a_suite / std::max<std::uint64_t>(for_a_pair, 1), fewest_suite_pairs,
        std::max(most_pairs * mutants_with_full_suites / mutants, fewest_suite_pairs));
    bench_.sources().pool().fill((2 * pairs_) + 1);
  }

  /// A mutant that takes far longer than the original ever did is taken to hang.
  void switch_to(std::optional<MutantId> mutant, Bench& bench) {
    if (!is_mutated_) {
      longest_call_ = std::max(longest_call_, bench.caller().longest_call());
    }
    is_mutated_ = mutant.has_value();
    bench.caller().set_step_limit(mutant ? (8 * longest_call_) + 500
                                         : examination_.steps_for_a_call);
    bench.switch_to(mutant);
  }

  [[nodiscard]] bool lies_in_change(const Location& place) const {
    const std::optional<Change>& change = examination_.result.change;
    return !change || change->since.empty() ||
           std::ranges::any_of(change->lines, [&](const Location& line) {
             return line.line == place.line && real_path_of(line.file) == real_path_of(place.file);
           });
  }

  void choose_mutants() {
    Silencer silencer;
    for (MutantId id = 0; id < callable_.mutants().size(); ++id) {
      const Mutant& mutant = callable_.mutants()[id];
      if (!lies_in_change(mutant.location)) {
        continue;
      }
      if (is_scored(mutant.mutation) && silencer.silences(mutant)) {
        ++score_.silenced;
      } else if (is_scored(mutant.mutation)) {
        ids_.push_back(id);
      }
    }
    if (ids_.size() > most_mutants) {
      examination_.result.incidents.push_back(
          {Curtailment{Curtailment::Kind::sampled_mutants, most_mutants, ids_.size()}});
      std::ranges::sort(ids_, {}, [](MutantId id) { return scramble(id); });
      ids_.resize(most_mutants);
      std::ranges::sort(ids_);
    }
  }

  std::vector<RelationSuite> suites_of(const std::vector<std::size_t>& indices, Bench& bench) {
    return mapped(indices, [&](std::size_t index) {
      return RelationSuite(examination_.relation(index), bench, pairs_);
    });
  }

  void fill_matrix() {
    const std::vector<std::size_t> held = examination_.with_verdict(Verdict::held);
    std::vector<RelationSuite> suites = suites_of(held, bench_);
    SourceSuite sources(bench_, 2 * pairs_);
    choose_mutants();
    for (const MutantId id : ids_) {
      switch_to(id, bench_);
      MutantResult row{.mutant = callable_.mutants()[id]};
      Effect worst = sources.run();
      // Where some of many outputs show the change, only the relations on those are tried.
      const std::set<VariableId> changed =
          worst == Effect::changed && is_wide(examination_.function().signature)
              ? sources.changed_outputs()
              : std::set<VariableId>();
      for (std::size_t place = 0; place < suites.size() && worst != Effect::crashed; ++place) {
        const bool is_tried =
            changed.empty() || changed.contains(examination_.relation(held[place]).target.of);
        const Effect effect = is_tried ? suites[place].run(sources.replies()) : Effect::none;
        worst = std::max(worst, effect);
        if (effect == Effect::killed) {
          row.killed_by.push_back(held[place]);
        }
      }
      constexpr std::array classes = {MutantClass::unchanged, MutantClass::survived,
                                      MutantClass::killed, MutantClass::crashed};
      row.result = classes.at(static_cast<std::size_t>(worst));
      row.killed_by.resize(worst == Effect::killed ? row.killed_by.size() : 0);
      score_.mutants.push_back(std::move(row));
    }
  }

  /// The rows of this class whose mutants the suite kills.
  std::vector<std::size_t> victims_of(RelationSuite& suite, MutantClass result) {
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < ids_.size(); ++row) {
      if (score_.mutants[row].result == result) {
        switch_to(ids_[row], bench_);
        if (suite.run() == Effect::killed) {
          rows.push_back(row);
        }
      }
    }
    switch_to(std::nullopt, bench_);
    return rows;
  }

  /// Adds a relation that was found by running, if it is fit for a test where one is wanted.
  std::optional<std::size_t> adopt(Law law, Origin origin, const engine::Check& check,
                                   std::span<const std::size_t> victims) {
    std::optional<TestPlan> test;
    if (for_export_ && test.emplace(confirm_one(examination_, law)).cases == 0) {
      return std::nullopt;
    }
    const std::size_t index = examination_.add(std::move(law), origin, check);
    examination_.result.relations[index].test = std::move(test);
    for (const std::size_t row : victims) {
      score_.mutants[row].killed_by.push_back(index);
      score_.mutants[row].result = MutantClass::killed;
    }
    return index;
  }

  /// Takes each evolved relation that kills a survivor and holds on fresh inputs. Returns how many
  /// survivors would have died even if they had been kept from this choice: those of a relation
  /// that some other survivor alone would have had taken.
  std::size_t evolve() {
    std::set<std::size_t> survivors;
    for (std::size_t row = 0; row < ids_.size(); ++row) {
      if (score_.mutants[row].result == MutantClass::survived) {
        survivors.insert(row);
      }
    }
    if (survivors.empty() || examination_.function().signature.is_random()) {
      return 0;
    }
    switch_to(std::nullopt, bench_);
    std::set<std::size_t> unseen;
    const std::uint64_t last_step = bench_.budget().spent() + steps_for_evolved;
    Bench fresh = bench_for("evolved");
    for (Law& law : evolve_laws(examination_)) {
      if (score_.count(MutantClass::survived) == 0 ||
          bench_.budget().spent() + fresh.budget().spent() > last_step) {
        break;
      }
      engine::Check check = fresh.check(law, evolved_screening);
      if (check.verdict == Verdict::violated && law.claim.comparator == Comparator::equal &&
          count_breaks(law, fresh, evolved_screening.pairs).share_passed() > least_share_passed) {
        law = in_general(law);
        check = fresh.check(law, evolved_screening);
      }
      if (check.verdict != Verdict::held || examination_.harness.demand(law) == Demand::ignored) {
        continue;
      }
      RelationSuite suite(law, bench_, pairs_);
      const std::vector<std::size_t> first = victims_of(suite, MutantClass::survived);
      if (first.empty()) {
        continue;
      }
      check = fresh.check(law, evolved_confirmation);
      if (check.verdict != Verdict::held) {
        continue;
      }
      std::vector<std::size_t> victims = victims_of(suite, MutantClass::killed);
      append(victims, first);
      law.id = unused_id(law);
      if (adopt(law, Origin::evolved, check, victims)) {
        std::ranges::copy_if(victims, std::inserter(unseen, unseen.end()), [&](std::size_t row) {
          return survivors.contains(row) && first != std::vector{row};
        });
      }
    }
    return unseen.size();
  }

  [[nodiscard]] std::string unused_id(const Law& law) const {
    const auto namesakes =
        std::ranges::count_if(examination_.candidates, [&](const Candidate& one) {
          return one.relation.id.starts_with(law.id) && one.relation.target == law.target;
        });
    return namesakes == 0 ? law.id : law.id + '_' + std::to_string(namesakes + 1);
  }

  /// Only what makes a test is selected, so that the score is that of the tests written.
  [[nodiscard]] std::vector<std::size_t> select_usable() const {
    const std::vector<RelationResult>& relations = examination_.result.relations;
    std::vector<MutantResult> matrix = score_.mutants;
    for (MutantResult& row : matrix) {
      std::erase_if(row.killed_by, [&](std::size_t index) {
        return for_export_ && relations[index].test->cases == 0;
      });
    }
    return select_relations(matrix, relations);
  }

  /// Replaces two selected relations by their composite, where that kills all that they kill.
  bool compose_two_of(std::vector<std::size_t>& selected) {
    for (const std::size_t first : selected) {
      for (const std::size_t second : selected) {
        const bool are_parts = first != second &&
                               examination_.candidates[second].origin != Origin::composed &&
                               examination_.candidates[first].origin != Origin::composed;
        if (const std::optional<std::size_t> composite =
                are_parts ? try_composite(first, second) : std::nullopt) {
          std::erase_if(selected, [first, second](std::size_t index) {
            return index == first || index == second;
          });
          selected.push_back(*composite);
          return true;
        }
      }
    }
    return false;
  }

  std::optional<std::size_t> try_composite(std::size_t first, std::size_t second) {
    std::optional<Law> composite =
        laws::compose(examination_.relation(first), examination_.relation(second));
    if (!composite) {
      return std::nullopt;
    }
    switch_to(std::nullopt, bench_);
    const engine::Check check =
        bench_.check(*composite, {pairs_for_a_composite, 8 * steps_for_a_suite});
    if (check.verdict != Verdict::held) {
      return std::nullopt;
    }
    RelationSuite suite(*composite, bench_, pairs_);
    const std::vector<std::size_t> victims = victims_of(suite, MutantClass::killed);
    for (std::size_t row = 0; row < ids_.size(); ++row) {
      const std::vector<std::size_t>& killers = score_.mutants[row].killed_by;
      if (!std::ranges::binary_search(victims, row) &&
          std::ranges::count(killers, first) + std::ranges::count(killers, second) > 0) {
        return std::nullopt;
      }
    }
    return adopt(std::move(*composite), Origin::composed, check, victims);
  }

  void count_kills(const std::vector<std::size_t>& selected) {
    std::vector<RelationResult>& relations = examination_.result.relations;
    for (const std::size_t index : examination_.with_verdict(Verdict::held)) {
      relations[index].score.killed = 0;
      relations[index].score.selected = std::ranges::count(selected, index) > 0;
    }
    const auto is_predicted = [&](std::size_t index) { return relations[index].prediction.holds; };
    const auto is_from_literature = [&](std::size_t index) {
      const laws::Catalogue::Entry* entry = examination_.catalogue.find(relations[index].id);
      return entry != nullptr && entry->literature;
    };
    for (const MutantResult& mutant : score_.mutants) {
      for (const std::size_t index : mutant.killed_by) {
        ++*relations[index].score.killed;
      }
      score_.kills.held += mutant.killed_by.empty() ? 0U : 1U;
      score_.kills.predicted += std::ranges::any_of(mutant.killed_by, is_predicted) ? 1U : 0U;
      score_.kills.literature +=
          std::ranges::any_of(mutant.killed_by, is_from_literature) ? 1U : 0U;
    }
    score_.kills.selected = kills_on_fresh_inputs(selected);
  }

  std::size_t kills_on_fresh_inputs(const std::vector<std::size_t>& selected) {
    switch_to(std::nullopt, bench_);
    Bench fresh = bench_for("fresh");
    std::vector<RelationSuite> suites = suites_of(selected, fresh);
    const auto kills_it = [&](std::size_t place) { return suites[place].run() == Effect::killed; };
    std::size_t kills = 0;
    for (std::size_t row = 0; row < ids_.size(); ++row) {
      const MutantClass result = score_.mutants[row].result;
      if (result == MutantClass::killed || result == MutantClass::survived) {
        switch_to(ids_[row], fresh);
        // Those that killed it before are the likeliest to do so again.
        std::vector<std::size_t> order(suites.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_partition(order, [&](std::size_t place) {
          return std::ranges::count(score_.mutants[row].killed_by, selected[place]) > 0;
        });
        kills += std::ranges::any_of(order, kills_it) ? 1U : 0U;
      }
    }
    return kills;
  }

  Examination& examination_;
  bool for_export_;
  Callable& callable_;
  Bench bench_;
  std::size_t pairs_ = most_pairs;
  std::uint64_t longest_call_ = 0;
  bool is_mutated_ = false;
  MutationResult score_;
  /// The callable's number for each row of the score.
  std::vector<MutantId> ids_;
};

} // namespace

void score_on_mutants(Examination& examination, bool for_export, bool evolves) {
  examination.result.mutation = Scorer(examination, for_export).run(evolves);
}

} // namespace metarel::analysis
