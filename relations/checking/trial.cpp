#include "relations/checking/trial.h"

#include "relations/checking/gap.h"
#include "relations/describe.h"
#include "relations/inputs/arguments.h"
#include "relations/inputs/numbers.h"
#include "relations/inputs/random.h"
#include "relations/syntax.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace metarel::relations {
namespace {

/// A gap may take up the last 40% of a type's digits before anything is measured.
constexpr double trusted_digits = 0.6;
/// A call that times out is only slow, unless it had this many times the first call's steps.
constexpr std::uint64_t slowdown_of_a_hang = 100;

bool cannot_be_exact(const Expression& value) {
  bool inexact = false;
  for_each_node(value, [&](const Expression& node) {
    const bool is_fine_number =
        node.kind == Kind::number && node.number * 1024 != std::rint(node.number * 1024);
    inexact = inexact || is_fine_number || node.kind == Kind::divide || node.kind == Kind::function;
  });
  return inexact;
}

/// Whether the call turns every range such as `low <= high` round. The function then has the last
/// word on such an input, or else only empty ranges would ever be judged.
bool reverses(const PlannedCall& call, const Ordering& ordering) {
  const auto turns = [&](VariableId id, VariableId other) {
    const auto change = std::ranges::find(call.changes, id, &PlannedCall::Change::variable);
    if (change == call.changes.end()) {
      return false;
    }
    const Expression& value = change->value;
    return value.kind == Kind::negate || (value.kind == Kind::source && value.index == other) ||
           (value.kind == Kind::divide && value.operands.front().kind == Kind::number);
  };
  return turns(ordering.lower, ordering.upper) && turns(ordering.upper, ordering.lower);
}

/// A constant array stays sorted under any change, also one that unsorts all others.
bool changes_a_flat_sorted_array(const PlannedCall& call, const Signature& signature,
                                 const Values& source) {
  return std::ranges::any_of(call.changes, [&](const PlannedCall::Change& change) {
    const std::vector<Number>& elements = source[change.variable].elements;
    return signature.variables[change.variable].domain.order != Order::any && !elements.empty() &&
           elements.front() == elements.back();
  });
}

bool is_finite_throughout(const Value& value) {
  return std::ranges::all_of(value.elements, [](Number element) { return std::isfinite(element); });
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
    if (!is_floating(variable.type) || !domain.choices.empty()) {
      continue;
    }
    const bool keeps_ties = disturbance.keeps_ties || domain.order != Order::any;
    for (Number& element : arguments[id].elements) {
      const Hash own = std::bit_cast<Hash>(static_cast<double>(std::fabs(element)));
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

Trial::Trial(const BoundRelation& relation, Caller& caller, std::span<Caller> peers)
    : relation_(&relation), caller_(&caller), results_(relation.calls.size()) {
  for (const PlannedCall& planned : relation.calls) {
    const auto peer = std::ranges::find_if(
        peers, [&](const Caller& other) { return other.function().name == planned.callee; });
    calls_.push_back({.caller = planned.callee.empty() || peer == peers.end() ? &caller : &*peer,
                      .may_round = std::ranges::any_of(planned.changes, cannot_be_exact,
                                                       &PlannedCall::Change::value)});
    const Signature& signature = calls_.back().caller->signature();
    epsilon_ = std::max(epsilon_, epsilon_of(signature.variables[planned.output].type));
    for (const VariableId id : signature.data_inputs()) {
      epsilon_ = std::max(epsilon_, epsilon_of(signature.variables[id].type));
    }
  }
  const Signature& signature = caller.signature();
  bool is_exact = !is_floating(signature.variables[relation.target.of].type);
  for (const Expression* side : {&relation.claim.left, &relation.claim.right}) {
    adds_results_ = adds_results_ || uses(*side, Kind::add) || uses(*side, Kind::subtract);
    repeats_scalar_ = repeats_scalar_ || !uses(*side, Kind::result);
    for_each_node(*side, [&](const Expression& node) {
      is_exact =
          is_exact && (node.kind != Kind::result || !is_floating(output_of(node.index).type));
    });
  }
  tolerance_ = signature.tolerance +
               (is_exact ? 0 : std::pow(static_cast<double>(epsilon_), trusted_digits));
}

Progress Trial::run(const Pair& pair, const Reply* known, const Disturbance& disturbance) {
  trivial_ = calls_.size() > 1;
  rounded_ = false;
  calls_made_ = 0;
  if (!meets_conditions(pair)) {
    return Progress::invalid;
  }
  for (std::size_t index = 0; index < calls_.size(); ++index) {
    if (const Progress progress = make_call(index, pair, known, disturbance);
        progress != Progress::compared) {
      return progress;
    }
  }
  return compare(pair) ? Progress::compared : Progress::invalid;
}

bool Trial::meets_conditions(const Pair& pair) {
  return std::ranges::all_of(relation_->given, [&](const Comparison& condition) {
    return evaluator_.evaluate(condition.left, pair, {}, left_) &&
           evaluator_.evaluate(condition.right, pair, {}, right_) && is_finite_throughout(left_) &&
           is_finite_throughout(right_) && gap_of(left_, condition.comparator, right_, true) == 0;
  });
}

Progress Trial::make_call(std::size_t index, const Pair& pair, const Reply* known,
                          const Disturbance& disturbance) {
  const PlannedCall& planned = relation_->calls[index];
  Call& call = calls_[index];
  if (known != nullptr && planned.changes.empty()) {
    call.reply = known;
  } else {
    if (!build_arguments(index, pair)) {
      return Progress::invalid;
    }
    if (disturbance.jitter > 0 && (call.may_round || !disturbance.spares_exact_inputs)) {
      shake(call.caller->signature(), disturbance, call.arguments);
    }
    call.caller->call(call.arguments, pair.arrangement + (index * 0x9e3779b97f4a7c15ULL),
                      call.own_reply, disturbance.rounding);
    call.reply = &call.own_reply;
  }
  ++calls_made_;
  const Response response = call.reply->response(planned.output);
  if (call.reply->outcome.returned()) {
    results_[index] = &call.reply->outcome.values[planned.output];
  }
  if (response == Response::answered) {
    return Progress::compared;
  }
  if (planned.is_source) {
    return Progress::no_source;
  }
  return response == Response::not_finite   ? Progress::follow_up_not_finite
         : response == Response::overflowed ? Progress::follow_up_overflowed
                                            : Progress::follow_up_rejected;
}

bool Trial::replays(const Pair& pair) {
  return std::ranges::all_of(std::span(calls_).first(calls_made_), [&](const Call& call) {
    if (call.reply->outcome.ending == Ending::timed_out) {
      return true;
    }
    Values arguments = arguments_given(call, pair);
    Reply again;
    call.caller->call(arguments, call.reply->junk, again);
    return again.outcome.ending == Ending::timed_out ||
           are_identical(again, *call.reply, call.caller->signature());
  });
}

void Trial::repeat_call(std::size_t call) {
  Reply reply;
  calls_[call].caller->call(calls_[call].arguments, 0, reply);
}

bool Trial::build_arguments(std::size_t index, const Pair& pair) {
  const PlannedCall& planned = relation_->calls[index];
  Call& call = calls_[index];
  const Signature& signature = call.caller->signature();
  if (planned.callee.empty()) {
    call.arguments = pair.source;
  } else {
    start_peer_input(signature, caller_->signature(), pair.source, call.arguments);
    trivial_ = false;
  }
  if (planned.changes.empty()) {
    return true;
  }
  bool resized = !planned.callee.empty();
  for (const PlannedCall::Change& change : planned.changes) {
    if (!apply(change, pair, call)) {
      return false;
    }
    if (planned.callee.empty()) {
      const Value& before = pair.source[change.variable];
      const Value& after = call.arguments[change.variable];
      // That a function returns its input is worth knowing, as for f(f(x)).
      trivial_ = trivial_ && after == before && change.value.kind != Kind::result &&
                 change.value.kind != Kind::fields;
      resized = resized || after.elements.size() != before.elements.size() ||
                after.columns != before.columns ||
                signature.variables[change.variable].role != Role::data;
    }
  }
  trivial_ = trivial_ || (planned.callee.empty() &&
                          changes_a_flat_sorted_array(planned, signature, pair.source));
  if (!resized) {
    return std::ranges::all_of(signature.orderings, [&](const Ordering& ordering) {
      const Number room =
          number_of(call.arguments[ordering.upper]) - number_of(call.arguments[ordering.lower]);
      const bool is_reversed = reverses(planned, ordering);
      trivial_ = trivial_ || (is_reversed && room == 0);
      return is_reversed || room >= 0;
    });
  }
  for (const PlannedCall::Change& change : planned.changes) {
    if (signature.variables[change.variable].shape != Shape::scalar) {
      follow_size(signature, change.variable, call.arguments);
    }
  }
  return is_valid_input(signature, call.arguments);
}

bool Trial::apply(const PlannedCall::Change& change, const Pair& pair, Call& call) {
  const Variable& variable = call.caller->signature().variables[change.variable];
  Value& value = call.arguments[change.variable];
  if (!evaluator_.evaluate(change.value, pair, results_, value) ||
      (variable.shape == Shape::scalar && value.elements.size() != 1)) {
    return false;
  }
  const bool may_round = call.may_round && is_floating(variable.type);
  for (Number& element : value.elements) {
    const Number stored = round_to(variable.type, element);
    if (!std::isfinite(stored) || (stored != element && !may_round)) {
      return false;
    }
    element = stored;
  }
  rounded_ = rounded_ || may_round;
  return is_allowed(variable, value);
}

bool Trial::evaluate_sides(const Pair& pair) {
  return evaluator_.evaluate(relation_->claim.left, pair, results_, left_) &&
         evaluator_.evaluate(relation_->claim.right, pair, results_, right_);
}

bool Trial::compare(const Pair& pair) {
  const bool fits = evaluate_sides(pair);
  defined_ = !fits || (is_finite_throughout(left_) && is_finite_throughout(right_));
  if (!defined_) {
    // The other elements can break the claim, but they cannot make it hold.
    const auto [left, right] = defined_parts(left_, right_);
    measure(left, right, pair);
    return !is_within_tolerance();
  }
  measure(left_, right_, pair);
  // Outputs of unequal sizes cannot even be added up.
  gap_ = fits ? gap_ : std::numeric_limits<Number>::infinity();
  return true;
}

void Trial::measure(const Value& left, const Value& right, const Pair& pair) {
  gap_ = gap_of(left, relation_->claim.comparator, right, repeats_scalar_);
  size_ = std::max(magnitude_of(left), magnitude_of(right));
  for (const Value* result : results_) {
    size_ = adds_results_ ? std::max(size_, magnitude_of(*result)) : size_;
  }
  // Zeros give no scale, and an iteration only comes close to a result of zero.
  if (std::ranges::all_of(relation_->target.on,
                          [&](VariableId id) { return magnitude_of(pair.source[id]) == 0; })) {
    size_ = std::max<Number>(size_, least_ordinary);
  }
}

Number Trial::relative_gap() const { return gap_ == 0 ? 0 : gap_ >= size_ ? 1 : gap_ / size_; }

bool Trial::is_within_tolerance() const { return gap_ != tie_gap && gap_ <= tolerance_ * size_; }

bool Trial::left_floating_range(const Pair& pair) const {
  // A few modest inputs that do so meet a sentinel such as DBL_MAX, which spoils nothing.
  const auto is_modest = [](const Value& value) {
    return magnitude_of(value) <= 12 && value.elements.size() <= 12;
  };
  return std::ranges::any_of(std::span(calls_).first(calls_made_), [&](const Call& call) {
    const Values& arguments = arguments_given(call, pair);
    return call.reply->outcome.range_error &&
           std::ranges::any_of(call.caller->signature().data_inputs(),
                               [&](VariableId id) { return !is_modest(arguments[id]); });
  });
}

std::optional<Incident> Trial::breakdown() const {
  const Call& last = calls_[calls_made_ - 1];
  const Outcome& outcome = last.reply->outcome;
  const bool hung =
      outcome.ending == Ending::timed_out && calls_made_ > 1 &&
      calls_.front().reply->outcome.steps * slowdown_of_a_hang < last.caller->step_limit();
  if (!hung && outcome.ending != Ending::crashed && outcome.ending != Ending::out_of_bounds) {
    return std::nullopt;
  }
  return last.caller->incident(last.arguments, outcome);
}

NamedValue Trial::named_side(const Expression& side, Value value) const {
  const Function& function = caller_->function();
  const Variable& variable =
      side.kind == Kind::result
          ? output_of(side.index)
          : function.signature
                .variables[side.kind == Kind::source ? side.index : relation_->target.of];
  const bool is_struct = side.kind == Kind::fields;
  const NumberType type = is_struct ? NumberType::float64 : variable.type;
  // A side such as f(x) + c may lie beyond the type, or between an integer type's values.
  const bool fits_type = std::ranges::all_of(value.elements, [&](Number element) {
    const Number stored = round_to(type, element);
    return is_struct           ? stored == element
           : is_floating(type) ? std::isfinite(stored) == std::isfinite(element)
                               : side.kind == Kind::result;
  });
  return {side_text(side, *relation_, function), is_struct ? Shape::array : variable.shape,
          fits_type ? type : NumberType::long_double, std::move(value)};
}

Counterexample Trial::record(const Pair& pair) {
  const Function& function = caller_->function();
  Counterexample example;
  const auto has_returned = [&] {
    return calls_made_ > 0 && calls_[calls_made_ - 1].reply->outcome.returned();
  };
  static_cast<void>(run(pair));
  // The calls after one that gave no finite result are made too, so that both sides can be shown.
  while (calls_made_ < calls_.size() && has_returned() &&
         make_call(calls_made_, pair, nullptr, {}) != Progress::invalid) {
  }
  const bool has_sides = calls_made_ == calls_.size() && has_returned() && evaluate_sides(pair);
  for (const Call& call : std::span(calls_).first(calls_made_)) {
    example.calls.push_back(call.caller->record(call.arguments, call.reply->outcome));
  }
  if (uses(*relation_, Kind::shift)) {
    example.constants.push_back(
        {.name = shift_name(function.signature), .value = Value::scalar(pair.shift)});
  }
  if (uses(*relation_, Kind::scale)) {
    example.constants.push_back(
        {.name = scale_name(function.signature), .value = Value::scalar(pair.scale)});
  }
  example.left = named_side(relation_->claim.left, has_sides ? left_ : Value{});
  example.right = named_side(relation_->claim.right, has_sides ? right_ : Value{});
  return example;
}

} // namespace metarel::relations
