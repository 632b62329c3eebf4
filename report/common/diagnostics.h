#pragma once

#include "core/results.h"
#include "report/common/faults.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::report {

/// The gravest first. A required relation is a concern if it is violated or was not judged.
enum class Concern : std::uint8_t {
  regression,
  required,
  suspect,
  out_of_bounds,
  incident,
  /// Its results or its signature have changed, and no relation broke.
  change,
  fragile,
};

/// One thing in a function that may need the user's attention.
struct Diagnostic {
  Concern concern = Concern::suspect;
  /// Null for an incident or a change.
  const RelationResult* relation = nullptr;
  /// "median breaks permutative.same only when n is even".
  std::string message;
  /// The calls that show it.
  std::vector<std::string> example;
  std::vector<std::string> evidence;
  /// The call of an incident, if it has one.
  const RecordedCall* call = nullptr;
  /// A function's regressions are one diagnostic. These are the others.
  std::vector<const RelationResult*> others;

  [[nodiscard]] bool accepted() const { return relation != nullptr && relation->finding.accepted; }
  /// "regression", "error", "suspect", "warning", "changed", "fragile" or "accepted".
  [[nodiscard]] std::string_view label() const;
};

/// The gravest first, and within one concern the best explained. Accepted ones come last.
[[nodiscard]] std::vector<Diagnostic> diagnose(const FunctionResult& result);

/// The lines that have changed, where the diagnostic is about a change.
[[nodiscard]] std::span<const Location> changed_lines(const Diagnostic& diagnostic,
                                                      const FunctionResult& result);
/// The statements of its other regressions, apart from those that a stronger one implies.
[[nodiscard]] std::vector<std::string> other_symptoms(const Diagnostic& diagnostic);

/// The suspect that tells of the fault. Here and below, `result` is that of its first member.
[[nodiscard]] Diagnostic leading_suspect(const FunctionResult& result, const Fault& fault);
/// The other relations that it breaks in that function.
[[nodiscard]] std::vector<std::string> other_symptoms(const FunctionResult& result,
                                                      const Fault& fault);
/// The other functions that share it, each with its place.
[[nodiscard]] std::vector<std::string> other_victims(const Fault& fault);
[[nodiscard]] std::string confidence_text(double confidence);

/// The relation's other readings, and the lines of `metarel.toml` that would take them.
[[nodiscard]] std::vector<std::string> reading_lines(const RelationResult& relation,
                                                     const FunctionResult& result);

/// How `metarel.toml` names the relation: its id, and as much of its target as tells it apart.
[[nodiscard]] std::string selector_of(const RelationResult& relation, const FunctionResult& result);

/// The lines of `metarel.toml` that accept the diagnostics' relations.
[[nodiscard]] std::vector<std::string> acceptance_lines(const FunctionResult& result,
                                                        std::span<const Diagnostic> diagnostics);

/// The indices of the relations that are worth a reader's time, the most telling first. It leaves
/// out what a stronger one implies, and violations that nobody expected to hold.
[[nodiscard]] std::vector<std::size_t> notable_relations(const FunctionResult& result);

/// The surviving mutants, in the order of the source.
[[nodiscard]] std::vector<const Mutant*> survivors_of(const FunctionResult& result);

} // namespace metarel::report
