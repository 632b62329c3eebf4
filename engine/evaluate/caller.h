#pragma once

#include "core/hash.h"
#include "core/outcome.h"
#include "core/signature.h"
#include "engine/evaluate/budget.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace metarel::engine {

/// What a call made of its input.
enum class Response : std::uint8_t {
  answered,
  not_finite,
  overflowed, ///< An integer wrapped, or a result is not finite after an overflow or underflow.
  declined,   ///< It returned a failing status, or wrote nothing.
  failed,     ///< It did not return.
};

struct Reply {
  /// An output array holds only the items that the function says it wrote.
  Outcome outcome;
  bool declined = false;
  /// All that it wrote is finite. Many laws ask this of one source.
  bool is_finite = false;
  /// What the outputs were filled from.
  Hash junk = 0;

  [[nodiscard]] Response response(VariableId output) const;
  /// Only a sandbox makes it safe to repeat the call, or notices what went wrong in it.
  [[nodiscard]] bool is_hazard() const;
};

/// A call that did not return.
struct FailedCall {
  Values arguments;
  Outcome outcome;
};

/// Decides what random code draws in one call.
struct Luck {
  /// Zero leaves the seeds among the arguments as they are.
  Hash seed = 0;
  /// The C library's generators go on from the last call, which saves most of a short one's time.
  bool runs_on = false;
};

/// Calls one function within a budget. It owns nothing.
class Caller {
public:
  /// `constants` are those of the function's code.
  Caller(const Signature& signature, const std::vector<Number>& constants, Invocable& function,
         Budget& budget, std::uint64_t step_limit)
      : signature_(&signature), constants_(&constants), function_(&function), budget_(&budget),
        step_limit_(step_limit) {}

  /// Prepares the outputs in `arguments`, with junk that follows from `junk`, and calls.
  void call(Values& arguments, Hash junk, Reply& reply, Rounding rounding = Rounding::nearest,
            Luck luck = {});

  [[nodiscard]] const Signature& signature() const { return *signature_; }
  [[nodiscard]] const std::vector<Number>& constants() const { return *constants_; }
  [[nodiscard]] Budget& budget() const { return *budget_; }
  /// The steps that one call may take.
  [[nodiscard]] std::uint64_t step_limit() const { return step_limit_; }
  void set_step_limit(std::uint64_t steps) { step_limit_ = steps; }
  /// The most steps that a call took and still returned.
  [[nodiscard]] std::uint64_t longest_call() const { return longest_call_; }
  /// How many calls did not return.
  [[nodiscard]] std::size_t failures() const { return failures_; }
  /// One of those did not throw either.
  [[nodiscard]] bool may_abort() const { return may_abort_; }
  /// How many calls overflowed an integer.
  [[nodiscard]] std::size_t overflows() const { return overflows_; }
  [[nodiscard]] std::size_t hazards() const { return hazards_; }
  /// The first call that reached outside its buffers.
  [[nodiscard]] const std::optional<FailedCall>& trespass() const { return trespass_; }

private:
  void interpret(const Values& arguments, Reply& reply) const;

  const Signature* signature_;
  const std::vector<Number>* constants_;
  Invocable* function_;
  Budget* budget_;
  std::uint64_t step_limit_;
  std::uint64_t longest_call_ = 0;
  std::size_t failures_ = 0;
  bool may_abort_ = false;
  std::size_t overflows_ = 0;
  std::size_t hazards_ = 0;
  std::optional<FailedCall> trespass_;
};

/// Whether both ended alike, and gave exactly the same outputs.
[[nodiscard]] bool are_identical(const Reply& first, const Reply& second,
                                 const Signature& signature);

} // namespace metarel::engine
