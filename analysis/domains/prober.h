#pragma once

#include "core/function.h"
#include "engine/draw/arguments.h"
#include "engine/draw/input_maker.h"
#include "engine/evaluate/caller.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace metarel::analysis {

using engine::Caller;
using engine::is_input;
using engine::number_of;
using engine::Reply;
using engine::Response;

/// What a call says about the domain.
enum class Fate : std::uint8_t {
  good,      ///< At least one output is an answer.
  extreme,   ///< The answer is too large or small for its floating type.
  undefined, ///< NaN, a pole, or an overflowed integer.
  rejected,  ///< It declined, or did not return.
};

struct Probe {
  Values input;
  Hash junk = 0;
  Reply reply;
  Fate fate = Fate::rejected;

  [[nodiscard]] bool is_bad() const { return fate == Fate::undefined || fate == Fate::rejected; }
  [[nodiscard]] Ending ending() const { return reply.outcome.ending; }
  [[nodiscard]] Number number(VariableId scalar) const { return input[scalar].elements.front(); }
};

using Probes = std::vector<Probe>;

/// Tries inputs on a function whose signature is still being worked out.
class Prober {
public:
  /// `caller` calls `function`. The prober stops once `steps` more are spent.
  Prober(Function& function, Caller& caller, Hash seed, std::uint64_t steps);

  [[nodiscard]] Probe call(Values input);
  /// With the same junk in the outputs as before.
  [[nodiscard]] Probe repeat(const Probe& probe);
  /// Up to `count` inputs from the domain that `drawn_as` has, the first `plain` of them plain.
  [[nodiscard]] Probes sample(const Function& drawn_as, std::size_t count, std::size_t plain);

  [[nodiscard]] bool is_spent() const;
  [[nodiscard]] Function& function() const { return *function_; }
  [[nodiscard]] Signature& signature() const { return function_->signature; }

private:
  [[nodiscard]] Probe call(Values input, Hash junk);

  Function* function_;
  Caller* caller_;
  engine::Random random_;
  std::uint64_t last_step_;
};

[[nodiscard]] std::size_t count_of(const Probes& probes, Fate fate);
[[nodiscard]] std::size_t count_of(const Probes& probes, Ending ending);

} // namespace metarel::analysis
