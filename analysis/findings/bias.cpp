#include "analysis/findings/bias.h"

#include "core/text.h"
#include "laws/notation/describe.h"

namespace metarel::analysis {
namespace {

constexpr engine::Effort subset_effort = {24, 5'000'000};

bool promises_fairness(const Function& function) {
  const std::string name = laws::short_name(function.name);
  return has_word(name, "shuffle permute sample choice choose pick draw select random reservoir") &&
         !has_word(name + ' ' + function.comment,
                   "weighted biased skewed geometric exponential zipf recent ranked cyclic cycle "
                   "sattolo derangement partial local nearby");
}

/// A choice of several items may well keep their order.
bool gives_one_or_all(const Target& target, const Signature& signature) {
  const Variable& output = signature.variables[target.of];
  return signature.data_inputs().size() == 1 &&
         (output.shape == Shape::scalar || output.rows == signature.variables[target.on[0]].rows) &&
         std::ranges::none_of(signature.variables, [](const Variable& one) {
           return one.role == Role::window || one.role == Role::position || one.role == Role::mode;
         });
}

} // namespace

void find_bias(Examination& examination, Bench& bench) {
  for (const std::size_t index : examination.with_verdict(Verdict::violated)) {
    const Law& law = examination.relation(index);
    if (law.id != "permutative.same" || !promises_fairness(examination.function()) ||
        !gives_one_or_all(law.target, examination.function().signature)) {
      continue;
    }
    const Law keeps_items{.id = "items",
                          .target = law.target,
                          .steps = {{}},
                          .claim = {Term::result(0, law.target.of), Comparator::subset,
                                    Term::input(law.target.on[0])}};
    bench.renew_budget(examination.limits(subset_effort.steps, 3));
    if (bench.check(keeps_items, subset_effort).verdict == Verdict::held) {
      Finding& finding = examination.result.relations[index].finding;
      finding.kind = Finding::suspect;
      finding.evidence = {Evidence{Evidence::Kind::favours_places}};
    }
  }
}

} // namespace metarel::analysis
