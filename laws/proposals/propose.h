#pragma once

#include "core/law.h"
#include "core/reasons.h"
#include "laws/proposals/kin.h"
#include "laws/proposals/templates.h"

#include <optional>
#include <span>
#include <vector>

namespace metarel::laws {

/// One way to read a law for a function.
struct Variant {
  const Template* from = nullptr;
  Law law;
  /// How firmly names call for it, and which.
  Bond bond = Bond::guess;
  std::optional<Evidence> claim;
  /// It is worth listing even where it fails.
  bool is_expected = false;
  /// As for a `Partner`.
  bool is_guess = false;
};

/// The readings of one law for one output and one kin, in the order in which to try them.
using Proposal = std::vector<Variant>;

/// A value of a scalar input at which the code changes its way.
struct BranchPoint {
  VariableId variable = 0;
  Number value = 0;
};

/// Every law that the function's sorts and names allow. Those that make others needless come first.
[[nodiscard]] std::vector<Proposal> propose(const Templates& templates, const Function& function,
                                            std::span<const Kin> kin,
                                            std::span<const BranchPoint> branch_points);

/// Whether the model gives the law a probability: it has a second function, or is that of a stream.
[[nodiscard]] bool is_predictable(const Law& law);
/// The ids that such laws have.
[[nodiscard]] std::vector<std::string> predictable_ids(const Templates& templates);
/// Those of `propose` that are predictable.
[[nodiscard]] std::vector<Proposal>
propose_predictable(const Templates& templates, const Function& function, std::span<const Kin> kin);

/// Whether any law could tie the two.
[[nodiscard]] bool can_relate(const Templates& templates, const Function& function, const Kin& kin);

} // namespace metarel::laws
