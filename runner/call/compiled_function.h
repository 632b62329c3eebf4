#pragma once

#include "core/callable.h"
#include "engine/call/call.h"
#include "runner/call/buffers.h"
#include "runner/call/program_memory.h"
#include "runner/compile/image.h"
#include "runner/guard/call_state.h"

#include <cstdint>
#include <vector>

namespace metarel::runner {

/// A function of an image, called under every guard. The process must be confined.
class CompiledFunction final : public Callable {
public:
  /// The image must have an entry for it. Throws `UserError`.
  CompiledFunction(const Function& function, const Image& image, Buffers& buffers,
                   ProgramMemory& memory);

  void call(const Values& arguments, const CallOptions& options, Outcome& outcome) override;
  [[nodiscard]] std::vector<Number> memory_of(const Values& arguments,
                                              VariableId variable) override;
  [[nodiscard]] std::span<const Mutant> mutants() const override { return mutants_; }
  void switch_to(std::optional<MutantId> mutant) override;
  [[nodiscard]] std::vector<bool> mutants_reached_by(const std::function<void()>& calls) override;
  [[nodiscard]] std::vector<Location> reached_lines() const override;
  [[nodiscard]] std::vector<Operands> take_comparisons() override;

private:
  void spread(const Values& arguments);
  /// Runs a mover's part of the call. False if it was stopped.
  bool move_numbers(void (engine::Call::*part)());
  bool run(const CallOptions& options, Outcome& outcome);
  void explain_stop(Outcome& outcome);
  /// A phrase such as "reads past the end of x". If it names an argument, so does `buffer`.
  [[nodiscard]] std::string describe_stray(const Stop& stop, std::string& buffer) const;

  const Image& image_;
  const Image::Entry& entry_;
  ProgramMemory& memory_;
  Buffers& buffers_;
  /// The caller may go on to learn more of its own copy.
  const Signature signature_;
  engine::Call call_;
  std::vector<Mutant> mutants_;
  /// One for each of those.
  std::vector<bool*> flags_;
  std::uint32_t switch_ = 0;
  std::uint32_t last_call_ = 0;
  unsigned slow_stops_ = 0;
};

} // namespace metarel::runner
