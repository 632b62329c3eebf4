#include "export/rehearsal/rehearsal.h"

#include "export/rehearsal/live_relation.h"
#include "export/rehearsal/live_subject.h"
#include "export/relation_test.h"
#include "export/support/judge.h"

#include <fmt/core.h>

#include <algorithm>

namespace metarel::gtest {
namespace {

// These bound the time that an exported test takes, too.
constexpr std::uint64_t steps_for_a_test = 40'000'000;
constexpr double seconds_for_a_test = 2;

constexpr std::size_t most_left_out = 40;
constexpr std::size_t fewest_judged = 12;
constexpr std::size_t longest_example = 400;

std::string problem_of(const mr::Tally& tally) {
  if (!tally.broken.empty()) {
    const std::string calls = tally.broken.substr(tally.broken.find('\n'));
    return "inputs that the check did not draw break it" +
           (calls.size() <= longest_example ? ":" + calls : "");
  }
  if (static_cast<std::size_t>(tally.judged) < fewest_judged) {
    return fmt::format("a test could judge only {} of {} inputs", tally.judged, tally.tried);
  }
  return tally.has_varied() ? "" : "the result did not vary in a test";
}

class Director {
public:
  Director(FunctionResult& result, Callable& callable, const std::vector<Performer>& peers,
           std::uint64_t seed)
      : result_(result), subject_({&result.function, &callable}, stage_, seed) {
    for (const Performer& peer : peers) {
      peers_.emplace_back(peer, stage_, seed);
    }
  }

  /// Returns whether some relation is no longer implied.
  bool cast_unimplied() {
    bool has_freed = false;
    for (RelationResult& strong : result_.relations) {
      if (!strong.implied_by.empty() ||
          (strong.bound && strong.verdict == Verdict::held && passes(strong))) {
        continue;
      }
      for (RelationResult& weak : result_.relations) {
        if (weak.implied_by == strong.id && weak.on == strong.on && weak.of == strong.of) {
          weak.implied_by.clear();
          has_freed = true;
        }
      }
    }
    return has_freed;
  }

  bool passes(RelationResult& relation) {
    if (!relation.rehearsal) {
      relation.rehearsal = rehearse(relation);
      result_.may_abort = result_.may_abort || stage_.aborted;
    }
    return relation.rehearsal->problem.empty();
  }

private:
  [[nodiscard]] LiveRelation live_relation(const BoundRelation& relation) const {
    std::vector<const mr::Subject*> callees;
    for (const PlannedCall& call : relation.calls) {
      const auto peer = std::ranges::find(peers_, call.callee, &LiveSubject::name);
      callees.push_back(peer == peers_.end() ? &subject_ : &*peer);
    }
    return {relation, subject_, std::move(callees)};
  }

  Rehearsal rehearse(const RelationResult& relation) {
    const BoundRelation& bound = *relation.bound;
    mr::Target target{.statement = relation.statement,
                      .of = subject_.variables[bound.target.of].name,
                      .range = {bound.target_range.lowest, bound.target_range.highest},
                      .may_round = may_round(bound)};
    for (const VariableId id : bound.target.on) {
      target.on.push_back(subject_.variables[id].name);
    }
    const LiveRelation live = live_relation(bound);
    stage_.budget = {steps_for_a_test, seconds_for_a_test, &result_.cut_short};
    Rehearsal rehearsal;
    mr::Tally tally;
    for (; rehearsal.cases < usual_cases && tally.broken.empty() && !stage_.budget.is_spent() &&
           rehearsal.left_out.size() < most_left_out;
         ++rehearsal.cases) {
      mr::Tally before = tally;
      stage_.misbehaved = false;
      mr::try_case(subject_, target, live, 0, rehearsal.cases, tally);
      if (stage_.misbehaved) {
        rehearsal.left_out.push_back(rehearsal.cases);
        tally = std::move(before);
      }
    }
    rehearsal.judged = static_cast<std::size_t>(tally.judged);
    rehearsal.problem = problem_of(tally);
    return rehearsal;
  }

  FunctionResult& result_;
  Stage stage_;
  LiveSubject subject_;
  std::vector<LiveSubject> peers_;
};

} // namespace

bool rehearse_test(RelationResult& relation, FunctionResult& result, Callable& callable,
                   const std::vector<Performer>& peers, std::uint64_t seed) {
  return Director(result, callable, peers, seed).passes(relation);
}

void rehearse_tests(FunctionResult& result, Callable& callable, const std::vector<Performer>& peers,
                    std::uint64_t seed) {
  Director director(result, callable, peers, seed);
  while (director.cast_unimplied()) {
  }
}

} // namespace metarel::gtest
