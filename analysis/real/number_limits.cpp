#include "analysis/real/number_limits.h"

#include "analysis/real/admission.h"
#include "core/ranges.h"
#include "core/text.h"
#include "engine/evaluate/gap.h"
#include "engine/judge/judge.h"

#include <algorithm>

namespace metarel::analysis {
namespace {

Function as_fixed_point(Function function, const Law& law) {
  // Two results that are simply to be the same round alike.
  const bool computes =
      law.claim.left.kind != Term::Kind::result || law.claim.right.kind != Term::Kind::result;
  for (const VariableId id : function.signature.data_outputs()) {
    if (Variable& output = function.signature.variables[id]; !is_floating(output.type)) {
      output.encoding.saturates = true;
      output.encoding.kind = computes ? Encoding::Kind::floored : output.encoding.kind;
    }
  }
  return function;
}

bool changes_packed_bits(const Law& law, const Function& function) {
  return has_word(function.name, "bit bits pack packed unpack") &&
         any_in(law.target.on,
                [&](VariableId id) { return !is_floating(function.signature.variables[id].type); });
}

bool exceeds(const Value& value, NumberType type) {
  return !is_floating(type) && any_in(value.elements, [&](Number element) {
    return element < lowest_of(type) || element > highest_of(type);
  });
}

} // namespace

bool lies_at_a_floating_limit(const Signature& signature, const Values& input) {
  return any_in(signature.data_inputs(), [&](VariableId id) {
    const NumberType type = signature.variables[id].type;
    const Number magnitude = engine::magnitude_of(input[id]);
    return is_floating(type) && magnitude > 0 &&
           std::max(magnitude, 1 / magnitude) > highest_of(type) / 4;
  });
}

bool is_due_to_integers(const Law& law, const Pair& pair, const Subject& subject,
                        const Examination& examination) {
  constexpr double spare_seconds = 5;
  const Function lenient = as_fixed_point(*subject.function, law);
  Bench::Limits limits = examination.limits(UINT64_MAX, spare_seconds);
  limits.steps_for_a_call =
      std::max(FirstCall(pair.source, subject).step_limit(), limits.steps_for_a_call);
  Bench bench({&lenient, subject.callable}, examination.peers, limits, 0);
  engine::Trial trial = bench.trial(law);
  const NumberType output = lenient.signature.variables[law.target.of].type;
  return changes_packed_bits(law, lenient) ||
         engine::judge(trial, pair) != engine::Judgement::broke || exceeds(trial.left(), output) ||
         exceeds(trial.right(), output);
}

} // namespace metarel::analysis
