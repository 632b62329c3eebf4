#pragma once

#include "core/bound_relation.h"
#include "core/results.h"
#include "relations/checking/caller.h"
#include "relations/checking/evaluator.h"
#include "relations/checking/pair.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace metarel::relations {

/// How far the calls of one pair got.
enum class Progress : std::uint8_t {
  invalid,   ///< An input would round, or leave the domain or a condition, or a side has no value.
  no_source, ///< A source call gave no answer.
  follow_up_rejected, ///< A follow-up aborted or declined.
  follow_up_overflowed,
  follow_up_not_finite,
  compared,
};

/// A way to run a pair that should change little but the rounding errors.
struct Disturbance {
  Rounding rounding = Rounding::nearest;
  /// Each floating-point input is moved by up to this share of itself.
  Number jitter = 0;
  Hash seed = 0;
  bool keeps_ties = false;
  /// Only the calls whose inputs had to be rounded get the jitter.
  bool spares_exact_inputs = false;
};

/// Makes the calls of one relation for a pair, and compares the two sides of its claim. The
/// accessors tell of the last run. It owns neither the relation nor the callers.
class Trial {
public:
  /// `peers` call the other functions that the relation names.
  Trial(const BoundRelation& relation, Caller& caller, std::span<Caller> peers = {});

  /// `known`, if given, is the reply to the pair's source, and saves that call.
  Progress run(const Pair& pair, const Reply* known = nullptr, const Disturbance& disturbance = {});
  /// Makes the calls of the last run again. False if one of them then gives something else.
  [[nodiscard]] bool replays(const Pair& pair);
  /// Makes only the call of this number again, with the inputs of the last run.
  void repeat_call(std::size_t call);

  [[nodiscard]] const Value& left() const { return left_; }
  [[nodiscard]] const Value& right() const { return right_; }
  /// By how much the claim fails, and the size of the values that this is to be set against.
  [[nodiscard]] Number gap() const { return gap_; }
  [[nodiscard]] Number size() const { return size_; }
  [[nodiscard]] Number relative_gap() const;
  /// The gap is within what a few roundings, and the user's tolerance, account for.
  [[nodiscard]] bool is_within_tolerance() const;
  /// Every element of both sides is finite. The gap and the size leave out those that are not.
  [[nodiscard]] bool is_defined() const { return defined_; }
  /// No follow-up differed from the source, or a range or a sorted array was flat, so the pair
  /// proves little.
  [[nodiscard]] bool is_trivial() const { return trivial_; }
  /// A follow-up's input had to be rounded, as that of `1 / x` has.
  [[nodiscard]] bool rounded_input() const { return rounded_; }
  /// Large or many inputs made a floating-point operation overflow or underflow.
  [[nodiscard]] bool left_floating_range(const Pair& pair) const;
  /// The last call, if it crashed, overran or hung. To abort, throw or exit is to refuse an input.
  [[nodiscard]] std::optional<Incident> breakdown() const;

  [[nodiscard]] const Values& arguments(std::size_t call) const { return calls_[call].arguments; }
  [[nodiscard]] const Reply& reply(std::size_t call) const { return *calls_[call].reply; }
  [[nodiscard]] const Value& result(std::size_t call) const { return *results_[call]; }

  [[nodiscard]] const BoundRelation& relation() const { return *relation_; }
  [[nodiscard]] Caller& caller() const { return *caller_; }
  /// The precision of the coarsest floating type involved; zero if there is none.
  [[nodiscard]] Number epsilon() const { return epsilon_; }

  /// Runs the pair and writes down its calls.
  [[nodiscard]] Counterexample record(const Pair& pair);

private:
  struct Call {
    Caller* caller = nullptr;
    /// Its inputs cannot be expected to be exact.
    bool may_round = false;
    Values arguments;
    Reply own_reply;
    const Reply* reply = nullptr;
  };

  [[nodiscard]] bool meets_conditions(const Pair& pair);
  [[nodiscard]] bool build_arguments(std::size_t index, const Pair& pair);
  [[nodiscard]] bool apply(const PlannedCall::Change& change, const Pair& pair, Call& call);
  [[nodiscard]] Progress make_call(std::size_t index, const Pair& pair, const Reply* known,
                                   const Disturbance& disturbance);
  [[nodiscard]] bool evaluate_sides(const Pair& pair);
  [[nodiscard]] bool compare(const Pair& pair);
  void measure(const Value& left, const Value& right, const Pair& pair);
  [[nodiscard]] const Values& arguments_given(const Call& call, const Pair& pair) const {
    return call.reply == &call.own_reply ? call.arguments : pair.source;
  }
  [[nodiscard]] const Variable& output_of(std::size_t call) const {
    return calls_[call].caller->signature().variables[relation_->calls[call].output];
  }
  [[nodiscard]] NamedValue named_side(const Expression& side, Value value) const;

  const BoundRelation* relation_;
  Caller* caller_;
  std::vector<Call> calls_;
  std::vector<const Value*> results_;
  Evaluator evaluator_;
  Value left_;
  Value right_;
  Number epsilon_ = 0;
  Number tolerance_ = 0;
  bool adds_results_ = false;
  bool repeats_scalar_ = false;
  std::size_t calls_made_ = 0;
  Number gap_ = 0;
  Number size_ = 0;
  bool defined_ = true;
  bool trivial_ = false;
  bool rounded_ = false;
};

} // namespace metarel::relations
