#pragma once

#include "core/signature.h"
#include "facts/formulas/formulas.h"

#include <span>
#include <vector>

namespace metarel::facts {

/// The terms that one output is computed from, and which of them some inputs flow into.
class Cone {
public:
  Cone(const Formulas& all, const Signature& variables, std::span<const VariableId> inputs,
       VariableId output);

  [[nodiscard]] bool is_target(std::uint32_t variable) const;
  [[nodiscard]] bool has_target(TermId id) const { return (sources_[id] & target_source) != 0; }
  [[nodiscard]] bool has_others(TermId id) const { return (sources_[id] & other_source) != 0; }
  [[nodiscard]] std::span<const TermId> roots() const { return formulas.outputs[of]; }

  const Formulas& formulas;
  const Signature& signature;
  std::span<const VariableId> on;
  VariableId of;
  /// Both are in ascending order. The second has those with the target.
  std::vector<TermId> live;
  std::vector<TermId> moving;

private:
  static constexpr std::uint8_t target_source = 1;
  static constexpr std::uint8_t other_source = 2;

  std::vector<std::uint8_t> sources_;
};

} // namespace metarel::facts
