#include "engine/evaluate/trial.h"

#include "core/ranges.h"
#include "engine/draw/arguments.h"
#include "engine/draw/numbers.h"
#include "engine/draw/random.h"
#include "engine/evaluate/gap.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace metarel::engine {
namespace {

/// A gap may take up the last 40% of a type's digits before anything is measured.
constexpr double trusted_digits = 0.6;
/// A call that times out is only slow, unless it had this many times the first call's steps.
constexpr std::uint64_t slowdown_of_a_hang = 100;

bool cannot_be_exact(const Step::Argument& argument) {
  return uses(argument.value, Operation::Kind::mathematics) ||
         uses(argument.value, Operation::Kind::derived) ||
         any_term(argument.value, [](const Term& term) {
           return term.is(Operator::divide) || term.number * 1024 != std::rint(term.number * 1024);
         });
}

/// Whether the call turns every range such as `low <= high` round. The function then has the last
/// word on such an input, or else only empty ranges would ever be judged.
bool reverses(const Step& step, const Ordering& ordering) {
  const auto turns = [&](VariableId id, VariableId other) {
    const Term* value = step.argument_for(id);
    return value != nullptr &&
           (value->is(Operator::negate) ||
            (value->kind == Term::Kind::input && value->variable == other) ||
            (value->is(Operator::divide) && value->operands.front().kind == Term::Kind::number));
  };
  return turns(ordering.lower, ordering.upper) && turns(ordering.upper, ordering.lower);
}

bool only_mirrors(const Law& law) {
  return law.draws.empty() && law.peers.empty() && law.steps.size() == 2 &&
         changes_use(law, Operator::negate);
}

bool is_saturated(const Variable& output, const Value& value) {
  return output.encoding.saturates && any_in(value.elements, [&](Number element) {
           return std::fabs(element) >= highest_of(output.type);
         });
}

/// A constant array stays sorted under any change, also one that unsorts all others. A single
/// number keeps most forms in the same way.
bool changes_a_degenerate_array(const Step& step, const Signature& signature,
                                const Values& source) {
  return any_in(step.arguments, [&](const Step::Argument& change) {
    const std::vector<Number>& elements = source[change.variable].elements;
    const Domain& domain = signature.variables[change.variable].domain;
    return (domain.order != Order::any && !elements.empty() &&
            elements.front() == elements.back()) ||
           (domain.form != Form::any && elements.size() == 1);
  });
}

/// Keeps the elements at which both sides have a value, which `1 / f(x)` has not at a zero.
std::pair<Value, Value> defined_parts(const Value& left, const Value& right) {
  std::pair<Value, Value> parts;
  for (std::size_t at = 0;
       left.elements.size() == right.elements.size() && at < left.elements.size(); ++at) {
    if (std::isfinite(left.elements[at]) && std::isfinite(right.elements[at])) {
      parts.first.elements.push_back(left.elements[at]);
      parts.second.elements.push_back(right.elements[at]);
    }
  }
  return parts;
}

/// The inputs of another function, before its data are filled in.
void start_peer_input(const Signature& peer, const Signature& own, const Values& source,
                      Values& input) {
  input.resize(peer.variables.size());
  for (VariableId id = 0; id < input.size(); ++id) {
    const Variable& variable = peer.variables[id];
    const std::optional<VariableId> namesake = own.find(variable.name);
    if (namesake && own.variables[*namesake].role == variable.role &&
        variable.domain.choices.size() != 1) {
      input[id] = source[*namesake];
    } else {
      const Number usual = variable.role == Role::position || variable.role == Role::mode ? 0 : 1;
      set_number(input[id],
                 variable.domain.choices.empty() ? usual : variable.domain.choices.front());
    }
  }
}

void shake(const Signature& signature, const Disturbance& disturbance, Values& arguments) {
  Random random(disturbance.seed);
  for (const VariableId id : signature.data_inputs()) {
    const Variable& variable = signature.variables[id];
    const Domain& domain = variable.domain;
    if (!is_floating(variable.type) || !domain.choices.empty() || domain.form != Form::any) {
      continue;
    }
    const bool keeps_ties = disturbance.keeps_ties || domain.order != Order::any;
    for (Number& element : arguments[id].elements) {
      const auto size = static_cast<double>(std::fabs(element));
      Hash own = 0;
      std::memcpy(&own, &size, sizeof own);
      const double share =
          keeps_ties ? Random(combine(disturbance.seed, own)).fraction() : random.fraction();
      const Number moved =
          round_to(variable.type, element * (1 + (disturbance.jitter * ((2 * share) - 1))));
      if (domain.allowed.contains(moved) &&
          domain.preferred.contains(moved) == domain.preferred.contains(element)) {
        element = moved;
      }
    }
  }
}

} // namespace

Trial::Trial(const Law& law, std::vector<Caller*> callers)
    : law_(&law), callers_(std::move(callers)), calls_(law.steps.size()),
      outputs_(law.steps.size()), judges_undefined_(law.claim.left.is(Operator::finite)) {
  for (std::size_t index = 0; index < calls_.size(); ++index) {
    const Step& step = law.steps[index];
    Call& call = calls_[index];
    call.caller = callers_[step.function];
    call.is_source = law.is_source(step);
    const Signature& signature = call.caller->signature();
    samples_ = std::max(samples_, signature.chance.samples);
    // A template's peer may have a narrower type, and its unit vectors lie on no grid.
    call.may_round = law.is_proposed || any_in(step.arguments, cannot_be_exact);
    for (const VariableId id : signature.data_inputs()) {
      epsilon_ = std::max(epsilon_, epsilon_of(signature.variables[id].type));
    }
  }
  const auto type_of = [&](const Term& result) {
    return calls_[result.index].caller->signature().variables[result.variable].type;
  };
  const TermTest note_use = [&](const Term& term) {
    if (term.kind == Term::Kind::result && !is_among(term.variable, calls_[term.index].used)) {
      calls_[term.index].used.push_back(term.variable);
      epsilon_ = std::max(epsilon_, epsilon_of(type_of(term)));
    }
    return false;
  };
  const Signature& signature = caller().signature();
  bool is_exact = !is_floating(signature.variables[law.target.of].type);
  for (const Term* side : {&law.claim.left, &law.claim.right}) {
    any_term(*side, note_use);
    adds_results_ = adds_results_ || uses(*side, Operator::add) ||
                    uses(*side, Operator::subtract) || uses(*side, Operation::Kind::derived);
    repeats_scalar_ = repeats_scalar_ || !uses(*side, Term::Kind::result) ||
                      (law.is_proposed && side->kind == Term::Kind::operation);
    is_exact = is_exact && !any_term(*side, [&](const Term& term) {
                 return term.kind == Term::Kind::result && is_floating(type_of(term));
               });
  }
  any_argument(law, note_use);
  any_term(law.margin, note_use);
  tolerance_ = signature.tolerance +
               (is_exact ? 0 : std::pow(static_cast<double>(epsilon_), trusted_digits));
}

Progress Trial::run(const Pair& pair, const Reply* known, const Disturbance& disturbance) {
  trivial_ = calls_.size() > 1;
  rounded_ = false;
  allowance_ = 0;
  steps_taken_ = 0;
  Progress progress = meets_conditions(pair) ? Progress::compared : Progress::invalid;
  while (progress == Progress::compared && steps_taken_ < calls_.size()) {
    progress = take_step(pair, known, disturbance);
  }
  return progress == Progress::compared && !compare(pair) ? Progress::invalid : progress;
}

bool Trial::run_to_the_end(const Pair& pair) {
  const auto has_returned = [&] {
    return steps_taken_ > 0 && reply(steps_taken_ - 1).outcome.returned();
  };
  run(pair);
  while (steps_taken_ < calls_.size() && has_returned() &&
         take_step(pair, nullptr, {}) != Progress::invalid) {
  }
  return steps_taken_ == calls_.size() && has_returned() && evaluate_sides(pair);
}

bool Trial::takes(const Reply& reply, VariableId output) const {
  const Response response = reply.response(output);
  return response == Response::answered ||
         (judges_undefined_ && response <= Response::overflowed && !reply.outcome.integer_overflow);
}

bool Trial::meets_conditions(const Pair& pair) {
  return meets_premises(caller().signature(), law_->premises, pair.source) &&
         all_in(law_->given, [&](const Claim& condition) {
           return evaluator_.evaluate(condition.left, pair, outputs_, left_) &&
                  evaluator_.evaluate(condition.right, pair, outputs_, right_) &&
                  is_finite_throughout(left_) && is_finite_throughout(right_) &&
                  gap_of(left_, condition.comparator, right_, true) == 0;
         });
}

Progress Trial::take_step(const Pair& pair, const Reply* known, const Disturbance& disturbance) {
  const std::size_t index = steps_taken_;
  Call& call = calls_[index];
  if (known != nullptr && law_->steps[index].arguments.empty()) {
    call.reply = known;
  } else {
    if (!build_arguments(index, pair)) {
      return Progress::invalid;
    }
    if (disturbance.jitter > 0 && (call.may_round || !disturbance.spares_exact_inputs)) {
      shake(call.caller->signature(), disturbance, call.arguments);
    }
    Luck luck = disturbance.luck;
    luck.seed = luck.runs_on ? combine(luck.seed, index) : luck.seed;
    call.caller->call(call.arguments, pair.arrangement + (index * 0x9e3779b97f4a7c15ULL),
                      call.own_reply, disturbance.rounding, luck);
    call.reply = &call.own_reply;
  }
  ++steps_taken_;
  outputs_[index] = &call.reply->outcome.values;
  for (const VariableId output : call.used) {
    const Response response = call.reply->response(output);
    if (response == Response::answered && law_->claim.comparator == Comparator::equal &&
        is_saturated(call.caller->signature().variables[output], (*outputs_[index])[output]) &&
        !law_->covers_saturation()) {
      return call.is_source ? Progress::no_source : Progress::invalid;
    }
    if (!takes(*call.reply, output)) {
      return call.is_source                     ? Progress::no_source
             : response == Response::not_finite ? Progress::follow_up_not_finite
             : response == Response::overflowed ? Progress::follow_up_overflowed
                                                : Progress::follow_up_rejected;
    }
  }
  return Progress::compared;
}

template <class Test> bool Trial::any_call_made(Test test) const {
  return std::any_of(calls_.data(), calls_.data() + steps_taken_, test);
}

bool Trial::replays(const Pair& pair) {
  return !any_call_made([&](const Call& call) {
    if (call.reply->outcome.ending == Ending::timed_out) {
      return false;
    }
    Values arguments = arguments_given(call, pair);
    Reply again;
    call.caller->call(arguments, call.reply->junk, again);
    return again.outcome.ending != Ending::timed_out &&
           !are_identical(again, *call.reply, call.caller->signature());
  });
}

void Trial::repeat_call(std::size_t call) {
  Reply reply;
  calls_[call].caller->call(calls_[call].arguments, 0, reply);
}

bool Trial::build_arguments(std::size_t index, const Pair& pair) {
  const Step& step = law_->steps[index];
  Call& call = calls_[index];
  const Signature& signature = call.caller->signature();
  if (!step.calls_peer()) {
    call.arguments = pair.source;
  } else {
    start_peer_input(signature, caller().signature(), pair.source, call.arguments);
    trivial_ = false;
  }
  if (step.arguments.empty()) {
    return true;
  }
  bool resized = step.calls_peer();
  for (const Step::Argument& change : step.arguments) {
    if (!apply(change, pair, call)) {
      return false;
    }
    if (!step.calls_peer()) {
      const Value& before = pair.source[change.variable];
      const Value& after = call.arguments[change.variable];
      // That a function returns its input is worth knowing, as for f(f(x)).
      trivial_ = trivial_ && after.elements == before.elements && after.columns == before.columns &&
                 change.value.kind != Term::Kind::result && !change.value.is(Operator::join) &&
                 !change.value.is(Operator::copy);
      resized = resized || after.elements.size() != before.elements.size() ||
                after.columns != before.columns ||
                signature.variables[change.variable].role != Role::data;
    }
  }
  trivial_ =
      trivial_ || (!step.calls_peer() && changes_a_degenerate_array(step, signature, pair.source));
  if (!resized) {
    return all_in(signature.orderings, [&](const Ordering& ordering) {
      const Number room =
          number_of(call.arguments[ordering.upper]) - number_of(call.arguments[ordering.lower]);
      const bool is_reversed = reverses(step, ordering);
      trivial_ = trivial_ || (is_reversed && room == 0);
      return is_reversed || room >= 0;
    });
  }
  for (const Step::Argument& change : step.arguments) {
    if (signature.variables[change.variable].shape != Shape::scalar) {
      follow_size(signature, change.variable, call.arguments);
    }
  }
  return is_valid_input(signature, call.arguments);
}

bool Trial::apply(const Step::Argument& argument, const Pair& pair, Call& call) {
  const Variable& variable = call.caller->signature().variables[argument.variable];
  Value& value = call.arguments[argument.variable];
  if (!evaluator_.evaluate(argument.value, pair, outputs_, value) ||
      (variable.shape == Shape::scalar && value.elements.size() != 1)) {
    return false;
  }
  if (law_->is_proposed && variable.columns.is_fixed()) {
    value.columns = static_cast<std::size_t>(std::max(variable.columns.constant, 1));
  }
  const bool may_round = call.may_round && is_floating(variable.type);
  for (Number& element : value.elements) {
    const Number stored = round_to(variable.type, element);
    if (!std::isfinite(stored) || (stored != element && !may_round)) {
      return false;
    }
    rounded_ = rounded_ || (may_round && (stored != element || !law_->is_proposed));
    element = stored;
  }
  return is_allowed(variable, value);
}

bool Trial::evaluate_sides(const Pair& pair) {
  return evaluator_.evaluate(law_->claim.left, pair, outputs_, left_) &&
         evaluator_.evaluate(law_->claim.right, pair, outputs_, right_);
}

bool Trial::compare(const Pair& pair) {
  const bool fits = evaluate_sides(pair);
  defined_ = !fits || (is_finite_throughout(left_) && is_finite_throughout(right_));
  if (!defined_) {
    // The other elements can break the claim, but they cannot make it hold.
    const std::pair<Value, Value> parts = defined_parts(left_, right_);
    measure(parts.first, parts.second, pair);
    return !is_within_tolerance();
  }
  measure(left_, right_, pair);
  allowance_ = fits && gap_ > 0 ? caller().signature().resolution + fixed_point_allowance(pair) : 0;
  if (law_->has_margin() && !allow_for_margin(pair)) {
    return false;
  }
  // What passes only as rounding swamps the result proves little.
  trivial_ = trivial_ || allowance_ * 8 > size_;
  // Outputs of unequal sizes cannot even be added up.
  gap_ = fits ? gap_ : std::numeric_limits<Number>::infinity();
  return true;
}

bool Trial::allow_for_margin(const Pair& pair) {
  Value margin;
  const bool has_value =
      evaluator_.evaluate(law_->margin, pair, outputs_, margin) && is_finite_throughout(margin);
  allowance_ = gap_ > 0 ? magnitude_of(margin) : 0;
  return has_value;
}

void Trial::measure(const Value& left, const Value& right, const Pair& pair) {
  gap_ = gap_of(left, law_->needs_witnesses() ? Comparator::equal : law_->claim.comparator, right,
                repeats_scalar_);
  size_ = std::max(magnitude_of(left), magnitude_of(right));
  for (std::size_t step = 0; step < calls_.size() && adds_results_; ++step) {
    for (const VariableId output : calls_[step].used) {
      size_ = std::max(size_, magnitude_of((*outputs_[step])[output]));
    }
  }
  // Zeros give no scale, and an iteration only comes close to a result of zero.
  if (law_->is_proposed ||
      all_in(law_->target.on, [&](VariableId id) { return magnitude_of(pair.source[id]) == 0; })) {
    size_ = std::max<Number>(size_, least_ordinary);
  }
}

Number Trial::fixed_point_allowance(const Pair& pair) {
  Number allowance = 0;
  for (std::size_t step = 0; step < calls_.size(); ++step) {
    for (const VariableId output : calls_[step].used) {
      const Encoding& encoding = calls_[step].caller->signature().variables[output].encoding;
      if (!encoding.is_fixed_point() ||
          (encoding.kind == Encoding::Kind::rounded && only_mirrors(*law_))) {
        continue;
      }
      // Each item of the longest input may add a rounding of its own.
      std::size_t roundings = 1;
      for (const Value& argument : arguments_given(calls_[step], pair)) {
        roundings = std::max(roundings, argument.elements.size() + 1);
      }
      Values moved = *outputs_[step];
      for (Number& element : moved[output].elements) {
        element += static_cast<Number>(roundings);
      }
      std::vector<const Values*> outputs = outputs_;
      outputs[step] = &moved;
      Value left;
      Value right;
      if (evaluator_.evaluate(law_->claim.left, pair, outputs, left) &&
          evaluator_.evaluate(law_->claim.right, pair, outputs, right)) {
        allowance += distance_between(left, left_) + distance_between(right, right_);
      }
    }
  }
  return allowance;
}

Number Trial::relative_gap() const { return gap_ == 0 ? 0 : gap_ >= size_ ? 1 : gap_ / size_; }

bool Trial::is_within_tolerance() const { return gap_ != tie_gap && gap_ <= tolerance_at(size_); }

bool Trial::left_floating_range(const Pair& pair) const {
  // A few modest inputs that do so meet a sentinel such as DBL_MAX, which spoils nothing.
  const auto is_modest = [](const Value& value) {
    return magnitude_of(value) <= 12 && value.elements.size() <= 12;
  };
  return any_call_made([&](const Call& call) {
    const Values& arguments = arguments_given(call, pair);
    return call.reply->outcome.range_error &&
           any_in(call.caller->signature().data_inputs(),
                  [&](VariableId id) { return !is_modest(arguments[id]); });
  });
}

bool Trial::broke_down() const {
  const Call& last = calls_[steps_taken_ - 1];
  const Ending ending = last.reply->outcome.ending;
  const bool hung = ending == Ending::timed_out && steps_taken_ > 1 &&
                    reply(0).outcome.steps * slowdown_of_a_hang < last.caller->step_limit();
  return hung || ending == Ending::crashed || ending == Ending::out_of_bounds;
}

std::size_t Trial::hazards() const {
  std::size_t count = 0;
  for (const Caller* one : callers_) {
    count += one->hazards();
  }
  return count;
}

} // namespace metarel::engine
