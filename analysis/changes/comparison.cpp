#include "analysis/changes/comparison.h"

#include "analysis/bench/screening.h"
#include "analysis/changes/crossing.h"
#include "analysis/changes/differences.h"
#include "analysis/changes/held.h"
#include "core/lists.h"
#include "engine/judge/shrink.h"

#include <algorithm>

namespace metarel::analysis {
namespace {

using engine::Judgement;

constexpr engine::Effort crossing_effort = {240, 6'000'000};
constexpr std::uint64_t steps_for_a_crossing = 3 * crossing_effort.steps;
constexpr double crossing_seconds = 3;

bool are_namesakes(const RelationResult& first, const RelationResult& second) {
  return first.id == second.id && first.on == second.on && first.of == second.of;
}

/// `earlier_code` is null where today's laws cannot be put to it.
void drop_old_findings(const Examination& earlier, Examination& today,
                       const Crossing* earlier_code) {
  const Bench::Limits limits = today.limits(steps_for_a_crossing, crossing_seconds);
  const auto broke_before = [&](std::size_t index) {
    const Law& law = today.relation(index);
    if (earlier_code == nullptr || !earlier_code->can_run(law)) {
      return false;
    }
    Bench bench = earlier_code->bench(limits, today.seed);
    engine::Trial trial = bench.trial(law);
    const std::optional<Pair>& pair = today.broken_by[index];
    return pair ? engine::judge(trial, *pair) != Judgement::passed &&
                      engine::judge(trial, *pair) != Judgement::rounded
                : bench.check(law, crossing_effort).verdict == Verdict::violated;
  };
  for (std::size_t index = 0; index < today.result.relations.size(); ++index) {
    RelationResult& relation = today.result.relations[index];
    const auto was_violated = [&](const RelationResult& old) {
      return are_namesakes(old, relation) && old.check.verdict == Verdict::violated;
    };
    const bool is_fragile = relation.finding.kind == Finding::fragile;
    if (relation.finding.kind == Finding::none ||
        std::ranges::any_of(earlier.result.relations, was_violated) || broke_before(index) ||
        (is_fragile && (earlier_code == nullptr || relation.finding.is_remote))) {
      relation.finding = {};
    }
  }
  std::erase_if(today.result.incidents, [&](const Incident& incident) {
    return std::holds_alternative<Failure>(incident.cause) &&
           std::ranges::count(earlier.result.incidents, incident.cause, &Incident::cause) > 0;
  });
}

bool lies_within_premises(const Law& law, const Values& input) {
  const auto lies_in = [&](VariableId id, const Range& range) {
    return std::ranges::all_of(input[id].elements, [&](Number one) { return range.contains(one); });
  };
  return std::ranges::all_of(law.target.on,
                             [&](VariableId id) { return lies_in(id, law.target_range); }) &&
         std::ranges::all_of(law.premises, [&](const Premise& premise) {
           return premise.form == Form::any && lies_in(premise.variable, premise.range);
         });
}

class RegressionFinder {
public:
  RegressionFinder(const Examination& earlier, Examination& today, const Crossing& today_code,
                   std::vector<Values> differing)
      : earlier_(earlier), today_(today), today_code_(today_code), differing_(std::move(differing)),
        limits_(earlier.limits(steps_for_a_crossing, crossing_seconds)),
        before_(earlier.bench(limits_, earlier.seed + 1)),
        now_(today_code.bench(limits_, earlier.seed + 1)) {}

  /// Where the function was not seen to differ, one broken pair may be a fluke of rounding.
  void try_law(std::size_t index, bool differs) {
    const Law& law = earlier_.relation(index);
    before_.renew_budget(limits_);
    now_.renew_budget(limits_);
    engine::Check check = now_.check(law, crossing_effort);
    if (check.verdict != Verdict::violated && !law.needs_witnesses()) {
      check.broken_by = pair_at_a_difference(law);
      check.verdict = check.broken_by ? Verdict::violated : check.verdict;
    }
    if (check.verdict != Verdict::violated ||
        (check.broken_by && !passed_before(law, *check.broken_by)) ||
        (!differs && !breaks_again(law)) || !holds_afresh(earlier_, law)) {
      return;
    }
    RelationResult regression =
        outline_relation(today_code_.as_named(), earlier_.candidates[index]);
    regression.implied_by = earlier_.result.relations[index].implied_by;
    regression.check = {.verdict = Verdict::violated, .pairs_judged = check.pairs_judged};
    if (check.broken_by) {
      engine::Trial trial = now_.trial(law);
      const Pair smaller = engine::shrink(trial, *check.broken_by);
      std::vector<Subject> called = now_.subjects_of(law);
      called.front().function = &today_code_.as_named();
      regression.check.counterexample =
          record_pair(trial, called, passed_before(law, smaller) ? smaller : *check.broken_by);
    }
    note_regression(today_, std::move(regression));
  }

private:
  /// Laws that keep to moderate inputs meet no sample, so those that fit are put into their pairs.
  std::optional<Pair> pair_at_a_difference(const Law& law) {
    constexpr std::size_t pairs_for_an_input = 4;
    engine::Trial trial = now_.trial(law);
    engine::PairStream stream(trial, now_.sources());
    for (const Values& input : differing_) {
      for (std::size_t turn = 0; turn < pairs_for_an_input && lies_within_premises(law, input);
           ++turn) {
        if (Pair pair = stream.next_unjudged() ? stream.pair() : Pair();
            std::ranges::equal(pair.source, input, {}, &Value::rows, &Value::rows)) {
          pair.source = input;
          if (engine::judge(trial, pair) == Judgement::broke && passed_before(law, pair)) {
            return pair;
          }
        }
      }
    }
    return std::nullopt;
  }

  bool passed_before(const Law& law, const Pair& pair) {
    engine::Trial trial = before_.trial(law);
    const Judgement judgement = engine::judge(trial, pair);
    return judgement == Judgement::passed || judgement == Judgement::rounded;
  }

  [[nodiscard]] bool breaks_again(const Law& law) const {
    return today_code_.bench(limits_, combine(earlier_.seed, hash_text("again")))
               .check(law, crossing_effort)
               .verdict == Verdict::violated;
  }

  const Examination& earlier_;
  Examination& today_;
  const Crossing& today_code_;
  std::vector<Values> differing_;
  Bench::Limits limits_;
  Bench before_;
  Bench now_;
};

bool have_the_same_variables(const Function& first, const Function& second) {
  return std::ranges::is_permutation(first.signature.variables, second.signature.variables, {},
                                     &Variable::name, &Variable::name);
}

} // namespace

void compare_versions(Examination& earlier, Examination& today) {
  Change& change = *today.result.change;
  if (!have_one_prototype(earlier.function(), today.function())) {
    drop_old_findings(earlier, today, nullptr);
    if (change.kind != Change::Kind::kin &&
        (!have_the_same_variables(earlier.function(), today.function()) ||
         !guard_held(today, list_held(earlier)))) {
      change.kind = Change::Kind::incomparable;
    }
    return;
  }
  const Crossing earlier_code(today, earlier);
  drop_old_findings(earlier, today, &earlier_code);
  const Crossing today_code(earlier, today);
  // A rewrite of random code draws other results, and may do so.
  Differences differences = change.kind == Change::Kind::kin || !today_code.can_run({}) ||
                                    earlier.function().signature.is_random()
                                ? Differences{}
                                : find_differences(earlier, today_code);
  const bool differs = differences.example || differences.lost_answer;
  const Crossing aimed(earlier, today, differences.inputs);
  RegressionFinder finder(earlier, today, aimed, std::move(differences.inputs));
  for (const std::size_t index : earlier.with_verdict(Verdict::held)) {
    if (aimed.can_run(earlier.relation(index))) {
      finder.try_law(index, differs);
    }
  }
  if (differences.lost_answer) {
    note_regression(today, std::move(*differences.lost_answer));
  }
  change.difference = std::move(differences.example);
}

} // namespace metarel::analysis
