#pragma once

#include "export/support/audit.h"
#include "export/support/formula.h"

#include <cstdlib>
#include <gtest/gtest.h>
#include <string>
#include <utility>
#include <vector>

// What an exported test is written in. It builds the very `Law` that `metarel export` checked.
namespace metarel::engine {

inline Hash seed_of_run() {
#ifdef GTEST_FLAG_GET
  const auto flag = GTEST_FLAG_GET(random_seed);
#else
  const auto flag = ::testing::GTEST_FLAG(random_seed);
#endif
  const char* const text = std::getenv("METAREL_SEED");
  return flag != 0         ? static_cast<Hash>(flag)
         : text != nullptr ? std::strtoull(text, nullptr, 10)
                           : 1;
}

class Relation {
public:
  using Changes = std::vector<std::pair<std::string, Formula>>;

  /// It changes the inputs `on`, and compares the output `of`.
  Relation(const Subject& subject, std::string id, std::string its_statement,
           const std::vector<std::string>& on, const std::string& of)
      : statement(std::move(its_statement)), subjects_{subject} {
    law.id = std::move(id);
    law.target.of = subject.id(of);
    for (const std::string& name : on) {
      law.target.on.push_back(subject.id(name));
    }
  }

  /// Another function that it calls.
  FunctionId peer(const Subject& subject) {
    subjects_.push_back(subject);
    return subjects_.size() - 1;
  }

  [[nodiscard]] Formula input(const std::string& name) const {
    return Formula(Term::input(subjects_.front().id(name)));
  }
  Formula shift(const char* name) { return add({Draw::Kind::shift, name}); }
  Formula positive_shift(const char* name) { return add({Draw::Kind::shift, name, 0, 0, true}); }
  Formula scale(const char* name) { return add({Draw::Kind::scale, name}); }
  Formula other(const char* name, const char* like, FunctionId function = 0) {
    return add({Draw::Kind::other, name, subjects_[function].id(like), function});
  }
  Formula item(const char* name, const char* like) {
    return add({Draw::Kind::item, name, subjects_.front().id(like)});
  }
  Formula place(const char* name) { return add({Draw::Kind::place, name}); }

  /// Inputs are drawn within the range, and in the form.
  void assume(const std::string& name, Range range, Form form = Form::any) {
    law.premises.push_back({subjects_.front().id(name), range, form});
  }
  /// What a peer takes for this law, where its own tests keep to less.
  void allow(FunctionId function, const std::string& name, Range range) {
    subjects_[function][name].domain.allowed = range;
  }
  void within(const Formula& margin) { law.margin = margin.term; }
  void given(const Claim& condition) { law.given.push_back(condition); }

  /// The compared output, for the inputs as drawn apart from `changes`.
  Formula call(const Changes& changes = {}) {
    return call(0, subjects_.front().signature.variables[law.target.of].name, changes);
  }
  Formula call(FunctionId function, const std::string& output, const Changes& changes) {
    law.steps.push_back({function});
    for (const auto& change : changes) {
      law.steps.back().arguments.push_back(
          {subjects_[function].id(change.first), change.second.term});
    }
    return Formula(Term::result(law.steps.size() - 1, subjects_[function].id(output)));
  }
  /// Another output of the call that gave `result`.
  [[nodiscard]] Formula beside(const Formula& result, const std::string& output) const {
    const std::size_t step = result.term.index;
    return Formula(Term::result(step, subjects_[law.steps[step].function].id(output)));
  }

  ::testing::AssertionResult holds(const Claim& claim) {
    const Hash seed = seed_of_run();
    const bool explores = std::getenv("METAREL_EXPLORE") != nullptr;
    law.claim = claim;
    cases.seed = explores ? combine(cases.seed, seed) : cases.seed;
    return answer(Audit(law, subjects_).try_cases(cases, seed),
                  "\n  to repeat: METAREL_SEED=" + std::to_string(seed) +
                      (explores ? " METAREL_EXPLORE=1" : ""));
  }

  /// The pair may lie beyond the range to which the other tests keep.
  ::testing::AssertionResult replays(const Claim& claim, const Pair& pair, Number slack) {
    law.claim = claim;
    for (Variable& variable : subjects_.front().signature.variables) {
      variable.domain.allowed = {};
    }
    return answer(Audit(law, subjects_).replay(pair, slack), "");
  }

  [[nodiscard]] const std::vector<Subject>& subjects() const { return subjects_; }

  std::string statement;
  Law law;
  Cases cases;

private:
  Formula add(const Draw& draw) {
    law.draws.push_back(draw);
    return Formula(Term::drawn(law.draws.size() - 1));
  }

  [[nodiscard]] ::testing::AssertionResult answer(const std::string& problem,
                                                  const std::string& hint) const {
    return problem.empty() ? ::testing::AssertionSuccess()
                           : ::testing::AssertionFailure() << statement << problem << hint;
  }

  std::vector<Subject> subjects_;
};

} // namespace metarel::engine
