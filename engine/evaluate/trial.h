#pragma once

#include "core/law.h"
#include "core/verdict.h"
#include "engine/evaluate/caller.h"
#include "engine/evaluate/evaluator.h"

#include <cstdint>
#include <vector>

namespace metarel::engine {

/// How far the calls of one pair got.
enum class Progress : std::uint8_t {
  invalid,   ///< An input would round, or leave the domain or a condition, or a side has no value.
  no_source, ///< A source call gave no answer.
  follow_up_rejected, ///< A follow-up aborted or declined.
  follow_up_overflowed,
  follow_up_not_finite,
  compared,
};

/// A way to run a pair that should change little but the rounding errors, or what is drawn by
/// chance.
struct Disturbance {
  Rounding rounding = Rounding::nearest;
  /// Each floating-point input is moved by up to this share of itself.
  Number jitter = 0;
  Hash seed = 0;
  bool keeps_ties = false;
  /// Only the calls whose inputs had to be rounded get the jitter.
  bool spares_exact_inputs = false;
  /// All calls share it, unless it `runs_on`.
  Luck luck = {};
};

/// Takes the steps of one law for a pair, and compares the two sides of its claim. The accessors
/// tell of the last run. It owns neither the law nor the callers.
class Trial {
public:
  /// There is a caller for each `FunctionId`.
  Trial(const Law& law, std::vector<Caller*> callers);

  /// `known`, if given, is the reply to the pair's source, and saves that call.
  Progress run(const Pair& pair, const Reply* known = nullptr, const Disturbance& disturbance = {});
  /// Also takes the steps after one that gave no finite result, so that a reader can see them.
  /// False if the sides have no value even so.
  bool run_to_the_end(const Pair& pair);
  /// Whether the law can be judged on this output of a call.
  [[nodiscard]] bool takes(const Reply& reply, VariableId output) const;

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
  /// Whether the last call crashed, overran or hung. To abort, throw or exit is to refuse an input.
  [[nodiscard]] bool broke_down() const;
  /// Those of all its callers so far.
  [[nodiscard]] std::size_t hazards() const;

  [[nodiscard]] std::size_t steps_taken() const { return steps_taken_; }
  [[nodiscard]] const Values& arguments(std::size_t step) const { return calls_[step].arguments; }
  [[nodiscard]] const Reply& reply(std::size_t step) const { return *calls_[step].reply; }
  /// The first of the step's outputs that the law uses.
  [[nodiscard]] VariableId output_of(std::size_t step) const { return calls_[step].used.front(); }
  [[nodiscard]] const Value& result(std::size_t step) const {
    return (*outputs_[step])[output_of(step)];
  }

  [[nodiscard]] const Law& law() const { return *law_; }
  [[nodiscard]] Caller& caller(FunctionId function = 0) const { return *callers_[function]; }
  /// The precision of the coarsest floating type involved; zero if there is none.
  [[nodiscard]] Number epsilon() const { return epsilon_; }
  /// The gap that passes between values of this size.
  [[nodiscard]] Number tolerance_at(Number size) const { return (tolerance_ * size) + allowance_; }
  /// `Chance::samples`, for the law's functions together.
  [[nodiscard]] std::size_t samples() const { return samples_; }
  [[nodiscard]] bool is_random() const { return samples_ > 0; }

  /// That of the last pair which was judged by chance.
  Contrast contrast;

private:
  struct Call {
    Caller* caller = nullptr;
    bool is_source = false;
    /// Its inputs cannot be expected to be exact.
    bool may_round = false;
    std::vector<VariableId> used;
    Values arguments;
    Reply own_reply;
    const Reply* reply = nullptr;
  };

  [[nodiscard]] bool meets_conditions(const Pair& pair);
  [[nodiscard]] bool build_arguments(std::size_t index, const Pair& pair);
  [[nodiscard]] bool apply(const Step::Argument& argument, const Pair& pair, Call& call);
  [[nodiscard]] Progress take_step(const Pair& pair, const Reply* known,
                                   const Disturbance& disturbance);
  [[nodiscard]] bool evaluate_sides(const Pair& pair);
  [[nodiscard]] bool compare(const Pair& pair);
  /// False if it has no value.
  [[nodiscard]] bool allow_for_margin(const Pair& pair);
  /// How far the sides move when each fixed-point result is off by its rounding.
  [[nodiscard]] Number fixed_point_allowance(const Pair& pair);
  void measure(const Value& left, const Value& right, const Pair& pair);
  [[nodiscard]] static const Values& arguments_given(const Call& call, const Pair& pair) {
    return call.reply == &call.own_reply ? call.arguments : pair.source;
  }
  template <class Test> [[nodiscard]] bool any_call_made(Test test) const;

  const Law* law_;
  std::vector<Caller*> callers_;
  std::vector<Call> calls_;
  std::vector<const Values*> outputs_;
  Evaluator evaluator_;
  Value left_;
  Value right_;
  Number epsilon_ = 0;
  std::size_t samples_ = 0;
  Number tolerance_ = 0;
  bool adds_results_ = false;
  bool repeats_scalar_ = false;
  bool judges_undefined_;
  std::size_t steps_taken_ = 0;
  Number gap_ = 0;
  Number size_ = 0;
  Number allowance_ = 0;
  bool defined_ = true;
  bool trivial_ = false;
  bool rounded_ = false;
};

} // namespace metarel::engine
