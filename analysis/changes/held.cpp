#include "analysis/changes/held.h"

#include "core/lists.h"
#include "engine/judge/shrink.h"

#include <algorithm>

namespace metarel::analysis {
namespace {

constexpr engine::Effort fresh_effort = {1000, 20'000'000};
constexpr engine::Effort guard_effort = {240, 6'000'000};
constexpr double fresh_seconds = 3;

/// Visits each mention of a variable, with the function that has it.
void for_each_variable(Law& law, const std::function<void(FunctionId, VariableId&)>& visit) {
  const auto visit_term = [&](const auto& self, Term& term) -> void {
    if (term.kind == Term::Kind::input || term.kind == Term::Kind::result) {
      visit(term.kind == Term::Kind::input ? 0 : law.steps.at(term.index).function, term.variable);
    }
    for (Term& operand : term.operands) {
      self(self, operand);
    }
  };
  std::vector<Term*> terms{&law.claim.left, &law.claim.right, &law.margin};
  visit(0, law.target.of);
  std::ranges::for_each(law.target.on, std::bind_front(visit, 0));
  std::ranges::for_each(law.premises, std::bind_front(visit, 0), &Premise::variable);
  for (Draw& draw : law.draws) {
    if (draw.kind == Draw::Kind::other || draw.kind == Draw::Kind::item) {
      visit(draw.function, draw.like);
    }
  }
  for (Step& step : law.steps) {
    for (Step::Argument& argument : step.arguments) {
      visit(step.function, argument.variable);
      terms.push_back(&argument.value);
    }
  }
  for (Claim& condition : law.given) {
    append(terms, {&condition.left, &condition.right});
  }
  for (Term* term : terms) {
    visit_term(visit_term, *term);
  }
}

/// The law on today's functions, if they have all that it names.
std::optional<Law> bound_again(const HeldRelation& held, const Examination& examination) {
  Law law = held.law;
  std::vector<const Signature*> signatures{&examination.function().signature};
  for (const Law::Peer& peer : law.peers) {
    const auto found = std::ranges::find(examination.peers, peer.symbol,
                                         [](const Subject& one) { return one.function->symbol; });
    if (found == examination.peers.end()) {
      return std::nullopt;
    }
    signatures.push_back(&found->function->signature);
  }
  bool is_whole = true;
  for_each_variable(law, [&](FunctionId function, VariableId& variable) {
    const auto found = signatures.at(function)->find(held.variables.at(function).at(variable));
    is_whole = is_whole && found;
    variable = found.value_or(0);
  });
  return is_whole ? std::optional(std::move(law)) : std::nullopt;
}

Bench fresh_bench(const Examination& examination, std::string_view purpose) {
  return examination.bench(examination.limits(fresh_effort.steps, fresh_seconds),
                           combine(examination.seed, hash_text(purpose)));
}

/// It has to break twice over, as the earlier code is not there to try the same pair.
void guard_law(Examination& examination, const Candidate& candidate, Bench& bench) {
  const Law& law = candidate.relation;
  bench.renew_budget(examination.limits(fresh_effort.steps, fresh_seconds));
  const engine::Check check = bench.check(law, guard_effort);
  RelationResult regression = outline_relation(examination.function(), candidate);
  regression.check = {.verdict = Verdict::violated, .pairs_judged = check.pairs_judged};
  if (check.verdict == Verdict::violated &&
      fresh_bench(examination, "again").check(law, fresh_effort).verdict == Verdict::violated) {
    if (engine::Trial trial = bench.trial(law); check.broken_by) {
      regression.check.counterexample =
          record_pair(trial, bench.subjects_of(law), engine::shrink(trial, *check.broken_by));
    }
    note_regression(examination, std::move(regression));
  } else if (check.doubt == Doubt::never_varied && candidate.origin == Origin::catalogue) {
    regression.check = {Verdict::inconclusive, Unsettled{check.doubt, check.pairs_judged}};
    note_regression(examination, std::move(regression));
  }
}

} // namespace

bool holds_afresh(const Examination& examination, const Law& law) {
  return fresh_bench(examination, "afresh").check(law, fresh_effort).verdict == Verdict::held;
}

std::vector<HeldRelation> list_held(const Examination& examination) {
  std::vector<HeldRelation> all;
  Bench bench = fresh_bench(examination, "afresh");
  for (const std::size_t index : examination.with_verdict(Verdict::held)) {
    const RelationResult& relation = examination.result.relations[index];
    const Law& law = examination.relation(index);
    bench.renew_budget(examination.limits(fresh_effort.steps, fresh_seconds));
    if (!relation.implied_by.empty() || bench.check(law, fresh_effort).verdict != Verdict::held) {
      continue;
    }
    HeldRelation& held =
        all.emplace_back(relation.id, relation.on, relation.of, relation.statement);
    if (relation.origin != Origin::catalogue && relation.origin != Origin::user) {
      const std::vector<Subject> called = bench.subjects_of(law);
      held.law = law;
      held.variables.resize(called.size());
      for_each_variable(held.law, [&](FunctionId function, VariableId& variable) {
        variable = intern(held.variables[function],
                          called[function].function->signature.variables[variable].name);
      });
    }
  }
  return all;
}

bool guard_held(Examination& examination, std::span<const HeldRelation> held) {
  FunctionResult& result = examination.result;
  Bench bench = examination.bench(examination.limits(0, 0), examination.seed + 1);
  bool knows_all = true;
  for (const HeldRelation& one : held) {
    const auto is_known = [&](const std::string& name) {
      return result.function.signature.find(name).has_value();
    };
    knows_all = knows_all && is_known(one.of) && std::ranges::all_of(one.on, is_known);
    const auto same = std::ranges::find_if(result.relations, [&](const RelationResult& relation) {
      return relation.id == one.id && relation.on == one.on && relation.of == one.of &&
             (one.law.steps.empty() || relation.statement == one.statement);
    });
    const bool is_listed = same != result.relations.end();
    if (is_listed && result.impasse) {
      same->check.reason = Obstructed{};
      same->finding.kind = Finding::regression;
    } else if (result.impasse || (is_listed && same->check.verdict == Verdict::held)) {
      continue;
    } else if (is_listed && one.law.steps.empty()) {
      const auto index = static_cast<std::size_t>(same - result.relations.begin());
      guard_law(examination, examination.candidates[index], bench);
    } else if (auto law = one.law.steps.empty() ? std::nullopt : bound_again(one, examination);
               law && examination.harness.demand(*law) != Demand::ignored) {
      const Origin origin = law->is_proposed ? Origin::proposed : Origin::discovered;
      guard_law(examination, {std::move(*law), origin}, bench);
    }
  }
  return knows_all;
}

void note_regression(Examination& examination, RelationResult regression) {
  std::vector<RelationResult>& relations = examination.result.relations;
  auto same = std::ranges::find_if(relations, [&](const RelationResult& other) {
    return other.id == regression.id && other.on == regression.on && other.of == regression.of &&
           other.with == regression.with &&
           (other.origin == Origin::catalogue || other.statement == regression.statement);
  });
  if (same == relations.end()) {
    examination.candidates.push_back({.origin = regression.origin});
    examination.broken_by.emplace_back();
    same = relations.insert(same, regression);
  }
  same->check = std::move(regression.check);
  same->implied_by = regression.implied_by;
  if (same->finding.kind != Finding::suspect) {
    same->finding = {};
  }
  same->finding.kind = Finding::regression;
}

} // namespace metarel::analysis
