#pragma once

#include "export/support/plain_call.h"
#include "export/support/relation.h"
#include "export/support/step_order.h"

#include <string>
#include <vector>

// The short form of a test, in which a claim reads like its statement.

namespace metarel::engine {

/// What `Law` says of itself.
enum Trait : std::uint8_t { users = 1, proposed = 2, generic = 4 };

/// Gives the subject the function itself, whose declaration then says how to call it.
template <class Result, class... Parameters>
void attach(Subject& subject, Result (*function)(Parameters...)) {
  subject.entry = PlainCall<Result, Parameters...>::enter;
  subject.function = reinterpret_cast<Code>(function);
}

inline bool is_same_term(const Term& first, const Term& second) {
  return first.kind == second.kind && first.index == second.index &&
         first.variable == second.variable && first.operation == second.operation &&
         first.number == second.number &&
         std::equal(first.operands.begin(), first.operands.end(), second.operands.begin(),
                    second.operands.end(), is_same_term);
}

class Property : public Relation {
public:
  /// Another function that it calls.
  struct Peer {
    Property* property;
    FunctionId id;

    operator FunctionId() const { return id; }
    template <class... Inputs> Formula operator()(const Inputs&... inputs) const {
      return property->step(id, property->subjects()[id].signature.data_inputs(), {inputs...});
    }
  };

  /// Of its first `count` pairs, `metarel export` could judge `judged`. By default it changes all
  /// inputs, and compares the last output.
  Property(const Subject& subject, const std::string& id, std::size_t count, std::size_t judged,
           int traits = 0, const std::vector<std::string>& on = {}, const std::string& of = "")
      : Relation(subject, id, id, on,
                 of.empty()
                     ? subject.signature.variables[subject.signature.data_outputs().back()].name
                     : of) {
    law.target.on = on.empty() ? subject.signature.data_inputs() : law.target.on;
    law.is_users = (traits & users) != 0;
    law.is_proposed = (traits & proposed) != 0;
    law.is_generic = (traits & generic) != 0;
    cases = {subject.seed, count, judged, {}, false};
  }

  Peer peer(const Subject& subject) { return {this, Relation::peer(subject)}; }

  /// The compared output, with these in place of the inputs that it changes.
  template <class... Inputs> Formula operator()(const Inputs&... inputs) {
    return step(0, law.target.on, {inputs...});
  }

  [[nodiscard]] std::string remedy() const {
    for (const Subject& subject : subjects()) {
      if (subject.function == nullptr) {
        return subject.remedy;
      }
    }
    return "";
  }

  ::testing::AssertionResult judge(const Claim& claim, std::string text) {
    for (std::size_t at = text.find("mr::"); at != std::string::npos; at = text.find("mr::")) {
      text.erase(at, 4);
    }
    statement = std::move(text);
    law.claim = claim;
    if (has_inline_steps_) {
      put_steps_in_order();
    }
    return holds(Claim(law.claim));
  }

private:
  /// Equal calls are one step.
  Formula step(FunctionId function, const std::vector<VariableId>& variables,
               const std::vector<Formula>& inputs) {
    has_inline_steps_ = true;
    Step made{function, {}};
    for (std::size_t at = 0; at < inputs.size(); ++at) {
      if (function != 0 || !is_same_term(inputs[at].term, Term::input(variables.at(at)))) {
        made.arguments.push_back({variables.at(at), inputs[at].term});
      }
    }
    const auto is_same = [](const Step::Argument& one, const Step::Argument& other) {
      return one.variable == other.variable && is_same_term(one.value, other.value);
    };
    auto known = std::find_if(law.steps.begin(), law.steps.end(), [&](const Step& other) {
      return other.function == function &&
             std::equal(made.arguments.begin(), made.arguments.end(), other.arguments.begin(),
                        other.arguments.end(), is_same);
    });
    known = known == law.steps.end() ? law.steps.insert(known, made) : known;
    return Formula(Term::result(
        static_cast<std::size_t>(known - law.steps.begin()),
        function == 0 ? law.target.of : subjects()[function].signature.data_outputs().back()));
  }

  static void renumber(Term& term, const std::vector<std::size_t>& order) {
    if (term.kind == Term::Kind::result) {
      term.index = static_cast<std::size_t>(std::find(order.begin(), order.end(), term.index) -
                                            order.begin());
    }
    for (Term& operand : term.operands) {
      renumber(operand, order);
    }
  }

  void put_steps_in_order() {
    const std::vector<std::size_t> order = usual_order_of_steps(law);
    std::vector<Step> steps;
    for (const std::size_t index : order) {
      steps.push_back(law.steps[index]);
      for (Step::Argument& argument : steps.back().arguments) {
        renumber(argument.value, order);
      }
    }
    law.steps = std::move(steps);
    for (Term* term : {&law.claim.left, &law.claim.right, &law.margin}) {
      renumber(*term, order);
    }
  }

  bool has_inline_steps_ = false;
};

} // namespace metarel::engine
