#pragma once

#include "core/callable.h"
#include "core/function.h"
#include "core/hash.h"
#include "core/results.h"
#include "relations/checking/budget.h"

#include <cstdint>
#include <optional>
#include <string>

namespace metarel::relations {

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
  /// What the outputs were filled from.
  Hash junk = 0;

  [[nodiscard]] Response response(VariableId output) const;
};

/// Calls one function within a budget. It owns nothing.
class Caller {
public:
  Caller(const Function& function, Callable& callable, Budget& budget, std::uint64_t step_limit)
      : function_(&function), callable_(&callable), budget_(&budget), step_limit_(step_limit) {}

  /// Prepares the outputs in `arguments`, with junk that follows from `junk`, and calls.
  void call(Values& arguments, Hash junk, Reply& reply, Rounding rounding = Rounding::nearest);

  /// Writes down a call that was made.
  [[nodiscard]] RecordedCall record(const Values& arguments, const Outcome& outcome) const;
  /// The same for one that did not return, with the cause.
  [[nodiscard]] Incident incident(const Values& arguments, const Outcome& outcome) const;

  [[nodiscard]] const Function& function() const { return *function_; }
  [[nodiscard]] const Signature& signature() const { return function_->signature; }
  [[nodiscard]] Callable& callable() const { return *callable_; }
  [[nodiscard]] Budget& budget() const { return *budget_; }
  /// The steps that one call may take.
  [[nodiscard]] std::uint64_t step_limit() const { return step_limit_; }
  void set_step_limit(std::uint64_t steps) { step_limit_ = steps; }
  /// The most steps that a call took and still returned.
  [[nodiscard]] std::uint64_t longest_call() const { return longest_call_; }
  /// How many calls did not return.
  [[nodiscard]] std::size_t failures() const { return failures_; }
  /// How many calls overflowed an integer.
  [[nodiscard]] std::size_t overflows() const { return overflows_; }
  /// The first call that reached outside its buffers.
  [[nodiscard]] const std::optional<Incident>& trespass() const { return trespass_; }

private:
  void interpret(const Values& arguments, Reply& reply) const;

  const Function* function_;
  Callable* callable_;
  Budget* budget_;
  std::uint64_t step_limit_;
  std::uint64_t longest_call_ = 0;
  std::size_t failures_ = 0;
  std::size_t overflows_ = 0;
  std::optional<Incident> trespass_;
};

/// What the call did, as a phrase such as "reads past the end of x".
[[nodiscard]] std::string failure_text(const Outcome& outcome);

/// Whether both ended alike, and gave exactly the same outputs.
[[nodiscard]] bool are_identical(const Reply& first, const Reply& second,
                                 const Signature& signature);

} // namespace metarel::relations
